#include "survey/hdf4.h"

#include <set>

#include "formats/hdf4/map.h"
#include "formats/hdf4/rules.h"

namespace scifuzz::hdf4 {
namespace {

using enum Sign::Weight;

// Empty for an element that belongs to the file as a whole.
std::string owner_of(Bytes file, const Element* element) {
  constexpr int deepest = 8;  // Vgroups can hold each other.
  std::string nearest;
  for (int depth = 0; element != nullptr && depth < deepest; ++depth, element = element->holder) {
    const Record* record = element->record.get();
    if (record == nullptr || element->is_special()) continue;
    const std::string name{as_text(file).substr(record->name.offset, record->name.size)};
    const bool is_legible = !name.empty() && name.find('\0') == name.npos;
    if (record->is_an_array() && is_legible) return name;
    const std::uint64_t tag = element->tag.value;
    // As the library names one that was written through its oldest interface.
    if (tag == dataset_group_tag || tag == old_dataset_group_tag)
      nearest = "Data-Set-" + std::to_string(element->reference.value);
    if (tag == vdata_header_tag && nearest.empty() && is_legible) nearest = name;
  }
  return nearest;
}

// The library writes its descriptors when it closes the file.
void check_the_end(const Surveyed& surveyed, const Contents& contents, Signs& signs) {
  const std::uint64_t size = surveyed.file.size();
  if (contents.needed_size > size) return signs.push_back(cut_short(size, contents.needed_size));
  // It adds a byte to most files.
  const bool has_more = holds_data_after(surveyed, contents.needed_size + 1);
  const bool lists_objects =
      std::any_of(contents.elements.begin(), contents.elements.end(),
                  [](const Element& element) { return element.tag.value != version_tag; });
  if (contents.elements.empty() || (!lists_objects && size > contents.needed_size + 1)) {
    signs.push_back(left_open("its descriptors list no object"));
  } else if (has_more) {
    signs.push_back(bytes_past_the_end(size - contents.needed_size));
  }
}

}  // namespace

Survey survey(const Surveyed& surveyed) {
  const Bytes file = surveyed.file;
  const Contents contents = read_contents(file, Purpose::validating, surveyed.on_progress);
  const auto owner = [&](std::uint64_t subject) {
    return subject < contents.elements.size() ? owner_of(file, &contents.elements[subject]) : "";
  };
  Survey survey{.is_complete = contents.map.unchecked.empty()};
  std::vector<Breach> errors = first_errors(contents.map);
  if (errors.empty() || contents.needed_size > file.size())
    check_the_end(surveyed, contents, survey.signs);
  std::set<std::string> told;
  for (const Breach& breach : errors) {
    const std::string name = owner(breach.subject);
    if (told.insert(name).second) survey.signs.push_back(scifuzz::broken_rule(file, breach, name));
  }
  for (const Breach& breach : contents.map.breaches) {
    if (breach.rule != &"link.member"_rule) continue;
    // Sound files list members that are not there, but not with a tag of zero.
    Sign sign = scifuzz::broken_rule(file, breach, owner(breach.subject));
    const bool is_zeroed =
        sign.kind == "zeros" || (breach.is_another_side && breach.field.value == 0);
    if (is_zeroed && told.insert(sign.object).second) survey.signs.push_back(std::move(sign));
  }
  if (errors.empty() && !survey.is_complete)
    survey.signs.push_back(not_checked(contents.map.unchecked));

  std::map<std::string, std::uint64_t> in_holes;
  for (const Element& element : contents.elements) {
    if (element.is_special())
      survey.owners[{element.tag.value, element.reference.value}] = owner_of(file, &element);
    if (const std::uint64_t bytes = surveyed.holes.bytes_in(element.place))
      in_holes[owner_of(file, &element)] += bytes;
  }
  for (const auto& [name, bytes] : in_holes) {
    survey.signs.push_back(values_in_holes(name.empty() ? "its elements" : name, bytes));
    survey.signs.back().object = name;
  }
  return survey;
}

}  // namespace scifuzz::hdf4
