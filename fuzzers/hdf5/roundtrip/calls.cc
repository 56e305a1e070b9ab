#include "hdf5/roundtrip/calls.h"

namespace scifuzz::hdf5::roundtrip {
namespace {

using values::Element;

values::Term<hid_t> native(Element element) {
  switch (element) {
    case Element::int8: return NAMED(H5T_NATIVE_SCHAR);
    case Element::uint8: return NAMED(H5T_NATIVE_UCHAR);
    case Element::int16: return NAMED(H5T_NATIVE_SHORT);
    case Element::uint16: return NAMED(H5T_NATIVE_USHORT);
    case Element::int32: return NAMED(H5T_NATIVE_INT);
    case Element::uint32: return NAMED(H5T_NATIVE_UINT);
    case Element::int64: return NAMED(H5T_NATIVE_LLONG);
    case Element::uint64: return NAMED(H5T_NATIVE_ULLONG);
    case Element::float32: return NAMED(H5T_NATIVE_FLOAT);
    case Element::float64: return NAMED(H5T_NATIVE_DOUBLE);
    case Element::bitfield: return NAMED(H5T_NATIVE_B16);
    case Element::reference: return NAMED(H5T_STD_REF_OBJ);
    default: return NAMED(H5T_C_S1);
  }
}

Id new_enumeration(bool foreign) {
  const Id base = new_type(Element::int16, foreign);
  Id type = MAKE("type", H5Tenum_create, base);
  for (const short number : values::enumerators) {
    auto bits = static_cast<std::uint16_t>(number);
    if (foreign) bits = __builtin_bswap16(bits);
    const values::Term<values::AnyPointer> value{
        {&bits}, "(unsigned short[]){" + std::to_string(bits) + '}'};
    CALL(H5Tenum_insert, type, "member" + std::to_string(number), value);
  }
  return type;
}

Id new_compound(Element element, bool foreign) {
  const bool is_pair = element == Element::pair;
  const Id first = new_type(is_pair ? Element::int8 : Element::int32, foreign);
  const Id second = new_type(is_pair ? Element::float64 : Element::string, foreign);
  Id type = MAKE("type", H5Tcreate, NAMED(H5T_COMPOUND), values::traits(element).size);
  CALL(H5Tinsert, type, "first", 0, first);
  CALL(H5Tinsert, type, "second", offsetof(values::Pair, large), second);
  if (foreign) CALL(H5Tpack, type);
  return type;
}

// With `foreign`, the members are stored last to first.
Id new_crowd(bool foreign) {
  const Id member = new_type(Element::int16, foreign);
  Id type = MAKE("type", H5Tcreate, NAMED(H5T_COMPOUND), values::traits(Element::crowd).size);
  for (std::size_t index = 0; index < values::crowd_members; ++index) {
    CALL(H5Tinsert, type, 'm' + std::to_string(index),
         sizeof(short) * (foreign ? values::crowd_members - 1 - index : index), member);
  }
  return type;
}

Id new_bulk(bool foreign) {
  const Id first = new_type(Element::int32, foreign);
  const Id second =
      MAKE("type", H5Tarray_create2, NAMED(H5T_NATIVE_UCHAR), 1, sizes({values::bulk_bytes}));
  Id type = MAKE("type", H5Tcreate, NAMED(H5T_COMPOUND), values::traits(Element::bulk).size);
  CALL(H5Tinsert, type, "first", 0, first);
  CALL(H5Tinsert, type, "second", sizeof(int), second);
  return type;
}

}  // namespace

Id new_type(Element element, bool foreign) {
  switch (element) {
    case Element::enumeration: return new_enumeration(foreign);
    case Element::pair:
    case Element::record: return new_compound(element, foreign);
    case Element::crowd: return new_crowd(foreign);
    case Element::bulk: return new_bulk(foreign);
    case Element::opaque: {
      Id type = MAKE("type", H5Tcreate, NAMED(H5T_OPAQUE), values::traits(element).size);
      CALL(H5Tset_tag, type, "tag");
      return type;
    }
    case Element::sequence: {
      const Id base = new_type(Element::int32, foreign);
      return MAKE("type", H5Tvlen_create, base);
    }
    case Element::array: {
      const Id base = new_type(Element::int32, foreign);
      return MAKE("type", H5Tarray_create2, base, 1, sizes({3}));
    }
    default: break;
  }
  Id type = MAKE("type", H5Tcopy, native(element));
  if (element == Element::string) {
    CALL(H5Tset_size, type, NAMED(H5T_VARIABLE));
  } else if (element == Element::fixed_string) {
    CALL(H5Tset_size, type, values::traits(element).size + (foreign ? 2 : 0));
    CALL(H5Tset_strpad, type, foreign ? NAMED(H5T_STR_SPACEPAD) : NAMED(H5T_STR_NULLPAD));
  } else if (foreign && element != Element::reference) {
    CALL(H5Tset_order, type, NAMED(H5T_ORDER_BE));
  }
  return type;
}

}  // namespace scifuzz::hdf5::roundtrip
