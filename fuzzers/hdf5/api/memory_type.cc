#include "hdf5/api/memory_type.h"

#include <algorithm>
#include <array>
#include <bit>
#include <functional>

#include "base/bytes.h"

namespace scifuzz::hdf5 {
namespace {

using Kind = MemoryType::Kind;
using Result = std::optional<MemoryType>;

constexpr unsigned max_nesting = 32;
constexpr std::uint64_t max_element_size = 1024 * mebibyte;

struct Context {
  unsigned nesting;
  OldReferences references;
};

Result choose(hid_t file_type, Context context);

Result make(Kind kind, hid_t new_id, std::uint64_t size, std::size_t alignment) {
  MemoryType type;
  type.id = Handle{new_id};
  if (!type.id || size == 0 || size > max_element_size || H5Tget_size(new_id) != size) return {};
  type.kind = kind;
  type.size = size;
  type.alignment = alignment;
  return type;
}

Result around(MemoryType base, Result outer) {
  if (outer) outer->parts.push_back(std::move(base));
  return outer;
}

Result raw(hid_t file_type) {
  return make(Kind::raw, H5Tcopy(file_type), H5Tget_size(file_type), 1);
}

// `natives` are of 1, 2, 4 and 8 bytes.
Result smallest_of(Kind kind, const std::array<hid_t, 4>& natives, hid_t file_type) {
  if (H5Tget_precision(file_type) > 64) return raw(file_type);
  const std::size_t size = std::bit_ceil(std::min<std::size_t>(H5Tget_size(file_type), 8));
  const auto index = static_cast<std::size_t>(std::countr_zero(size));
  return make(kind, H5Tcopy(natives.at(index)), size, size);
}

Result integer(hid_t file_type) {
  if (H5Tget_sign(file_type) == H5T_SGN_NONE) {
    return smallest_of(Kind::unsigned_integer,
                       {H5T_NATIVE_UINT8, H5T_NATIVE_UINT16, H5T_NATIVE_UINT32, H5T_NATIVE_UINT64},
                       file_type);
  }
  return smallest_of(Kind::signed_integer,
                     {H5T_NATIVE_INT8, H5T_NATIVE_INT16, H5T_NATIVE_INT32, H5T_NATIVE_INT64},
                     file_type);
}

template <typename Value>
Result native(Kind kind, hid_t predefined) {
  return make(kind, H5Tcopy(predefined), sizeof(Value), alignof(Value));
}

Result floating(hid_t file_type) {
  const std::size_t size = H5Tget_size(file_type);
  if (size <= sizeof(float)) return native<float>(Kind::floating, H5T_NATIVE_FLOAT);
  if (size <= sizeof(double)) return native<double>(Kind::floating, H5T_NATIVE_DOUBLE);
  return native<long double>(Kind::floating, H5T_NATIVE_LDOUBLE);
}

Result string(hid_t file_type) {
  const bool variable = H5Tis_variable_str(file_type) > 0;
  const std::size_t size = variable ? sizeof(char*) : H5Tget_size(file_type);
  const hid_t id = H5Tcopy(H5T_C_S1);
  H5Tset_size(id, variable ? H5T_VARIABLE : size);
  H5Tset_cset(id, H5Tget_cset(file_type));
  if (variable) return make(Kind::variable_string, id, size, alignof(char*));
  H5Tset_strpad(id, H5T_STR_NULLPAD);  // A terminator would cost a full string its last character.
  return make(Kind::fixed_string, id, size, 1);
}

Result reference(hid_t file_type, [[maybe_unused]] Context context) {
#if H5_VERSION_GE(1, 12, 0)
  if (context.references == OldReferences::converted)
    return native<H5R_ref_t>(Kind::reference, H5T_STD_REF);
#endif
  if (H5Tequal(file_type, H5T_STD_REF_OBJ) > 0) {
    return native<hobj_ref_t>(Kind::object_reference, H5T_STD_REF_OBJ);
  }
#if H5_VERSION_GE(1, 12, 0)
  if (H5Tequal(file_type, H5T_STD_REF_DSETREG) <= 0) {
    return native<H5R_ref_t>(Kind::reference, H5T_STD_REF);
  }
#endif
  return native<hdset_reg_ref_t>(Kind::region_reference, H5T_STD_REF_DSETREG);
}

Result base_of(hid_t type, Context context) {
  const Handle base{H5Tget_super(type)};
  return base ? choose(*base, {context.nesting + 1, context.references}) : Result{};
}

Result enumeration(hid_t file_type, Context context) {
  const Handle native_id{H5Tget_native_type(file_type, H5T_DIR_ASCEND)};
  Result base = native_id ? base_of(*native_id, context) : Result{};
  if (!base || !base->is_number()) return {};
  Result type = make(Kind::enumeration, H5Tcopy(*native_id), base->size, base->alignment);
  if (!type) return {};
  const int members = H5Tget_nmembers(*native_id);
  for (unsigned member = 0; std::cmp_less(member, members); ++member) {
    const LibraryText name{H5Tget_member_name(*native_id, member)};
    std::string value(type->size, '\0');
    if (!name || H5Tget_member_value(*native_id, member, value.data()) < 0) return {};
    type->names.emplace_back(value, name.get());
  }
  std::sort(type->names.begin(), type->names.end());
  return around(std::move(*base), std::move(type));
}

std::uint64_t round_up(std::uint64_t size, std::size_t alignment) {
  return (size + alignment - 1) / alignment * alignment;
}

Result compound(hid_t file_type, Context context) {
  std::vector<MemoryType> members;
  std::uint64_t size = 0;
  std::size_t alignment = 1;
  const int count = H5Tget_nmembers(file_type);
  for (unsigned index = 0; std::cmp_less(index, count); ++index) {
    const Handle member_type{H5Tget_member_type(file_type, index)};
    Result member =
        member_type ? choose(*member_type, {context.nesting + 1, context.references}) : Result{};
    if (!member) return {};
    member->offset = round_up(size, member->alignment);
    size = member->offset + member->size;
    alignment = std::max(alignment, member->alignment);
    members.push_back(std::move(*member));
  }
  size = round_up(size, alignment);
  Result type = make(Kind::compound, H5Tcreate(H5T_COMPOUND, size), size, alignment);
  for (unsigned index = 0; type && index < members.size(); ++index) {
    const LibraryText name{H5Tget_member_name(file_type, index)};
    MemoryType& member = members[index];
    if (!name || H5Tinsert(*type->id, name.get(), member.offset, *member.id) < 0) return {};
    member.name = name.get();
  }
  if (type) type->parts = std::move(members);
  return type;
}

Result array(hid_t file_type, Context context) {
  Result base = base_of(file_type, context);
  const int rank = H5Tget_array_ndims(file_type);
  if (!base || rank < 1 || rank > H5S_MAX_RANK) return {};
  std::vector<hsize_t> shape(static_cast<std::size_t>(rank));
  if (H5Tget_array_dims2(file_type, shape.data()) < 0) return {};
  const std::uint64_t length = element_count(shape);
  Result type =
      make(Kind::array, H5Tarray_create2(*base->id, static_cast<unsigned>(rank), shape.data()),
           saturating_multiply(length, base->size), base->alignment);
  if (type) type->length = length;
  return around(std::move(*base), std::move(type));
}

Result sequence(hid_t file_type, Context context) {
  Result base = base_of(file_type, context);
  if (!base) return {};
  Result type = make(Kind::sequence, H5Tvlen_create(*base->id), sizeof(hvl_t), alignof(hvl_t));
  return around(std::move(*base), std::move(type));
}

#if H5_VERSION_GE(2, 0, 0)
Result complex(hid_t file_type, Context context) {
  Result base = base_of(file_type, context);
  if (!base || base->kind != Kind::floating) return {};
  Result type = make(Kind::complex, H5Tcomplex_create(*base->id), 2 * base->size, base->alignment);
  return around(std::move(*base), std::move(type));
}
#endif

Result choose(hid_t file_type, Context context) {
  if (context.nesting > max_nesting) return {};
  switch (H5Tget_class(file_type)) {
#if H5_VERSION_GE(2, 0, 0)
    case H5T_COMPLEX: return complex(file_type, context);
#endif
    case H5T_NO_CLASS: return {};
    case H5T_INTEGER: return integer(file_type);
    case H5T_FLOAT: return floating(file_type);
    case H5T_STRING: return string(file_type);
    case H5T_REFERENCE: return reference(file_type, context);
    case H5T_ENUM: return enumeration(file_type, context);
    case H5T_COMPOUND: return compound(file_type, context);
    case H5T_ARRAY: return array(file_type, context);
    case H5T_VLEN: return sequence(file_type, context);
    case H5T_BITFIELD:
      return smallest_of(Kind::bitfield,
                         {H5T_NATIVE_B8, H5T_NATIVE_B16, H5T_NATIVE_B32, H5T_NATIVE_B64},
                         file_type);
    default: return raw(file_type);
  }
}

}  // namespace

bool MemoryType::holds_references() const {
  return kind == Kind::object_reference || kind == Kind::region_reference ||
         kind == Kind::reference ||
         std::any_of(parts.begin(), parts.end(), std::mem_fn(&MemoryType::holds_references));
}

bool MemoryType::owns_memory() const {
  return kind == Kind::variable_string || kind == Kind::sequence || kind == Kind::reference ||
         std::any_of(parts.begin(), parts.end(), std::mem_fn(&MemoryType::owns_memory));
}

std::optional<MemoryType> memory_type_for(hid_t file_type, OldReferences references) {
  return choose(file_type, {0, references});
}

#if H5_VERSION_GE(2, 0, 0)
std::vector<hid_t> native_complex_numbers() {
  return {H5T_NATIVE_FLOAT_COMPLEX, H5T_NATIVE_DOUBLE_COMPLEX, H5T_NATIVE_LDOUBLE_COMPLEX};
}

bool is_complex(hid_t type) { return H5Tget_class(type) == H5T_COMPLEX; }
#else
std::vector<hid_t> native_complex_numbers() { return {}; }

bool is_complex(hid_t /*type*/) { return false; }
#endif

}  // namespace scifuzz::hdf5
