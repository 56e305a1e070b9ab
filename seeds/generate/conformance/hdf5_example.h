#pragma once

#include "generate/conformance/example.h"
#include "generate/hdf5/builder.h"

namespace scifuzz::seeds {

struct Storage {
  Shape chunk = {};
  Step creation = [](hid_t) {};
  Shape max_shape = {};
  Json fill = nullptr;
};

// Writes <feature>.h5 and its expectation. Unless the options differ, it is as h5py writes it.
class Hdf5Example {
 public:
  Hdf5Example(std::string feature, std::string about, const FileOptions& options = {});
  Hdf5Example(const Hdf5Example&) = delete;
  Hdf5Example& operator=(const Hdf5Example&) = delete;
  ~Hdf5Example();

  Hdf5Example& group(
      const std::string& path, const Step& creation = [](hid_t) {});
  Hdf5Example& unwritten(const std::string& path, hid_t type, const Shape& shape,
                         const Storage& storage = {});
  Hdf5Example& write(const std::string& path, const Slab& slab, const List& values);
  Hdf5Example& dataset(const std::string& path, hid_t type, const Shape& shape, const List& values,
                       const Storage& storage = {});
  // Four by six integers, for the features that are about something else.
  Hdf5Example& plain(const std::string& path = "/data", const Storage& storage = {});
  Hdf5Example& attribute(const std::string& path, const std::string& name, hid_t type,
                         const Shape& shape, const List& values);

  // For what is written directly.
  [[nodiscard]] hid_t file() const { return *file_; }
  Json& expected(const std::string& path) { return objects_[path]; }

 private:
  std::string feature_;
  std::string about_;
  Handle file_;
  Json objects_{{"/", Json::object()}};
  std::map<std::string, Cells> cells_;
};

Handle string_type(std::size_t size, H5T_cset_t characters, H5T_str_t padding = H5T_STR_NULLPAD);

}  // namespace scifuzz::seeds
