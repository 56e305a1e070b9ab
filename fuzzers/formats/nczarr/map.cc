#include "formats/nczarr/map.h"

#include <algorithm>

#include "formats/map_cursor.h"
#include "formats/nczarr/archive.h"
#include "formats/nczarr/json.h"
#include "formats/tokens.h"

namespace scifuzz::nczarr {
namespace {

enum class Part { member = 1, entry };

constexpr std::string_view documents[]{".zarray", ".zattrs", ".zgroup", ".zmetadata"};
constexpr std::string_view keys[]{"shape",
                                  "chunks",
                                  "dtype",
                                  "fill_value",
                                  "order",
                                  "compressor",
                                  "filters",
                                  "id",
                                  "level",
                                  "size",
                                  "arrays",
                                  "groups",
                                  "storage",
                                  "dimension_references",
                                  "zarr_format",
                                  "elementsize",
                                  "dimension_separator",
                                  "_ARRAY_DIMENSIONS",
                                  "_FillValue",
                                  "_nczarr_maxstrlen"};

std::string_view last_part(std::string_view name) { return name.substr(name.rfind('/') + 1); }

void map_json(MapDraft& draft, Cursor& member, const Range& content) {
  const std::string_view json = draft.text_of(content);
  const auto field = [&](const Range& token, std::string_view name) {
    if (content.offset + token.offset < member.position()) return false;
    member.skip(content.offset + token.offset - member.position());
    return static_cast<bool>(member.stated(name, FieldKind::text, token.size));
  };
  for (const JsonValue& value : values_of(json)) {
    std::string_view key;
    if (value.key.size > 2) key = json.substr(value.key.offset + 1, value.key.size - 2);
    if (!key.empty()) field({value.key.offset + 1, key.size()}, "key");
    const std::string_view name = name_among(keys, key, "value");
    if (value.kind == JsonValue::word && field(value, name)) member.tag({}, &edge_numbers);
    if (value.kind == JsonValue::text && value.size > 2)
      field({value.offset + 1, value.size - 2}, name);
    if (value.offset != 0 && draft.lists_fields() && draft.step()) {
      draft.map.structures.push_back({{content.offset + value.entry.offset, value.entry.size},
                                      "entry",
                                      Removal{},
                                      Part::entry});
    }
  }
}

void take_out_structure(Buffer& file, const Structure& structure) {
  if (structure.role == Part::entry) return replace_token(file, structure, "");
  const std::vector<Entry> entries = entries_of(file);
  const auto found = std::ranges::find(entries, structure.offset,
                                       [](const Entry& entry) { return entry.content.offset; });
  if (found != entries.end()) take_out(file, *found);
}

bool set_number(const FormatMap& /*map*/, Buffer& file, const Field& field, std::uint64_t value) {
  const std::string digits = std::to_string(value);
  if (digits.size() <= field.size) {
    replace_token(file, field, digits);
    return true;
  }
  const std::vector<Entry> entries = entries_of(file);
  std::vector<Member> members = members_of(file);
  for (std::size_t index = 0; index < members.size(); ++index) {
    if (!entries[index].content.holds(field) || entries[index].is_deflated) continue;
    members[index].content.replace(field.offset - entries[index].content.offset, field.size,
                                   digits);
    file = archive_of(members);
    return true;
  }
  return false;
}

}  // namespace

bool is_metadata(std::string_view name) {
  return last_part(name).starts_with(".z") || last_part(name).starts_with(".ncz");
}

bool is_a_store(Bytes file) {
  if (!as_text(file.first(std::min<std::size_t>(file.size(), 2))).starts_with("PK")) return false;
  return std::ranges::any_of(entries_of(file),
                             [](const Entry& entry) { return is_metadata(entry.name); });
}

FormatMap map_file(Bytes file, Purpose purpose) {
  MapDraft draft{file, purpose};
  const std::vector<Entry> entries = entries_of(file);
  if (entries.empty()) return {};
  draft.map.is_addressed = draft.map.is_an_archive = true;
  draft.map.take_out = take_out_structure;
  draft.map.resize = set_number;
  for (const Entry& entry : entries) {
    if (entry.is_deflated || entry.content.size == 0) continue;
    const bool has_json = is_metadata(entry.name);
    Cursor member{draft,
                  has_json ? name_among(documents, last_part(entry.name), "metadata") : "chunk",
                  entry.content.offset, entry.content.size};
    if (has_json) {
      map_json(draft, member, entry.content);
      member.skip(member.remaining());
    } else {
      member.field("values", FieldKind::data, entry.content.size);
    }
    member.tag_structure(Part::member);
    member.set_removal({});
    draft.map.checksums.push_back({entry.listed_checksum(), entry.content, checksum_of});
    // Some writers leave that one zero, and put the checksum after the content.
    constexpr unsigned has_descriptor = 8;
    if ((file[entry.header.offset + 6] & has_descriptor) == 0)
      draft.map.checksums.push_back({entry.own_checksum(), entry.content, checksum_of});
  }
  return draft.finish();
}

}  // namespace scifuzz::nczarr
