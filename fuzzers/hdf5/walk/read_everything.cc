#include "hdf5/walk/read_everything.h"

#include <algorithm>
#include <vector>

#include "hdf5/api/storage.h"
#include "hdf5/walk/encodings.h"
#include "hdf5/walk/queries.h"
#include "hdf5/walk/references.h"
#include "hdf5/walk/render.h"
#include "runtime/target.h"
#include "runtime/unwritten_heap.h"

namespace scifuzz::hdf5 {
namespace {

// Every element can lie in a chunk of its own, which costs the library a selection and a lookup.
constexpr std::uint64_t max_strip_elements = 1024;
constexpr std::uint64_t max_scattered_elements = 64;

constexpr std::uint64_t small_file_values = 64 * kibibyte;
constexpr std::size_t most_paths_kept = 6;

bool needs_what_is_not_here(hid_t creation_properties) {
  return borrows_values(creation_properties) || H5Pall_filters_avail(creation_properties) <= 0;
}

}  // namespace

ReadEverything::ReadEverything(const Budget& budget) : Visitor(budget) {
  follows_damaged_links = edition >= 2;
}

Visit ReadEverything::file(hid_t file) { return read_if(query_file(file)); }

Visit ReadEverything::group(const Object& group) {
  // A program may ask for a name before it lists any. This one sorts first.
  if (edition >= 2) H5Lexists(group.id, "!", H5P_DEFAULT);
  const bool ok = note_and_query(group);
  return read_if(query_group(group.id) && ok);
}

Visit ReadEverything::named_type(const Object& type) {
  bool ok = note_and_query(type);
  ok &= query_type(type.id);
  return read_if(memory_type_for(type.id) && ok);
}

Visit ReadEverything::dataset(const Object& dataset) {
  const Handle file_type{H5Dget_type(dataset.id)};
  const auto space = Space::describe(H5Dget_space(dataset.id));
  const Handle properties{H5Dget_create_plist(dataset.id)};
  if (!file_type || !space) return Visit::failed;

  bool ok = note_and_query(dataset);
  ok &= query_type(*file_type);
  ok &= properties && query_storage(dataset.id, *properties, *space);
  ok &= query_dimension_scales(dataset.id, *space);
  const auto type = memory_type_for(*file_type);
  if (!type) return Visit::failed;
  recode_type(*file_type);
  saw_references_ |= type->holds_references();
  stored_bytes_ = saturating_add(stored_bytes_, saturating_multiply(space->elements, type->size));

  H5D_fill_value_t fill = H5D_FILL_VALUE_ERROR;
  if (properties) H5Pfill_value_defined(*properties, &fill);
  if (fill == H5D_FILL_VALUE_USER_DEFINED) {
    const Visit fill_value = Values{*type, 1, budget()}.read_fill_value(*properties);
    ok &= fill_value != Visit::failed;
    if (fill_value == Visit::skipped) stored_bytes_ = unlimited;  // It has not been measured.
  }
  Visit values = read_strips(dataset.id, *space, *type);
  if (values == Visit::read) values = read_scattered(dataset.id, *space, *type);
  if (values == Visit::failed && properties && needs_what_is_not_here(*properties)) {
    values = skipped_because("values in other files, or behind a filter that is not built in");
  }
  return ok ? values : Visit::failed;
}

Visit ReadEverything::attribute(const Object& owner, hid_t attribute, const std::string& name) {
  const Handle file_type{H5Aget_type(attribute)};
  const auto space = Space::describe(H5Aget_space(attribute));
  if (!file_type || !space) return Visit::failed;
  bool ok = query_attribute(attribute);
  ok &= query_type(*file_type);
  const auto type = memory_type_for(*file_type);
  if (!type) return Visit::failed;
  Values values{*type, space->elements, budget()};
  const Visit visit = values.read_attribute(attribute);
  if (visit == Visit::read) use(owner.id, *type, values);
  if (visit == Visit::read && name == "CLASS" &&
      tables_.size() + images_.size() < most_paths_kept) {
    if (text_.starts_with("\"TABLE")) tables_.push_back(owner.path);
    if (text_.starts_with("\"IMAGE")) images_.push_back(owner.path);
  }
  return ok ? visit : Visit::failed;
}

Visit ReadEverything::read_strips(hid_t dataset, const Space& space, const MemoryType& type) {
  Strips strips{space.shape, std::min(max_strip_elements, budget().read_limit() / type.size)};
  const auto read_current = [&] {
    const Slab slab = strips.current();
    if (!space.select(slab)) return Visit::failed;
    return read_selection(dataset, space, type, element_count(slab.count));
  };
  if (strips.done()) return Visit::read;
  const Visit first = read_current();
  strips.advance();
  if (first != Visit::read || strips.done()) return first;
  strips.skip_to_last();
  return read_current();
}

// Strided and point selections take their own paths through the library, and so does a conversion.
Visit ReadEverything::read_scattered(hid_t dataset, const Space& space, const MemoryType& type) {
  if (space.shape.empty() || element_count(space.shape) < 2) return Visit::read;
  Slab slab =
      Strips{space.shape, std::min(max_scattered_elements, budget().read_limit() / type.size)}
          .current();
  std::vector<hsize_t> corners(slab.start.begin(), slab.start.end());
  for (std::uint64_t& count : slab.count) {
    corners.push_back(count - 1);
    count = (count + 1) / 2;
  }
  if (!space.select(slab, 2)) return Visit::failed;
  const Visit strided = read_selection(dataset, space, type, element_count(slab.count));
  if (strided != Visit::read) return strided;

  if (H5Sselect_elements(*space.id, H5S_SELECT_SET, 2, corners.data()) < 0) return Visit::failed;
  const Visit points = read_selection(dataset, space, type, 2);
  if (points != Visit::read) return points;

  // Every other element and the first block make a selection that no regular pattern describes.
  const std::vector<hsize_t> block(slab.count.begin(), slab.count.end());
  if (!space.select(slab, 2) || H5Sselect_hyperslab(*space.id, H5S_SELECT_XOR, corners.data(),
                                                    nullptr, block.data(), nullptr) < 0) {
    return Visit::failed;
  }
  return type.is_number()
             ? read_converted(dataset, space, type)
             : read_selection(dataset, space, type,
                              static_cast<std::uint64_t>(H5Sget_select_npoints(*space.id)));
}

// Each pair of types has a function of its own. The file picks the pair, so the fuzzer reaches all.
Visit ReadEverything::read_converted(hid_t dataset, const Space& space, const MemoryType& type) {
  const auto natives = native_numbers();
  const auto other = memory_type_for(natives[(space.elements + type.size) % natives.size()]);
  const auto count = static_cast<std::uint64_t>(H5Sget_select_npoints(*space.id));
  return other ? read_selection(dataset, space, *other, count) : Visit::failed;
}

bool ReadEverything::note_and_query(const Object& object) {
  if (first_paths_.size() < most_paths_kept) first_paths_.push_back(object.path);
  return query_object(object.id);
}

bool ReadEverything::saw_a_small_file(const Outcome& walked) const {
  return walked.skipped == 0 && stored_bytes_ <= small_file_values;
}

Visit ReadEverything::read_selection(hid_t dataset, const Space& space, const MemoryType& type,
                                     std::uint64_t count) {
  Values values{type, count, budget()};
  const Visit visit = values.read_selection(dataset, *space.id);
  if (visit == Visit::read) use(dataset, type, values);
  return visit;
}

// Rendering follows every pointer that the library returned, which shows a bad one.
void ReadEverything::use(hid_t location, const MemoryType& type, const Values& values) {
  // A wider number has padding.
  if (type.is_number() && type.size <= sizeof(double) && values.count() != 0)
    unwritten_heap::note_returned({values.element(0), values.count() * type.size});
  const std::uint64_t count =
      type.is_number() ? std::min<std::uint64_t>(values.count(), 8) : values.count();
  for (std::uint64_t index = 0; index < count; ++index) {
    text_.clear();
    if (text_left_ > 0) render(type, values.element(index), text_, {.limit = text_left_});
    text_left_ -= std::min(text_left_, text_.size());
    if (!type.holds_references()) unwritten_heap::note_returned(as_bytes(text_));
    follow_references(location, type, values.element(index), references_left_);
  }
}

}  // namespace scifuzz::hdf5
