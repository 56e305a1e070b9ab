#include "explain/cause.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/escape.h"
#include "validate/validation.h"

namespace scifuzz::repro {

std::string describe_field(const Culprit& culprit) {
  const std::string place = culprit.field == whole_structure ? "" : culprit.field + " = ";
  return fmt::format("{}: {}{} ({}: {})", culprit.structure, place, culprit.value,
                     culprit.is_a_limit ? "valid" : "the file reads with", culprit.valid);
}

std::string_view rule_broken_by(const Culprit& culprit) {
  const Rule* rule = rule_named(culprit.rule);
  return rule == nullptr ? "" : rule->says;
}

std::string describe(const Culprit& culprit) {
  const std::string_view rule = rule_broken_by(culprit);
  return fmt::format("{}{}{}", rule, rule.empty() ? "" : "; ", describe_field(culprit));
}

std::string describe(const Cause& cause) {
  std::string text;
  for (const Culprit& culprit : cause) text += (text.empty() ? "" : "; ") + describe(culprit);
  return text;
}

std::string field_value(const FormatMap& map, Bytes file, const Field& field) {
  constexpr std::size_t most_shown = 24;
  if (field.is_integer() || field.kind == FieldKind::checksum)
    return number_text(map.get(file, field));
  std::string_view content = as_text(file.subspan(field.offset, field.size));
  content = content.substr(0, content.find_last_not_of('\0') + 1);
  if (content.empty()) return "zeros";
  // What follows the end of a name is mostly padding, and would fill the line.
  const std::size_t shown =
      std::min(most_shown, field.kind == FieldKind::text ? content.find('\0', 1) : content.size());
  std::string text = "\"";
  append_c_escaped(text, content.substr(0, shown));
  return text + (content.size() > shown ? fmt::format("\"... ({} bytes)", field.size) : "\"");
}

Culprit blame(const FormatMap& map, std::string_view structure, const Field& field, Bytes failing,
              Bytes mended) {
  Culprit culprit{std::string(structure), std::string(field.name), field, {}, {}, {}, false};
  if (!field.is_integer() && field.kind != FieldKind::checksum) {
    // A long field is shown from about where the two differ.
    constexpr std::uint64_t step = 16;
    Field part = field;
    for (; part.size > step && as_text(failing.subspan(part.offset, step)) ==
                                   as_text(mended.subspan(part.offset, step));
         part.size -= step)
      part.offset += step;
    culprit.place = part;
    culprit.value = field_value(map, failing, part);
    culprit.valid = field_value(map, mended, part);
    return culprit;
  }
  culprit.number = map.get(failing, field);
  culprit.value = number_text(*culprit.number);
  culprit.valid = number_text(map.get(mended, field));
  return culprit;
}

Culprit blame(const Breach& breach, Bytes failing) {
  const Stated& field = breach.field;
  return {std::string(field.structure),
          std::string(field.name),
          field,
          value_text(failing, field),
          field.is_a_number ? std::optional{field.value} : std::nullopt,
          breach.expected(),
          true,
          std::string(breach.rule->id)};
}

std::set<std::string_view> rules_broken(Mapper mapper, Bytes file) {
  std::set<std::string_view> ids;
  for (const Breach& breach : mapper(file, Purpose::validating).breaches)
    ids.insert(breach.rule->id);
  return ids;
}

bool has_cause(const FormatMap& map, Bytes file, const Cause& cause) {
  return std::all_of(cause.begin(), cause.end(), [&](const Culprit& culprit) {
    return std::any_of(map.fields.begin(), map.fields.end(), [&](const Field& field) {
      if (culprit.number)
        return field.name == culprit.field && map.get(file, field) == *culprit.number;
      return map.structures[field.structure].name == culprit.structure;
    });
  });
}

Buffer sealed(Mapper mapper, Buffer file) {
  mapper(file).repair_checksums(file);
  return file;
}

}  // namespace scifuzz::repro
