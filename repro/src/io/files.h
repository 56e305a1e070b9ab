#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "base/bytes.h"
#include "base/descriptor.h"

namespace scifuzz::repro {

namespace fs = std::filesystem;

// A replay holds up to three copies of its input under the memory cap.
inline constexpr std::uint64_t max_input_size = 256 * mebibyte;

// Refuses what is not a regular file, or is larger than max_input_size.
Buffer read_file(const fs::path& path);
std::string read_text(const fs::path& path);

// At most `size` bytes, of a regular file of any size.
Buffer read_start_of_file(const fs::path& path, std::uint64_t size);

// The file appears by rename: whole, or not at all.
void write_file(const fs::path& path, Bytes content);
inline void write_file(const fs::path& path, std::string_view text) {
  write_file(path, as_bytes(text));
}

void append_line(const fs::path& path, const std::string& line);

// The entries of a folder in order, without unfinished ones. A missing folder has none.
std::vector<fs::path> list_folder(const fs::path& folder);

// Copies a folder's files into a new one, and returns their names. One that vanishes is left out,
// and so is whatever read_file() would refuse.
std::vector<fs::path> copy_files(const fs::path& from, const fs::path& to);

// A new folder in `parent`, under a name that list_folder() ignores. It is removed unless
// published.
class ScratchFolder {
 public:
  ScratchFolder();  // In the temporary folder, and closed to other users.
  explicit ScratchFolder(const fs::path& parent);
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;
  ~ScratchFolder();

  [[nodiscard]] const fs::path& path() const { return path_; }
  fs::path operator/(const fs::path& name) const { return path_ / name; }

  // False when `destination` exists already.
  [[nodiscard]] bool publish(const fs::path& destination) const;

 private:
  fs::path path_;
};

// Holds an exclusive lock, against other processes too, until the descriptor is closed.
Descriptor lock_file(const fs::path& path);

// The same, but false where another process holds it.
Descriptor try_to_lock_file(const fs::path& path);

}  // namespace scifuzz::repro
