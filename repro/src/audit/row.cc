#include "audit/row.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "io/error.h"
#include "io/json.h"
#include "io/text.h"

namespace scifuzz::repro {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(AuditRow::Remark, kind, object, cause)

namespace {

constexpr std::size_t causes_told = 8;

std::string_view name_of(AuditRow::State state) {
  return AuditRow::state_names[static_cast<std::size_t>(state)];
}

// A spreadsheet would run what starts as a formula does, and make a number or a date of a name such
// as 007 or 1-2. Before a relative path, "./" prevents both and leaves it a path.
std::string cell(const std::string& text, bool is_path = false) {
  const std::string_view bare = trim(text);
  const bool is_formula = !bare.empty() && contains("=+-@", bare.substr(0, 1));
  const char* guard = is_path && !text.starts_with('/') && !text.starts_with("./") ? "./"
                      : is_formula                                                 ? "'"
                                                                                   : "";
  return '"' + replace_all(guard + printable(text), "\"", "\"\"") + '"';
}

}  // namespace

AuditRow::State AuditRow::state() const {
  return !faults.empty()  ? State::damaged
         : !lacks.empty() ? State::unverified
         : format.empty() ? State::other
                          : State::intact;
}

std::string AuditRow::cause() const {
  std::vector<std::string> causes;
  for (const Remark& remark : reasons()) {
    if (causes.size() < causes_told) causes.push_back(remark.cause);
  }
  if (reasons().size() > causes_told)
    causes.push_back(fmt::format("and {} more", reasons().size() - causes_told));
  if (reasons().empty() && !notes.empty()) causes.push_back(notes[0]);
  if (!remedy.empty())
    causes.push_back(fmt::format("on a copy, {} may mend it", remedy.substr(0, remedy.find(' '))));
  return joined(causes, "; ");
}

std::string AuditRow::command() const {
  return replace_all(remedy, "{}", shell_word(file.starts_with('-') ? "./" + file : file));
}

Json AuditRow::json() const {
  const Remark first = reasons().empty() ? Remark{} : reasons()[0];
  Json row;  // A list of pairs would copy each of them twice.
  row["file"] = file;
  row["state"] = name_of(state());
  row["cause"] = cause();
  row["object"] = first.object;
  row["kind"] = first.kind;
  row["format"] = format;
  row["size"] = size;
  row["data_bytes"] = data_bytes;
  row["checksummed_bytes"] = checksummed_bytes;
  if (!faults.empty()) row["faults"] = nlohmann::json(faults);
  if (!lacks.empty()) row["lacks"] = nlohmann::json(lacks);
  if (!notes.empty()) row["notes"] = notes;
  if (!reasons().empty()) row["readable"] = readable;
  if (!reasons().empty() && unlisted != 0) row["unlisted"] = unlisted;
  if (!remedy.empty()) row["remedy"] = command();
  if (needs_other_files) row["needs_other_files"] = true;
  return row;
}

AuditRow AuditRow::from_json(const std::string& text) {
  const nlohmann::json stored = nlohmann::json::parse(text);
  AuditRow row{.size = stored.at("size"), .format = stored.at("format")};
  row.faults = stored.value("faults", row.faults);
  row.lacks = stored.value("lacks", row.lacks);
  row.notes = stored.value("notes", row.notes);
  row.readable = stored.value("readable", row.readable);
  row.unlisted = stored.value("unlisted", row.unlisted);
  row.remedy = replace_all(stored.value("remedy", ""), shell_word("{}"), "{}");
  row.data_bytes = stored.at("data_bytes");
  row.checksummed_bytes = stored.at("checksummed_bytes");
  row.needs_other_files = stored.value("needs_other_files", false);
  if (stored.at("state") != name_of(row.state())) fail("a row contradicts its state");
  return row;
}

std::string AuditRow::plain_lines() const {
  std::string text = fmt::format("{:<10}  {}", name_of(state()), printable(file));
  if (state() == State::intact && data_bytes != 0)
    text +=
        fmt::format("  ({}% of its data under a checksum)", 100 * checksummed_bytes / data_bytes);
  text += '\n';
  const auto add = [&](const std::string& line) { text += "  " + printable(line) + '\n'; };
  for (const std::vector<Remark>* remarks : {&faults, &lacks}) {
    for (std::size_t index = 0; index < std::min(remarks->size(), causes_told); ++index)
      add((*remarks)[index].cause);
    if (remarks->size() > causes_told)
      add(fmt::format("and {} more", remarks->size() - causes_told));
  }
  for (std::size_t index = 0; index < std::min(notes.size(), causes_told); ++index)
    add(notes[index]);
  if (!remedy.empty()) add("on a copy, this may mend it: " + command());
  if (!faults.empty() && !readable.empty()) {
    const std::span shown = std::span{readable}.first(std::min(readable.size(), causes_told));
    add(fmt::format("still readable: {}{}", fmt::join(shown, ", "),
                    shown.size() < readable.size() ? ", and more" : ""));
  }
  return text;
}

// With the mark by which a spreadsheet knows UTF-8.
std::string AuditRow::csv_heading() {
  return "\ufefffile,state,cause,object,kind,format,size,data_bytes,checksummed_bytes,remedy\r\n";
}

std::string AuditRow::csv_line() const {
  const Remark first = reasons().empty() ? Remark{} : reasons()[0];
  return fmt::format("{},{},{},{},{},{},{},{},{},{}\r\n", cell(file, true), name_of(state()),
                     cell(cause()), cell(first.object), cell(first.kind), format, size, data_bytes,
                     checksummed_bytes, cell(command()));
}

}  // namespace scifuzz::repro
