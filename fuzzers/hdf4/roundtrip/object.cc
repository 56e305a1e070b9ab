#include "hdf4/roundtrip/object.h"

#include "runner/runner.h"

#define OWN(place, end, function, ...) \
  own<end>(place, #end,                \
           [&](const std::string& prefix) { return CALL_INTO(prefix, function, __VA_ARGS__); })

namespace scifuzz::hdf4::roundtrip {
namespace {

using values::Element;

// The calls for images take the column first.
auto sideways(const Extents& extents) { return numbers({extents.at(1), extents.at(0)}); }

std::string field_name(std::uint64_t index) { return "field" + std::to_string(index); }

std::string fields_of(const values::Request& part) {
  std::vector<std::string> names;
  names.reserve(part.count.at(1));
  for (std::uint64_t index = 0; index < part.count.at(1); ++index)
    names.push_back(field_name(part.start[1] + index * part.stride[1]));
  return joined(names);
}

// Without strides the library takes other paths.
values::Term<int32*> unless_ones(values::Term<std::vector<int32>>& stride, const Access& access) {
  if (element_count(access.part.stride) == 1) return {nullptr, "NULL"};
  return {stride.value.data(), stride.text};
}

struct Slab {
  values::Term<std::vector<int32>> start, stride, count;

  Slab(Kind kind, const values::Request& part) {
    const auto arranged = kind == Kind::image ? sideways : numbers;
    start = arranged(part.start);
    stride = arranged(part.stride);
    count = arranged(part.count);
  }
};

// The library only lacks the const.
values::Term<int32*> pointer_to(values::Term<std::vector<int32>>& term) {
  return {term.value.data(), term.text};
}

}  // namespace

Number type_of(Element type, bool is_little_endian) {
  const std::array<Number, 10> types{NAMED(DFNT_INT8),   NAMED(DFNT_UINT8),  NAMED(DFNT_INT16),
                                     NAMED(DFNT_UINT16), NAMED(DFNT_INT32),  NAMED(DFNT_UINT32),
                                     NAMED(DFNT_INT64),  NAMED(DFNT_UINT64), NAMED(DFNT_FLOAT32),
                                     NAMED(DFNT_FLOAT64)};
  const Number& plain = types.at(static_cast<std::size_t>(type));
  return is_little_endian ? Number{plain.value | DFNT_LITEND, plain.text + " | DFNT_LITEND"}
                          : plain;
}

template <auto end>
bool Object::own(Number& place, const char* end_name,
                 const std::function<int32(std::string)>& call) {
  place.text = values::fresh_name("id");
  place.value = call("int32 " + place.text + " = status = ");
  if (place.value == FAIL) return false;
  endings_.emplace_back([=] { return values::call("status = ", end_name, end, place) != FAIL; });
  return true;
}

Object::~Object() {
  while (!endings_.empty()) close();
}

bool Object::close() {
  while (!endings_.empty()) {
    const std::function<bool()> ending = std::move(endings_.back());
    endings_.pop_back();
    if (ending()) continue;
    // A file that stays open would be taken for the next one of its name.
    needs_a_new_runner = true;
    return false;
  }
  return true;
}

bool Object::start(const Number& mode) {
  if (kind_ == Kind::dataset) return OWN(interface_, SDend, SDstart, path_, mode);
  if (!OWN(file_, Hclose, Hopen, path_, mode, 0)) return false;
  if (kind_ == Kind::image) return OWN(interface_, GRend, GRstart, file_);
  if (!TRY(Vinitialize, file_)) return false;
  endings_.emplace_back([this] { return TRY(Vfinish, file_); });
  return true;
}

bool Object::create(const Model& model) {
  if (!start(NAMED(DFACC_CREATE))) return false;
  const Number type = type_of(model.type, model.is_little_endian);
  if (kind_ != Kind::table) {
    auto shape = kind_ == Kind::image ? sideways(model.shape) : numbers(model.shape);
    return kind_ == Kind::dataset ? OWN(id_, SDendaccess, SDcreate, interface_, object_name, type,
                                        model.shape.size(), pointer_to(shape))
                                  : OWN(id_, GRendaccess, GRcreate, interface_, object_name,
                                        model.shape[2], type, model.interlace, pointer_to(shape));
  }
  if (!OWN(id_, VSdetach, VSattach, file_, -1, "w") || !TRY(VSsetname, id_, object_name))
    return false;
  for (std::uint64_t field = 0; field < model.shape[1]; ++field) {
    if (!TRY(VSfdefine, id_, field_name(field), type, model.shape[2])) return false;
  }
  return TRY(VSsetfields, id_, fields_of(values::Request::whole(model.limits)));
}

bool Object::open(bool for_writing) {
  if (!start(for_writing ? NAMED(DFACC_RDWR) : NAMED(DFACC_READ))) return false;
  if (kind_ == Kind::dataset) return OWN(id_, SDendaccess, SDselect, interface_, 0);
  if (kind_ == Kind::image) return OWN(id_, GRendaccess, GRselect, interface_, 0);
  const Number reference{CALL_INTO("status = ", VSfind, file_, object_name), "status"};
  return OWN(id_, VSdetach, VSattach, file_, reference, for_writing ? "w" : "r");
}

bool Object::write(const Access& access, const Memory& memory) {
  const values::Request& part = access.part;
  if (kind_ == Kind::table) {
    // It cannot seek in a table without records.
    return (VSelts(id_.value) == 0 || TRY(VSseek, id_, part.start[0])) &&
           TRY(VSwrite, id_, memory, part.count[0], access.interlace);
  }
  Slab slab{kind_, part};
  const auto stride = unless_ones(slab.stride, access);
  return kind_ == Kind::dataset
             ? TRY(SDwritedata, id_, pointer_to(slab.start), stride, pointer_to(slab.count), memory)
             : TRY(GRwriteimage, id_, pointer_to(slab.start), stride, pointer_to(slab.count),
                   memory);
}

bool Object::read(const Access& access, const Memory& memory) {
  const values::Request& part = access.part;
  if (kind_ == Kind::table) {
    return TRY(VSsetfields, id_, fields_of(part)) && TRY(VSseek, id_, part.start[0]) &&
           TRY(VSread, id_, memory, part.count[0], access.interlace);
  }
  Slab slab{kind_, part};
  const auto stride = unless_ones(slab.stride, access);
  return kind_ == Kind::dataset
             ? TRY(SDreaddata, id_, pointer_to(slab.start), stride, pointer_to(slab.count), memory)
             : TRY(GRreqimageil, id_, access.interlace) &&
                   TRY(GRreadimage, id_, pointer_to(slab.start), stride, pointer_to(slab.count),
                       memory);
}

bool Object::write_attribute(const std::string& name, Element type, std::size_t count,
                             const Memory& memory) {
  if (kind_ == Kind::dataset) return TRY(SDsetattr, id_, name, type_of(type), count, memory);
  if (kind_ == Kind::image) return TRY(GRsetattr, id_, name, type_of(type), count, memory);
  return TRY(VSsetattr, id_, NAMED(_HDF_VDATA), name, type_of(type), count, memory);
}

bool Object::read_attribute(const std::string& name, const Memory& memory) {
  const Number index{kind_ == Kind::dataset ? CALL_INTO("status = ", SDfindattr, id_, name)
                     : kind_ == Kind::image
                         ? CALL_INTO("status = ", GRfindattr, id_, name)
                         : CALL_INTO("status = ", VSfindattr, id_, NAMED(_HDF_VDATA), name),
                     "status"};
  if (index.value == FAIL) return false;
  if (kind_ == Kind::dataset) return TRY(SDreadattr, id_, index, memory);
  if (kind_ == Kind::image) return TRY(GRgetattr, id_, index, memory);
  return TRY(VSgetattr, id_, NAMED(_HDF_VDATA), index, memory);
}

}  // namespace scifuzz::hdf4::roundtrip
