#include "hdf5/inspect/describe.h"

#include <set>

#include "hdf5/api/compat.h"
#include "hdf5/api/session.h"
#include "hdf5/api/space.h"
#include "hdf5/api/values.h"
#include "hdf5/inspect/stored_values.h"
#include "hdf5/walk/references.h"
#include "oracle/description.h"
#include "runtime/tool.h"

namespace scifuzz::hdf5 {
namespace {

namespace spelling = values::spelling;
using Kind = MemoryType::Kind;
using Names = std::vector<std::string>;

std::string spell_integer(const MemoryType& type, const std::uint8_t* element) {
  std::uint64_t bits = 0;
  std::memcpy(&bits, element, type.size);
  if (type.kind != Kind::signed_integer) return spelling::integer(bits);
  const std::size_t spare = 64 - 8 * type.size;
  return spelling::integer(static_cast<std::int64_t>(bits << spare) >> spare);
}

std::string spell_one(const MemoryType& type, const std::uint8_t* element, hid_t location) {
  switch (type.kind) {
    case Kind::signed_integer:
    case Kind::unsigned_integer:
    case Kind::bitfield: return spell_integer(type, element);
    case Kind::floating:
      return spelling::real(type.size == sizeof(float) ? load<float>(element)
                            : type.size == sizeof(double)
                                ? load<double>(element)
                                : static_cast<double>(load<long double>(element)));
    case Kind::fixed_string: return spelling::text(as_text({element, type.size}));
    case Kind::variable_string: {
      const auto* text = load<const char*>(element);
      return spelling::text(text == nullptr ? "" : text);
    }
    case Kind::enumeration: return spell_one(type.parts[0], element, location);
    case Kind::complex: return spell(type.parts[0], element, 2);
    case Kind::array: return spell(type.parts[0], element, type.length, location);
    case Kind::sequence:
      return spell(type.parts[0], load<hvl_t>(element).p, load<hvl_t>(element).len, location);
    case Kind::compound: {
      spelling::Members members;
      for (const MemoryType& member : type.parts)
        members[member.name] = spell_one(member, element + member.offset, location);
      return spelling::compound(members);
    }
    case Kind::reference: return spelling::reference(target_of_reference(element));
    case Kind::object_reference:
    case Kind::region_reference:
      return spelling::reference(text_from([&](char* room, std::size_t size) {
        const H5R_type_t kind =
            type.kind == Kind::object_reference ? H5R_OBJECT : H5R_DATASET_REGION;
        return H5Rget_name(location, kind, element, room, size);
      }));
    default: return spelling::bytes({element, type.size});
  }
}

template <typename Info>
herr_t add_name(hid_t /*owner*/, const char* name, const Info* /*info*/, void* names) {
  static_cast<Names*>(names)->emplace_back(name);
  return H5_ITER_CONT;
}

class Describer {
 public:
  bool object(hid_t id, const std::string& path) {
    note_object(path);
    H5O_info_t info;
    if (object_info(id, info, H5O_INFO_BASIC) < 0 || !budget_.take_object()) return false;
    if (info.type == H5O_TYPE_NAMED_DATATYPE || ancestors_.contains(identity(info))) return true;
    description.add(path);
    if (!attributes(id, path)) return false;
    if (info.type == H5O_TYPE_DATASET) return dataset(id, path);
    ancestors_.insert(identity(info));
    const bool is_whole = ancestors_.size() <= budget_.depth && members(id, path);
    ancestors_.erase(identity(info));
    return is_whole;
  }

  values::Description description;

 private:
  bool members(hid_t group, const std::string& path) {
    Names names;
    if (H5Literate(group, H5_INDEX_NAME, H5_ITER_INC, nullptr, add_name, &names) < 0) return false;
    return std::all_of(names.begin(), names.end(), [&](const std::string& name) {
      const Handle member{H5Oopen(group, name.c_str(), H5P_DEFAULT)};
      return member && object(*member, (path == "/" ? "" : path) + '/' + name);
    });
  }

  bool attributes(hid_t owner, const std::string& path) {
    Names names;
    if (H5Aiterate2(owner, H5_INDEX_NAME, H5_ITER_INC, nullptr, add_name, &names) < 0) return false;
    for (const std::string& name : names) {
      const Handle attribute{H5Aopen(owner, name.c_str(), H5P_DEFAULT)};
      const auto space = Space::describe(H5Aget_space(*attribute));
      const auto type = memory_type_for(*Handle{H5Aget_type(*attribute)});
      if (!space || !type) return false;
      Values values{*type, space->elements, budget_};
      if (values.read_attribute(*attribute) != Visit::read) return false;
      description.set(path, "attributes", name, spelled(*type, values, owner));
    }
    return true;
  }

  bool dataset(hid_t id, const std::string& path) {
    const auto space = Space::describe(H5Dget_space(id));
    const auto type = memory_type_for(*Handle{H5Dget_type(id)});
    const auto obstacle = obstacle_to_reading(id);
    if (obstacle) note_error(*obstacle);
    if (obstacle || !space || !type) return false;
    Values values{*type, space->elements, budget_};
    if (values.read_selection(id, H5S_ALL) != Visit::read) return false;
    const bool is_null = H5Sget_simple_extent_type(*space->id) == H5S_NULL;
    description.set(path, "shape", is_null ? "null" : spelling::shape(space->shape));
    description.set(path, "values", spelled(*type, values, id));
    return true;
  }

  static std::string spelled(const MemoryType& type, const Values& values, hid_t location) {
    return spell(type, values.count() == 0 ? nullptr : values.element(0), values.count(), location);
  }

  Budget budget_ = description_budget;
  std::set<std::string> ancestors_;
};

}  // namespace

std::string spell(const MemoryType& type, const void* first, std::uint64_t count, hid_t location) {
  std::vector<std::string> items;
  items.reserve(count);
  for (std::uint64_t index = 0; index < count; ++index)
    items.push_back(
        spell_one(type, static_cast<const std::uint8_t*>(first) + index * type.size, location));
  return spelling::list(items);
}

Outcome describe(hid_t file) {
  Describer describer;
  if (!describer.object(*Handle{H5Oopen(file, "/", H5P_DEFAULT)}, "/")) return Outcome::rejected;
  describer.description.print("HDF5 " + library_version());
  return {.read = 1};
}

}  // namespace scifuzz::hdf5
