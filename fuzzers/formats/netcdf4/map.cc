#include "formats/netcdf4/map.h"

#include <set>

#include "formats/hdf5/model.h"
#include "formats/netcdf3/sizes.h"
#include "formats/netcdf4/rules.h"

namespace scifuzz::netcdf4 {
namespace {

using hdf5::map::Class;
using hdf5::map::Content;
using hdf5::map::Model;
using hdf5::map::Object;
using hdf5::map::Space;
using hdf5::map::Type;

class Conventions {
 public:
  Conventions(MapDraft& draft, const Model& model) : draft_(draft), model_(model) {}

  void check() {
    for (const auto& [at, object] : model_.objects) {
      for (const Content* attribute : object.attributes) note_mark(*attribute);
      if (is_a_variable(object)) check_fill_value(object);
    }
    if (!draft_.map.is_marked) return;
    draft_.require_that("name.length"_rule,
                        model_.longest_name.size <= netcdf::longest_name + prefix_size(),
                        model_.longest_name, "at most 256 bytes");
    for (const auto& [at, object] : model_.objects) {
      for (const Content* attribute : object.attributes) check_form(*attribute);
      if (is_a_variable(object) && is_a_scale(object)) check_scale(object);
    }
    for (const auto& [at, object] : model_.objects) {
      if (!is_a_variable(object)) continue;
      check_type(*model_.resolved(object.type));
      check_quantization(object);
      check_coordinates(object);
      check_dimension_list(object);
    }
  }

 private:
  // An attribute whose type and values are sound HDF5.
  struct Sound {
    const Content& content;
    const Type& type;
    const Space& space;
  };

  [[nodiscard]] bool is_a_variable(const Object& object) const {
    return object.space != nullptr && model_.resolved(object.type) != nullptr;
  }

  [[nodiscard]] std::optional<Sound> sound(const Content& attribute) const {
    const Type* type = model_.resolved(attribute.type);
    if (type == nullptr || !type->is_sound || attribute.space == nullptr ||
        saturating_multiply(attribute.space->elements(), type->size.value) > attribute.values.size)
      return {};
    return Sound{attribute, *type, *attribute.space};
  }

  [[nodiscard]] std::optional<Sound> find(const Object& object, std::string_view name) const {
    for (const Content* attribute : object.attributes) {
      if (draft_.step() && draft_.text_of(attribute->name) == name) return sound(*attribute);
    }
    return {};
  }

  [[nodiscard]] std::uint64_t prefix_size() const {
    return draft_.text_of(model_.longest_name).starts_with(non_coordinate_prefix)
               ? non_coordinate_prefix.size()
               : 0;
  }

  void note_mark(const Content& attribute) {
    const std::string_view name = draft_.text_of(attribute.name);
    const bool is_a_mark = name == "NAME"
                               ? draft_.text_of(attribute.values).starts_with(marks.back())
                               : std::count(marks.begin(), marks.end(), name) != 0;
    draft_.map.is_marked = draft_.map.is_marked || is_a_mark;
  }

  bool is_a_scale(const Object& object) {
    const auto [known, is_new] = scales_.try_emplace(&object);
    if (is_new) {
      const std::optional<Sound> kind = find(object, "CLASS");
      known->second = kind && draft_.text_of(kind->content.values).starts_with("DIMENSION_SCALE");
    }
    return known->second;
  }

  [[nodiscard]] Stated integer(const Sound& attribute, std::uint64_t index) const {
    const std::uint64_t bytes = attribute.type.size.value;
    const Range place{attribute.content.values.offset + index * bytes, bytes};
    FormatMap order;
    order.big_endian = (attribute.type.bits & 1) != 0;
    return {place, order.get(draft_.file, place), "attribute message", "values", true};
  }

  bool require_form(const Rule& rule, const Sound& attribute, Class kind, std::string_view wanted,
                    std::uint64_t elements) {
    return draft_.require_that(rule, attribute.type.kind == kind, attribute.type.class_field,
                               wanted) &&
           draft_.require_that(rule, attribute.space.elements() == elements,
                               attribute.space.shape(),
                               elements == 1 ? "one element" : "an element for each dimension");
  }

  bool require_ints(const Rule& rule, const Sound& attribute, std::uint64_t elements) {
    return require_form(rule, attribute, Class::integer, "an integer's", elements) &&
           draft_.require(rule, attribute.type.size, 4) &&
           draft_.require(rule, attribute.type.precision, 32);
  }

  void check_type(const Type& type) {
    const Rule& rule = "type.atomic"_rule;
    const std::uint64_t bytes = type.size.value;
    if (type.kind == Class::string) draft_.require(rule, type.size, 1);
    if (type.kind != Class::integer && type.kind != Class::floating) return;
    const bool is_known =
        std::has_single_bit(bytes) && bytes <= 8 && (type.kind == Class::integer || bytes >= 4);
    if (draft_.require_that(rule, is_known, type.size, "1, 2, 4 or 8, and for a float 4 or 8"))
      draft_.require(rule, type.precision, 8 * bytes);
  }

