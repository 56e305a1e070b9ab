#include "hdf5/api/compat.h"
#include "hdf5/inspect/printer.h"
#include "hdf5/walk/references.h"
#include "oracle/description.h"

namespace scifuzz::hdf5 {
namespace {

namespace spelling = values::spelling;
using Kind = MemoryType::Kind;

std::string spell_integer(const MemoryType& type, const std::uint8_t* element) {
  std::uint64_t bits = 0;
  std::memcpy(&bits, element, type.size);
  if (type.kind != Kind::signed_integer) return spelling::integer(bits);
  const std::size_t spare = 64 - 8 * type.size;
  return spelling::integer(static_cast<std::int64_t>(bits << spare) >> spare);
}

std::string spell_one(const MemoryType& type, const std::uint8_t* element, hid_t location) {
  const auto list = [&](const void* first, std::uint64_t count) {
    std::vector<std::string> items;
    items.reserve(count);
    for (std::uint64_t index = 0; index < count; ++index) {
      const auto* item = static_cast<const std::uint8_t*>(first) + index * type.parts[0].size;
      items.push_back(spell_one(type.parts[0], item, location));
    }
    return spelling::list(items);
  };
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
    case Kind::complex: return list(element, 2);
    case Kind::array: return list(element, type.length);
    case Kind::sequence: return list(load<hvl_t>(element).p, load<hvl_t>(element).len);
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

// Whatever is left out makes it refuse the file.
class Describer : public Printer {
 public:
  explicit Describer(std::string library) : library_(std::move(library)) {
    budget = description_budget;
    is_exhaustive = true;
  }

  void group(const std::string& path) override { description_.add(heading_.path = path); }

  void dimension(int /*id*/, const std::string& name, std::uint64_t length,
                 bool /*is_unlimited*/) override {
    description_.set(heading_.path, "dimensions", name, spelling::integer(length));
  }

  // An owner comes just before its attributes, unless it is a named type, which is no object here.
  bool begin(const Heading& heading) override {
    if (heading.kind == Heading::attribute && heading.path != heading_.path) return false;
    heading_ = heading;
    items_.clear();
    return true;
  }

  void value(const MemoryType& type, const std::uint8_t* element, hid_t location) override {
    items_.push_back(spell_one(type, element, location));
  }

  void unwritten_value() override { items_.emplace_back(R"({"any":true})"); }

  Visit end(Visit visit, const std::string& reason) override {
    const auto& [kind, path, name, shape, is_null, type, axes, holds_numbers] = heading_;
    if (visit != Visit::read) {
      note_error(reason);
    } else if (kind == Heading::attribute) {
      description_.set(path, "attributes", name, spelling::list(items_));
    } else {
      description_.set(path, "shape", is_null ? "null" : spelling::shape(*shape));
      description_.set(path, "values", spelling::list(items_));
      if (axes) description_.set(path, "axes", spelling::names(*axes));
    }
    return read_if(visit == Visit::read);
  }

  Outcome finish(const Outcome& walked, const std::string& /*error*/) override {
    if (!walked.opened || walked.failed + walked.skipped != 0) return Outcome::rejected;
    description_.print(library_);
    return walked;
  }

 private:
  std::string library_;
  values::Description description_;
  Heading heading_{Heading::unopened, {}};
  std::vector<std::string> items_;
};

}  // namespace

std::unique_ptr<Printer> make_description(const std::string& library) {
  return std::make_unique<Describer>(library);
}

}  // namespace scifuzz::hdf5
