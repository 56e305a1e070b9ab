#pragma once

#include <netcdf.h>

#include <cstddef>
#include <vector>

#include "netcdf/walk/walk.h"

namespace scifuzz::netcdf {

inline bool is_number(nc_type type) {
  return type >= NC_BYTE && type <= NC_UINT64 && type != NC_CHAR;
}

// Zero when the library does not know the type.
std::size_t type_size(int group, nc_type type);

// What writing or copying all of it would take.
std::uint64_t declared_bytes(int group, const Variable& variable);

// The elements of one read, with the strings and sequences that they own. The buffer has the exact
// size, so that the sanitizer sees the library overrun it.
class Values {
 public:
  Values(int group, nc_type type, std::uint64_t count, Budget& budget)
      : group_(group), type_(type), count_(count), budget_(budget) {}
  Values(const Values&) = delete;
  Values& operator=(const Values&) = delete;
  ~Values();

  // Call it once. `read(buffer)` returns the library's status.
  template <typename Read>
  Visit fill(std::string_view function, const Read& read) {
    note_call(function);
    const Visit prepared = prepare();
    return prepared == Visit::read && count_ != 0 ? finish(read(buffer_.data())) : prepared;
  }

  [[nodiscard]] Bytes bytes() const { return buffer_; }

 private:
  Visit prepare();
  Visit finish(int status);

  int group_;
  nc_type type_;
  std::uint64_t count_;
  Budget& budget_;
  Buffer buffer_;
  bool filled_ = false;
};

// nc_get_vara and nc_get_att, converting to the numeric type `as`.
int get_slab_as(nc_type as, int group, int variable, const Slab& slab, void* buffer);
int get_attribute_as(nc_type as, int group, const Attribute& attribute, void* buffer);

}  // namespace scifuzz::netcdf