  void check_quantization(const Object& variable) {
    const Type& type = *model_.resolved(variable.type);
    const Rule& rule = "quantize.digits"_rule;
    for (const Content* content : variable.attributes) {
      const std::string_view name = draft_.text_of(content->name);
      const std::optional<Sound> digits =
          name.starts_with("_Quantize") ? sound(*content) : std::nullopt;
      if (!digits || digits->space.elements() == 0 ||
          !draft_.require_that(rule, type.kind == Class::floating, content->name,
                               "none, since the variable has no floats"))
        continue;
      const bool is_double = type.size.value > 4;
      draft_.require(rule, integer(*digits, 0), 1,
                     name.ends_with("Bits") ? (is_double ? 52 : 23) : (is_double ? 15 : 7));
    }
  }

  void check_fill_value(const Object& variable) {
    const std::optional<Sound> fill = find(variable, "_FillValue");
    if (!fill) return;
    const Type& own = *model_.resolved(variable.type);
    const Rule& rule = "fill_value.type"_rule;
    if (draft_.require_that(rule, fill->type.kind == own.kind, fill->type.class_field,
                            "the variable's class")) {
      draft_.require_equal(rule, fill->type.size, own.size);
    } else {
      draft_.blame_too(own.class_field);
    }
    draft_.require_that("fill_value.count"_rule, fill->space.elements() == 1, fill->space.shape(),
                        "one element");
  }

  void check_form(const Content& content) {
    const std::optional<Sound> attribute = sound(content);
    if (!attribute) return;
    const std::string_view name = draft_.text_of(content.name);
    draft_.require("attribute.rank"_rule, attribute->space.rank, 0, 1);
    if (name == "_Netcdf4Dimid" || name.starts_with("_Quantize"))
      require_ints("attribute.number"_rule, *attribute, 1);
    if (name == "CLASS" || name == "_NCProperties")
      require_form("attribute.text"_rule, *attribute, Class::string, "a string's", 1);
    if (name != "REFERENCE_LIST") return;
    const std::vector<Type::Member>& members = attribute->type.members;
    draft_.require_that("scale.users"_rule,
                        members.size() == 2 && members[0].type->kind == Class::reference &&
                            members[1].type->kind == Class::integer,
                        attribute->type.class_field, "a compound of a reference and an integer");
  }

  void check_scale(const Object& scale) {
    ++dimensions_;
    if (const std::optional<Sound> name = find(scale, "NAME"))
      require_form("attribute.text"_rule, *name, Class::string, "a string's", 1);
    draft_.require("scale.rank"_rule, scale.space->rank, 1,
                   find(scale, "_Netcdf4Coordinates") ? unlimited : 1);
    const std::optional<Sound> id = find(scale, "_Netcdf4Dimid");
    if (!id || id->type.kind != Class::integer || id->space.elements() != 1) return;
    const Stated number = integer(*id, 0);
    if (draft_.require("dimid.range"_rule, number, 0, INT32_MAX))
      draft_.require_that("dimid.unique"_rule, ids_.emplace(number.value, &scale).second, number,
                          "one that no other dimension has");
  }

  void check_length(const Object& variable, std::size_t axis, const Object& scale) {
    if (scale.space->extents.empty() || scale.space->limit(0).value == unlimited) return;
    draft_.require_equal("scale.length"_rule, variable.space->extents[axis],
                         scale.space->extents[0]);
  }

  void check_coordinates(const Object& variable) {
    const std::optional<Sound> ids = find(variable, "_Netcdf4Coordinates");
    const std::size_t axes = variable.space->extents.size();
    if (!ids || !require_ints("coordinates.shape"_rule, *ids, axes)) return;
    for (std::size_t axis = 0; axis < axes; ++axis) {
      const Stated id = integer(*ids, axis);
      const auto scale = ids_.find(id.value);
      // Where dimensions state no ids, they are numbered as they are read.
      const bool is_unstated = ids_.size() < dimensions_ && id.value < dimensions_;
      draft_.require_that("coordinates.target"_rule, scale != ids_.end() || is_unstated, id,
                          "a dimension's id");
      if (scale != ids_.end()) check_length(variable, axis, *scale->second);
    }
  }

  void check_dimension_list(const Object& variable) {
    const std::optional<Sound> list = find(variable, "DIMENSION_LIST");
    const Rule& rule = "scale.list"_rule;
    const std::size_t axes = variable.space->extents.size();
    if (!list || !require_form(rule, *list, Class::sequence, "a list of references", axes) ||
        !draft_.require_that(rule,
                             list->type.base->kind == Class::reference && !list->type.is_text(),
                             list->type.base->class_field, "a reference's"))
      return;
    for (std::size_t axis = 0; axis < axes; ++axis) {
      const auto first =
          model_.first_references.find(list->content.values.offset + axis * list->type.size.value);
      if (first == model_.first_references.end()) continue;
      const auto target = model_.objects.find(first->second.at);
      // One that leads nowhere has broken a rule of HDF5's.
      if (target == model_.objects.end()) continue;
      if (draft_.require_that("scale.target"_rule,
                              is_a_variable(target->second) && is_a_scale(target->second),
                              first->second.field, "a dimension scale's address"))
        check_length(variable, axis, target->second);
    }
  }

  MapDraft& draft_;
  const Model& model_;
  std::map<const Object*, bool> scales_;
  std::map<std::uint64_t, const Object*> ids_;
  std::uint64_t dimensions_ = 0;
};

}  // namespace

FormatMap map_file(Bytes file, Purpose purpose) {
  return hdf5::map::map_with(file, purpose, [](MapDraft& draft, const Model& model) {
    Conventions{draft, model}.check();
  });
}

}  // namespace scifuzz::netcdf4
