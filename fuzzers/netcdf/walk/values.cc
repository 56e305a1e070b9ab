#include "netcdf/walk/values.h"

#include "oracle/transcript.h"
#include "runtime/unwritten_heap.h"

namespace scifuzz::netcdf {
namespace {

// Calls `use` with the library's pair of functions for a numeric type.
template <typename Use>
int with_getters(nc_type type, Use use) {
  switch (type) {
    case NC_BYTE: return use(nc_get_vara_schar, nc_get_att_schar);
    case NC_UBYTE: return use(nc_get_vara_uchar, nc_get_att_uchar);
    case NC_SHORT: return use(nc_get_vara_short, nc_get_att_short);
    case NC_USHORT: return use(nc_get_vara_ushort, nc_get_att_ushort);
    case NC_INT: return use(nc_get_vara_int, nc_get_att_int);
    case NC_UINT: return use(nc_get_vara_uint, nc_get_att_uint);
    case NC_INT64: return use(nc_get_vara_longlong, nc_get_att_longlong);
    case NC_UINT64: return use(nc_get_vara_ulonglong, nc_get_att_ulonglong);
    case NC_FLOAT: return use(nc_get_vara_float, nc_get_att_float);
    case NC_DOUBLE: return use(nc_get_vara_double, nc_get_att_double);
    default: return NC_EBADTYPE;
  }
}

using values::AnyPointer;

}  // namespace

std::size_t type_size(int group, nc_type type) {
  std::size_t size = 0;
  return nc_inq_type(group, type, nullptr, &size) == NC_NOERR ? size : 0;
}

// An empty axis may be one that grows, and a write allocates a whole chunk.
std::uint64_t declared_bytes(int group, const Variable& variable) {
  std::vector<std::size_t> chunk(variable.shape.size());
  nc_inq_var_chunking(group, variable.id, nullptr, chunk.data());
  std::uint64_t bytes = type_size(group, variable.type);
  for (std::size_t axis = 0; axis < chunk.size(); ++axis)
    bytes =
        saturating_multiply(bytes, std::max<std::uint64_t>({variable.shape[axis], chunk[axis], 1}));
  return bytes;
}

Values::~Values() {
  // After a failure the buffer can hold anything, so it must not be followed.
  if (filled_ && type_ >= NC_STRING) nc_reclaim_data(group_, type_, buffer_.data(), count_);
}

Visit Values::prepare() {
  const std::size_t element_size = type_size(group_, type_);
  if (element_size == 0) return Visit::failed;
  const std::uint64_t size = saturating_multiply(count_, element_size);
  if (!budget_.take_read(size)) return too_many_values();
  buffer_.resize(size);
  return Visit::read;
}

Visit Values::finish(int status) {
  // A value that does not fit the requested type still leaves the others converted.
  filled_ = status == NC_ERANGE || is_fine(status);
  if (filled_ && type_ < NC_STRING) unwritten_heap::note_returned(buffer_);
  return filled_                  ? Visit::read
         : status == NC_ENOFILTER ? skipped_because("values behind a filter that is not built in")
                                  : Visit::failed;
}

int get_slab_as(nc_type as, int group, int variable, const Slab& slab, void* buffer) {
  return with_getters(as, [&](auto get_slab, auto /*get_attribute*/) {
    return get_slab(group, variable, slab.start.data(), slab.count.data(), AnyPointer{buffer});
  });
}

int get_attribute_as(nc_type as, int group, const Attribute& attribute, void* buffer) {
  return with_getters(as, [&](auto /*get_slab*/, auto get_attribute) {
    return get_attribute(group, attribute.variable, attribute.name.c_str(), AnyPointer{buffer});
  });
}

}  // namespace scifuzz::netcdf
