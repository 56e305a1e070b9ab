#include "survey/survey.h"

#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <map>

#include "base/descriptor.h"

namespace scifuzz {
namespace {

using std::to_string;
using enum Sign::Weight;

// The zeros around a byte, as far as they are worth measuring.
Range zeros_around(Bytes file, std::uint64_t at) {
  constexpr std::uint64_t reach = 64 * kibibyte;
  if (at >= file.size() || file[at] != 0) return {};
  const std::uint64_t from = at - std::min(at, reach);
  const std::string_view near = as_text(file).substr(from, 2 * reach);
  const std::uint64_t start = near.find_last_not_of('\0', at - from) + 1;
  return {from + start, std::min(near.find_first_not_of('\0', at - from), near.size()) - start};
}

}  // namespace

Holes::Holes(const std::string& path) {
  const Descriptor file{open(path.c_str(), O_RDONLY | O_CLOEXEC)};
  const off_t end = file ? lseek(file.get(), 0, SEEK_END) : 0;
  for (off_t start = 0; (start = lseek(file.get(), start, SEEK_HOLE)) >= 0 && start < end;) {
    const off_t data = lseek(file.get(), start, SEEK_DATA);
    const off_t next = data > start ? data : end;
    holes_.push_back({static_cast<std::uint64_t>(start), static_cast<std::uint64_t>(next - start)});
    start = next;
  }
}

std::uint64_t Holes::bytes_in(const Range& range) const {
  const std::uint64_t end = saturating_add(range.offset, range.size);
  std::uint64_t bytes = 0;
  auto hole = std::partition_point(holes_.begin(), holes_.end(),
                                   [&](const Range& one) { return one.end() <= range.offset; });
  for (; hole != holes_.end() && hole->offset < end; ++hole)
    bytes += std::min(hole->end(), end) - std::max(hole->offset, range.offset);
  return bytes;
}

Sign cut_short(std::uint64_t size, std::uint64_t needed, std::string object) {
  return {damage, "cut short",
          "cut short: it has " + to_string(size) + " of " + to_string(needed) + " bytes",
          std::move(object)};
}

Sign left_open(const std::string& evidence, std::string_view command) {
  return {.weight = damage,
          .kind = "left open",
          .cause = "left open by a writer that was killed, or is still at work: " + evidence,
          .command = command};
}

Sign wrong_version(std::uint64_t stated, std::uint64_t right) {
  return {damage, "wrong version",
          "its version byte is " + to_string(stated) + ", and the rest is of version " +
              to_string(right)};
}

Sign values_in_holes(const std::string& object, std::uint64_t bytes) {
  return {doubt, "holes",
          to_string(bytes) + " bytes of " + object +
              " are holes in a sparse file: they were never written, or never arrived",
          object};
}

Sign bytes_past_the_end(std::uint64_t bytes) {
  return {doubt, "past the end",
          to_string(bytes) + " bytes lie past its stated end, and may be a killed writer's data"};
}

Sign not_checked(std::string_view reason) {
  return {doubt, "not read", "not all of it was checked: " + std::string(reason)};
}

Sign broken_rule(Bytes file, const Breach& breach, const std::string& object) {
  constexpr std::uint64_t fewest_zeros = 16;
  const Stated& field = breach.field;
  const Range zeros = zeros_around(file, field.offset);
  const bool is_zeroed = zeros.size >= fewest_zeros && zeros.holds(field);
  const std::string rule = "breaks the rule that " + std::string(breach.rule->says);
  const std::string start = (object.empty() ? "it " : object + ' ');
  if (is_zeroed) {
    return {Sign::Weight::broken_rule, "zeros",
            start + "has zeros in place of its " + std::string(field.structure) + " at byte " +
                to_string(field.offset) + ", which " + rule,
            object, breach.subject};
  }
  return {Sign::Weight::broken_rule, "damaged structure",
          start + rule + " (byte " + to_string(field.offset) + ", " + std::string(field.structure) +
              ": " + std::string(field.name) + " = " + value_text(file, field) + ", expected " +
              breach.expected() + ')',
          object, breach.subject};
}

std::vector<Breach> first_errors(const FormatMap& map) {
  std::vector<Breach> errors;
  std::map<std::uint64_t, std::size_t> places;
  const auto is_of_a_checksum = [](const Breach& one) {
    return one.rule->id.ends_with(".checksum");
  };
  for (const Breach& breach : map.breaches) {
    if (breach.is_another_side || !breach.rule->is_an_error()) continue;
    const auto [place, is_new] = places.try_emplace(breach.subject, errors.size());
    if (is_new) errors.push_back(breach);
    if (is_of_a_checksum(breach) && !is_of_a_checksum(errors[place->second]))
      errors[place->second] = breach;
  }
  return errors;
}

bool holds_data_after(const Surveyed& surveyed, std::uint64_t end) {
  constexpr std::uint64_t at_once = 16 * mebibyte;
  for (; end < surveyed.file.size(); end += at_once) {
    const std::string_view part = as_text(surveyed.file).substr(end, at_once);
    if (surveyed.holes.bytes_in({end, part.size()}) == part.size()) continue;
    if (part.find_first_not_of('\0') != part.npos) return true;
    if (part.size() == at_once) surveyed.on_progress();
  }
  return false;
}

}  // namespace scifuzz
