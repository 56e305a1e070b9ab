#include "netcdf/inspect/layout.h"

#include <algorithm>

#include "netcdf/api/access.h"
#include "netcdf/walk/values.h"
#include "oracle/numbers.h"

namespace scifuzz::netcdf {
namespace {

using hdf5::MemoryType;
using Kind = MemoryType::Kind;
using Layout = std::optional<MemoryType>;

constexpr unsigned max_nesting = 32;

Layout layout_of(int group, nc_type type, unsigned nesting);

MemoryType plain(Kind kind, std::size_t size) {
  MemoryType layout;
  layout.kind = kind;
  layout.size = size;
  return layout;
}

MemoryType around(Kind kind, std::size_t size, MemoryType base) {
  MemoryType layout = plain(kind, size);
  layout.parts.push_back(std::move(base));
  return layout;
}

Layout member_of(int group, nc_type compound, int member, unsigned nesting) {
  std::size_t offset = 0;
  nc_type type = NC_NAT;
  int rank = 0;
  Name name{};
  std::array<int, NC_MAX_VAR_DIMS> sizes{};
  if (nc_inq_compound_field(group, compound, member, name.data(), &offset, &type, &rank,
                            sizes.data()) != 0) {
    return {};
  }
  Layout layout = layout_of(group, type, nesting + 1);
  if (layout && rank > 0) {
    const std::uint64_t length = element_count(Extents(sizes.begin(), sizes.begin() + rank));
    const std::uint64_t size = saturating_multiply(length, layout->size);
    layout = around(Kind::array, size, std::move(*layout));
    layout->length = length;
  }
  if (!layout) return {};
  layout->offset = offset;
  layout->name = name.data();
  return layout;
}

Layout compound(int group, nc_type type, std::size_t size, int members, unsigned nesting) {
  MemoryType layout = plain(Kind::compound, size);
  for (int index = 0; index < members; ++index) {
    Layout member = member_of(group, type, index, nesting);
    if (!member || saturating_add(member->offset, member->size) > size) return {};
    layout.parts.push_back(std::move(*member));
  }
  return layout;
}

Layout enumeration(int group, nc_type type, int members, MemoryType base) {
  const std::size_t size = base.size;
  MemoryType layout = around(Kind::enumeration, size, std::move(base));
  for (int index = 0; index < members; ++index) {
    Name name{};
    std::array<char, sizeof(long long)> value{};
    if (nc_inq_enum_member(group, type, index, name.data(), value.data()) != NC_NOERR) return {};
    layout.names.emplace_back(std::string(value.data(), std::min(size, value.size())), name.data());
  }
  std::sort(layout.names.begin(), layout.names.end());
  return layout;
}

Layout layout_of(int group, nc_type type, unsigned nesting) {
  const std::size_t size = type_size(group, type);
  if (size == 0 || nesting > max_nesting) return {};
  if (type == NC_CHAR) return plain(Kind::fixed_string, size);
  if (type == NC_STRING) return plain(Kind::variable_string, size);
  if (const auto number = number_type(type)) {
    if (!values::is_integer(*number)) return plain(Kind::floating, size);
    const bool is_signed = values::convert(-1, *number).fit == values::Conversion::Fit::exact;
    return plain(is_signed ? Kind::signed_integer : Kind::unsigned_integer, size);
  }
  nc_type base_type = NC_NAT;
  std::size_t members = 0;
  int type_class = 0;
  if (nc_inq_user_type(group, type, nullptr, nullptr, &base_type, &members, &type_class) != 0)
    return {};
  if (type_class == NC_OPAQUE) return plain(Kind::raw, size);
  if (type_class == NC_COMPOUND)
    return compound(group, type, size, static_cast<int>(members), nesting);
  Layout base = layout_of(group, base_type, nesting + 1);
  if (!base) return {};
  if (type_class == NC_ENUM)
    return enumeration(group, type, static_cast<int>(members), std::move(*base));
  return around(Kind::sequence, sizeof(nc_vlen_t), std::move(*base));
}

}  // namespace

Layout layout_of(int group, nc_type type) { return layout_of(group, type, 0); }

bool are_alike(const MemoryType& left, const MemoryType& right) {
  return left.kind == right.kind && (left.size == right.size || left.kind == Kind::compound) &&
         std::equal(left.parts.begin(), left.parts.end(), right.parts.begin(), right.parts.end(),
                    are_alike);
}

}  // namespace scifuzz::netcdf
