#include "netcdf/api/access.h"

#include <algorithm>
#include <array>
#include <utility>

#define CALL_FOR_STATUS(function, ...) CALL_INTO("status = ", function, __VA_ARGS__)

// Returns what the function of this stem says, in its variant for the type `as`.
#define RETURN_AS(as, stem, ...)                                                 \
  switch ((as).value_or(Element::opaque)) {                                      \
    case Element::int8: return CALL_FOR_STATUS(stem##_schar, __VA_ARGS__);       \
    case Element::uint8: return CALL_FOR_STATUS(stem##_uchar, __VA_ARGS__);      \
    case Element::int16: return CALL_FOR_STATUS(stem##_short, __VA_ARGS__);      \
    case Element::uint16: return CALL_FOR_STATUS(stem##_ushort, __VA_ARGS__);    \
    case Element::int32: return CALL_FOR_STATUS(stem##_int, __VA_ARGS__);        \
    case Element::uint32: return CALL_FOR_STATUS(stem##_uint, __VA_ARGS__);      \
    case Element::int64: return CALL_FOR_STATUS(stem##_longlong, __VA_ARGS__);   \
    case Element::uint64: return CALL_FOR_STATUS(stem##_ulonglong, __VA_ARGS__); \
    case Element::float32: return CALL_FOR_STATUS(stem##_float, __VA_ARGS__);    \
    case Element::float64: return CALL_FOR_STATUS(stem##_double, __VA_ARGS__);   \
    default: return CALL_FOR_STATUS(stem, __VA_ARGS__);                          \
  }

#define RETURN_BY_WAY(stem)                                                                     \
  const auto start = array_term<std::size_t>("size_t", request.start);                          \
  const auto count = array_term<std::size_t>("size_t", request.count);                          \
  const auto stride = array_term<std::ptrdiff_t>("ptrdiff_t", request.stride);                  \
  const auto map = array_term<std::ptrdiff_t>("ptrdiff_t", transposed(request.count));          \
  switch (request.way) {                                                                        \
    case Way::whole: RETURN_AS(request.as, stem, group, variable, memory)                       \
    case Way::single: RETURN_AS(request.as, stem##1, group, variable, start, memory)            \
    case Way::slab: RETURN_AS(request.as, stem##a, group, variable, start, count, memory)       \
    case Way::strided:                                                                          \
        RETURN_AS(request.as, stem##s, group, variable, start, count, stride, memory)           \
    default: RETURN_AS(request.as, stem##m, group, variable, start, count, stride, map, memory) \
  }

namespace scifuzz::netcdf {
namespace {

using values::array_term;
using values::Element;
using values::Request;
using Way = Request::Way;

// In the order of Element.
const std::array<Id, 12>& atomic_types() {
  static const std::array types{NAMED(NC_BYTE),   NAMED(NC_UBYTE),  NAMED(NC_SHORT),
                                NAMED(NC_USHORT), NAMED(NC_INT),    NAMED(NC_UINT),
                                NAMED(NC_INT64),  NAMED(NC_UINT64), NAMED(NC_FLOAT),
                                NAMED(NC_DOUBLE), NAMED(NC_CHAR),   NAMED(NC_STRING)};
  return types;
}

Extents transposed(const Extents& count) {
  Extents steps;
  std::uint64_t step = 1;
  for (const std::uint64_t length : count) steps.push_back(std::exchange(step, step * length));
  return steps;
}

}  // namespace

Id atomic_type(Element type) { return atomic_types().at(static_cast<std::size_t>(type)); }

std::optional<Element> number_type(nc_type type) {
  const auto& types = atomic_types();
  const auto* found =
      std::find_if(types.begin(), types.end(), [&](const Id& id) { return id.value == type; });
  const auto element = static_cast<Element>(found - types.begin());
  return values::is_number(element) ? std::optional{element} : std::nullopt;
}

int get_values(const Id& group, const Id& variable, const Request& request, const Memory& memory) {
  RETURN_BY_WAY(nc_get_var)
}

int put_values(const Id& group, const Id& variable, const Request& request, const Memory& memory) {
  RETURN_BY_WAY(nc_put_var)
}

int get_attribute(const Id& group, const Id& variable, const std::string& name,
                  std::optional<Element> as, const Memory& memory) {
  RETURN_AS(as, nc_get_att, group, variable, name, memory)
}

int put_attribute(const Id& group, const Id& variable, const std::string& name, const Id& type,
                  std::uint64_t length, std::optional<Element> as, const Memory& memory){
    RETURN_AS(as, nc_put_att, group, variable, name, type, length, memory)}

std::string describe_read(const Request& request) {
  constexpr std::array suffixes{"", "a", "1", "s", "m"};
  std::string text = std::string("nc_get_var") + suffixes[static_cast<std::size_t>(request.way)];
  return text + values::describe_arguments(request);
}

}  // namespace scifuzz::netcdf
