#pragma once

#include <netcdf.h>

#include <optional>
#include <string>
#include <utility>

#include "base/bytes.h"

namespace scifuzz::netcdf {

struct Opened;

// Owns an open file.
class File {
 public:
  static Opened open_memory(Bytes image);
  static Opened open_path(const std::string& path, int mode = NC_NOWRITE);
  static Opened create_in_memory();  // as netCDF-4

  File(File&& other) noexcept
      : id_(std::exchange(other.id_, closed)), image_(std::move(other.image_)) {}
  File& operator=(File&&) = delete;
  ~File();

  [[nodiscard]] int id() const { return id_; }

 private:
  static constexpr int closed = -1;
  File(int id, Buffer image) : id_(id), image_(std::move(image)) {}

  int id_;
  Buffer image_;
};

// The file, or the library's status for why there is none.
struct Opened : std::optional<File> {
  int status = 0;
};

// Of a zipped store. `mode` is "nczarr", or "zarr" to leave out what NCZarr adds.
std::string url_of_store(const std::string& path, const std::string& mode = "nczarr");

// Notes a failure's reason. Returns whether the status is no failure.
bool is_fine(int status);

// Sets the library up without its rc files and the user's cloud settings. Repeated calls are free.
void initialize();

}  // namespace scifuzz::netcdf
