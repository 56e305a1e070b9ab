#pragma once

#include "base/mapped_file.h"
#include "formats/hdf5/map.h"
#include "hdf5/api/handle.h"
#include "hdf5/audit/blame.h"

namespace scifuzz::hdf5 {

// Checks what the library passes over, and opens the file. One that is cut short or was left open
// is opened from memory with its superblock mended, to learn what can still be read.
class Opening {
 public:
  Opening(const std::string& path, Blame& blame);
  Opening(const Opening&) = delete;
  Opening& operator=(const Opening&) = delete;
  ~Opening() {
    blame_.report.after_each_read = [] {};
  }

  [[nodiscard]] const Handle& file() const { return file_; }
  [[nodiscard]] bool is_mended() const { return is_mended_; }

  // What the map has found in this dataset's array of chunks. Null where it has not.
  [[nodiscard]] const std::vector<std::uint64_t>* chunk_places(hid_t dataset) const;

 private:
  bool check_superblock(const FormatMap& map);
  void check_structures(const FormatMap& map);
  void open_mended(const FormatMap& map);

  Blame& blame_;
  MappedFile image_;
  ArrayChunks chunks_;
  Handle file_;
  bool is_mended_ = false;
};

}  // namespace scifuzz::hdf5
