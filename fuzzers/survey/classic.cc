#include "survey/classic.h"

#include <utility>

#include "formats/netcdf3/map.h"
#include "formats/netcdf3/rules.h"
#include "formats/netcdf3/sizes.h"

namespace scifuzz::netcdf {
namespace {

using std::to_string;
using enum Sign::Weight;

std::optional<Sign> try_other_versions(std::span<std::uint8_t> file) {
  const std::uint8_t stated = file[3];
  for (const std::uint8_t version : {std::uint8_t{1}, std::uint8_t{2}, std::uint8_t{5}}) {
    file[3] = version;
    const bool fits = version != stated &&
                      map_classic(file, Purpose::validating).breaches.empty() &&
                      !header_of(file, Purpose::validating).variables.empty();
    file[3] = stated;
    if (fits) return wrong_version(stated, version);
  }
  return {};
}

// Returns whether the header can be trusted.
bool check_header(std::span<std::uint8_t> file, Signs& signs) {
  for (const Breach& breach : map_classic(file, Purpose::validating).breaches) {
    const Rule* rule = breach.rule;
    if (breach.is_another_side || !rule->is_an_error()) continue;
    // That is the library's limit, which another writer need not keep.
    const bool is_a_limit = rule == &"name.length"_rule && breach.field.value < file.size();
    if (is_a_limit) {
      signs.push_back(scifuzz::broken_rule(file, breach, ""));
      signs.back().weight = doubt;
      signs.back().kind = "beyond a limit";
      continue;
    }
    if (const std::optional<Sign> version = try_other_versions(file)) {
      signs = {*version};
    } else if (rule == &"values.fit"_rule) {
      return true;
    } else if (rule == &"header.fits"_rule || rule == &"list.count"_rule ||
               rule == &"attribute.length"_rule) {
      signs.push_back({damage, "cut short",
                       "cut short or overwritten: it has " + to_string(file.size()) +
                           " bytes, and its header calls for more"});
    } else {
      signs.push_back(scifuzz::broken_rule(file, breach, ""));
    }
    return false;
  }
  return true;
}

// Zeros read as lists that are absent.
void check_without_variables(const ClassicHeader& header, std::uint64_t size, Signs& signs) {
  // netCDF-C writes such a header in whole blocks, the last of which may start anywhere.
  constexpr std::uint64_t block = 4 * kibibyte;
  if (size == block && header.records.value == 0) return;
  const bool may_be_padded = header.records.value == 0 && size - header.end < 2 * block &&
                             (size % block == 0 || header.end > block);
  signs.push_back({may_be_padded ? doubt : damage, "zeros",
                   "its header ends in zeros and lists no variable, yet " +
                       to_string(size - header.end) + " bytes follow"});
}

void check_the_end(const Surveyed& surveyed, const ClassicHeader& header, std::uint64_t needed,
                   Signs& signs) {
  constexpr std::uint64_t most_padding = 64 * kibibyte;  // of an image that was made in memory
  const std::uint64_t size = surveyed.file.size();
  constexpr std::uint64_t most_appended = 2;  // a line end, or the mark of a text's end
  if (size <= padded(needed) + most_appended) return;
  if (header.variables.empty()) return check_without_variables(header, size, signs);
  const bool has_data = holds_data_after(surveyed, padded(needed));
  const std::uint64_t record = header.record_size();
  if (has_data && record != 0 && size - needed >= record) {
    signs.push_back(left_open("its header counts " + to_string(header.records.value) +
                              " records, and about " + to_string((size - needed) / record) +
                              " more follow"));
  } else if (has_data || (record != 0 && size - needed > most_padding)) {
    signs.push_back(bytes_past_the_end(size - needed));
  }
}

}  // namespace

ClassicSurvey survey_classic(const Surveyed& surveyed) {
  const Bytes file = surveyed.file;
  ClassicSurvey survey;
  if (!check_header(surveyed.file, survey.signs)) return survey;
  const ClassicHeader header = header_of(file, Purpose::validating);
  if (header.is_streamed()) {
    survey.signs.push_back(
        {doubt, "streamed", "its header does not say how many records it should have"});
    return survey;
  }
  survey.has_sound_header = true;

  std::uint64_t needed = header.end;
  std::uint64_t first_record = unlimited;
  std::string first_cut;
  std::vector<std::string> with_records;
  const std::vector<std::uint64_t> ends = header.ends_of_values();
  for (std::size_t index = 0; index < ends.size(); ++index) {
    const ClassicHeader::Variable& variable = header.variables[index];
    const std::string path =
        '/' + std::string(as_text(file).substr(variable.name.offset, variable.name.size));
    needed = std::max(needed, ends[index]);
    const bool starts_records = variable.has_records && first_record == unlimited;
    if (starts_records) first_record = variable.begin.value;
    const std::uint64_t in_holes =
        variable.has_records ? 0 : surveyed.holes.bytes_in({variable.begin.value, variable.bytes});
    if (in_holes != 0) survey.signs.push_back(values_in_holes(path, in_holes));
    if (ends[index] <= file.size() && in_holes == 0)
      (variable.has_records ? with_records : survey.whole_variables).push_back(path);
    if (ends[index] > file.size() && first_cut.empty()) first_cut = path;
  }
  const std::size_t earlier_signs = survey.signs.size();
  if (const std::uint64_t bytes =
          first_record < needed ? surveyed.holes.bytes_in({first_record, needed - first_record})
                                : 0) {
    survey.signs.push_back(values_in_holes("its records", bytes));
    survey.signs.back().object.clear();
  }
  if (needed <= file.size()) {
    // Before the records, a writer may have kept room.
    check_the_end(surveyed, header,
                  first_record == unlimited ? needed : std::max(needed, first_record),
                  survey.signs);
  }
  if (survey.signs.size() == earlier_signs)
    survey.whole_variables.insert(survey.whole_variables.end(), with_records.begin(),
                                  with_records.end());
  if (needed > file.size()) survey.signs.push_back(cut_short(file.size(), needed, first_cut));
  return survey;
}

}  // namespace scifuzz::netcdf
