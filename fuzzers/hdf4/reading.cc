#include "hdf4/reading.h"

#include <algorithm>
#include <utility>

#include "runtime/unwritten_heap.h"

namespace scifuzz::hdf4 {

bool is_fine(int32 status) {
  if (status != FAIL) return true;
  if (wants_reasons()) note_error(HEstring(static_cast<hdf_err_code_t>(HEvalue(1))));
  return false;
}

std::uint64_t size_of_type(int32 type) {
  return static_cast<std::uint64_t>(std::max(DFKNTsize((type | DFNT_NATIVE) & ~DFNT_LITEND), 0));
}

bool lacks_decoder(std::uint64_t coder) {
  uint32 abilities = 0;
  return coder == COMP_CODE_SZIP &&
         (HCget_config_info(COMP_CODE_SZIP, &abilities) == FAIL || abilities == 0);
}

Visit behind_szip() { return skipped_because("values behind szip, which is not built in"); }

Visit in_another_file() { return skipped_because("values in another file"); }

bool Reading::object(const std::string& name, const std::function<Visit()>& visit) {
  if (!budget_.take_object()) {
    outcome_.count(too_many_objects(budget_));
    return false;
  }
  const std::string outer = std::exchange(object_, object_.empty() ? name : object_ + ", " + name);
  note_object(object_);
  const bool is_in_an_array = !array_.empty();
  const Visit result = noted(visit());
  outcome_.count(result);
  if (observer_) observer_(object_, array_, result);
  if (!is_in_an_array) array_.clear();
  note_object(object_ = outer);
  return true;
}

void Reading::name_array(const std::string& name) {
  if (!name.empty()) note_object(object_ = array_ = name);
}

void Reading::objects(const std::string& kind, int32 count,
                      const std::function<Visit(int32)>& visit) {
  for (int32 index = 0; index < count; ++index) {
    if (!object(kind + ' ' + std::to_string(index), [&] { return visit(index); })) return;
  }
}

Visit Reading::values(std::int64_t count, std::uint64_t element_size,
                      const std::function<int32(void*)>& read) {
  if (count < 0 || element_size == 0) {
    note_error(count < 0 ? "a negative size" : "an unknown type");
    return Visit::failed;
  }
  // To some of the library's calls, a length of zero means everything.
  if (count == 0) return Visit::read;
  const std::uint64_t size = saturating_multiply(static_cast<std::uint64_t>(count), element_size);
  if (!budget_.take_read(size)) return too_many_values();
  Buffer room(size);
  if (!is_fine(read(room.data()))) return Visit::failed;
  unwritten_heap::note_read(room);
  return Visit::read;
}

Visit Reading::strips(const std::vector<int32>& shape, std::uint64_t element_size,
                      const std::function<int32(int32*, int32*, void*)>& read) {
  constexpr std::uint64_t most_elements = 1024;
  if (std::any_of(shape.begin(), shape.end(), [](int32 extent) { return extent < 0; }))
    return values(-1, element_size, {});
  const Extents extents(shape.begin(), shape.end());
  Strips all{extents, most_elements};
  const auto read_current = [&] {
    const Slab slab = all.current();
    std::vector<int32> start(slab.start.begin(), slab.start.end());
    std::vector<int32> count(slab.count.begin(), slab.count.end());
    // The library looks at the first of each, even for a scalar.
    if (shape.empty()) {
      start = {0};
      count = {1};
    }
    return values(static_cast<std::int64_t>(element_count(slab.count)), element_size,
                  [&](void* room) { return read(start.data(), count.data(), room); });
  };
  if (all.done()) return Visit::read;
  const Visit first = read_current();
  if (first != Visit::read || element_count(extents) <= most_elements) return first;
  all.skip_to_last();
  return read_current();
}

void Reading::attributes(int32 count,
                         const std::function<int32(int32, char*, int32*, int32*)>& describe,
                         const std::function<int32(int32, void*)>& read) {
  objects("attribute", count, [&](int32 index) {
    Name name{};
    int32 type = 0;
    int32 length = 0;
    if (!is_fine(describe(index, name.data(), &type, &length))) return Visit::failed;
    return values(length, size_of_type(type), [&](void* room) { return read(index, room); });
  });
}

}  // namespace scifuzz::hdf4
