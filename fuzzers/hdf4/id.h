#pragma once

#define DATAINFO_TESTER  // Before 4.3, SDgetdatainfo() is declared only with it.
#include <mfhdf.h>

namespace scifuzz::hdf4 {

// Owns an id of the kind that `End` releases. It is false when the call that made it failed.
template <auto End>
class Id {
 public:
  explicit Id(int32 id) : id_(id) {}
  Id(const Id&) = delete;
  Id& operator=(const Id&) = delete;
  ~Id() {
    if (id_ != FAIL) End(id_);
  }

  explicit operator bool() const { return id_ != FAIL; }
  int32 operator*() const { return id_; }

 private:
  int32 id_;
};

// A file's Vgroups and Vdatas, which go by the file's own id.
inline Id<Vfinish> start_sets(int32 file) {
  return Id<Vfinish>{Vinitialize(file) == FAIL ? FAIL : file};
}

}  // namespace scifuzz::hdf4
