#pragma once

#include "hdf5/api/handle.h"
#include "hdf5/audit/blame.h"
#include "survey/hdf5.h"

namespace scifuzz::hdf5 {

// Surveys the file, and opens it. One that is cut short or was left open is opened from memory with
// its superblock mended, to learn what can still be read.
class Opening {
 public:
  // What is known of an object before the library reads it.
  struct Surveyed {
    const Survey& file;
    const Survey::Object* object;  // null where no link leads to it
  };

  Opening(const std::string& path, Blame& blame);
  Opening(const Opening&) = delete;
  Opening& operator=(const Opening&) = delete;
  ~Opening() {
    blame_.report.after_each_read = [] {};
  }

  [[nodiscard]] const Handle& file() const { return file_; }
  [[nodiscard]] bool is_mended() const { return own_.start == Start::mendable; }
  [[nodiscard]] bool holds(hid_t object) const;

  // Another file is surveyed when its first object is met. Of that file it reports the signs that
  // concern the whole of it, and those of this object.
  Surveyed meet(hid_t object, const std::string& path);
  // It reports nothing, so call it after meet().
  [[nodiscard]] const Survey& survey_of(hid_t object) const;

 private:
  Blame& blame_;
  MappedFile image_;
  Survey own_;
  std::map<std::string, Survey> others_;  // by name
  Handle file_;
  unsigned long number_ = 0;  // that the library has given the file
};

}  // namespace scifuzz::hdf5
