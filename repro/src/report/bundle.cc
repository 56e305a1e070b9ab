#include "report/bundle.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "findings/known_faults.h"
#include "io/error.h"
#include "io/text.h"
#include "report/bug_table.h"
#include "report/markdown.h"
#include "report/own_paths.h"

namespace scifuzz::repro {
namespace {

constexpr std::string_view title_start = "# Private report of bugs in ";

constexpr std::string_view introduction = R"(
A tool wrote this: scifuzz, a fuzzer for readers of scientific files. It has replayed each fault, and
has compiled each program and seen it fail. A *cause* and the place of its check are the tool's inference.
Some of these bugs may not be public, so please keep this folder private until they are mended.
)";

constexpr std::string_view contents = R"(
Each bug has a folder, the most urgent first. Its `README.md` gives the rule of the format that the file
breaks, the versions, and the lines that decode the field and that fail.

| In a bug's folder | Is |
|---|---|
| `original`, `minimized` | the full file, and the minimal one |
| `explained`, `mended` | a file that has little wrong with it but the cause; the same without the cause |
| `show.c` | a C program that shows the fault |

`tests/` has a regression test for each, laid out as in the library's tree. `tests/registration.txt` has the
lines that register them all.
)";

bool is_a_bundle(const fs::path& folder) {
  const fs::path index = folder / "README.md";
  return !fs::is_symlink(folder) && fs::is_regular_file(index) &&
         read_text(index).starts_with(title_start);
}

// Text from a file stays text.
std::string cell(std::string_view text) {
  std::string escaped;
  for (const char letter : printable(text)) {
    if (contains("\\`*[]<>|&!~", {&letter, 1})) escaped += '\\';
    escaped += letter;
  }
  return escaped;
}

std::string row_of(const Bug& bug, const std::string& name) {
  const BugCells cells{bug, true};
  const std::optional<std::string> version = owners_version(bug.lead());
  const std::string found = version ? "found in " + *version : "";
  return fmt::format(
      "| {} | {} | {} | {} | {} |\n", name, cell(cells.fault), cell(cells.cause), cell(cells.check),
      cell(found + (found.empty() || cells.known.empty() ? "" : ", ") + cells.known));
}

void write_bug(const BundledBug& bundled, const fs::path& bundle, const fs::path& campaign) {
  const Finding& lead = bundled.bug.lead();
  const OwnPaths paths{lead, *bundled.build, campaign};
  const fs::path folder = bundle / bundled.bug.id;
  fs::create_directories(folder);
  for (const char* name : {"original", "minimized", "explained", "mended"}) {
    if (fs::exists(lead.folder / name)) write_file(folder / name, read_file(lead.folder / name));
  }
  if (lead.evidence && lead.evidence->program)
    write_file(folder / "show.c", lead.evidence->program->source);

  std::string report = markdown_report(lead, read_file(lead.folder / "minimized"));
  report +=
      "## The test\n\n" + (bundled.test ? fmt::format("`../tests/{}` fails with this bug.\n",
                                                      bundled.test->source_path.string())
                                        : "There is none: " + cell(bundled.why_no_test) + ".\n");
  if (bundled.bug.findings.size() > 1) report += "\n## Other faults with this cause\n\n";
  for (const Finding& other : std::span{bundled.bug.findings}.subspan(1)) {
    report += fmt::format("- `others/{}`: {}\n", other.id, cell(other.result.signature));
    fs::create_directories(folder / "others");
    write_file(folder / "others" / other.id, read_file(other.folder / "minimized"));
  }
  write_file(folder / "README.md", paths.hidden_in(report));

  if (!bundled.test) return;
  const auto write_within_tests = [&](const fs::path& path, Bytes content) {
    fs::create_directories((bundle / "tests" / path).parent_path());
    write_file(bundle / "tests" / path, content);
  };
  write_within_tests(bundled.test->source_path, as_bytes(bundled.test->source));
  if (!bundled.test->data_path.empty())
    write_within_tests(bundled.test->data_path, bundled.test_file);
}

}  // namespace

Bundle::Bundle(std::string owner, fs::path folder, bool force)
    : owner_(std::move(owner)), folder_(std::move(folder)) {
  if (!fs::exists(fs::symlink_status(folder_))) return;
  if (!is_a_bundle(folder_))
    fail("{} exists, and is no bundle; name another folder", folder_.string());
  if (!force) fail("{} exists; --force replaces all that is in it", folder_.string());
}

void Bundle::add(Bug bug) {
  if (bug.state == "new" && bug.published.empty() && !is_known_fault(bug.lead())) {
    reported_.push_back({std::move(bug)});
  } else {
    listed_.push_back(std::move(bug));
  }
}

std::string Bundle::index() const {
  const std::string head = "| Bug | Fault | Cause | Check in | Known |\n|---|---|---|---|---|\n";
  std::string text = fmt::format("{}{}\n{}\n## {}\n", title_start, cell(owner_), introduction,
                                 counted(reported_.size(), "bug"));
  if (!reported_.empty()) text += '\n' + head;
  for (const BundledBug& one : reported_)
    text += row_of(one.bug, fmt::format("[{0}]({0}/README.md)", cell(one.bug.id)));
  if (!reported_.empty()) text += contents;
  if (listed_.empty()) return text;
  text +=
      "\n## Only listed\n\nThese have been dealt with, or look like a published bug. "
      "Such a match can be wrong.\n\n" +
      head;
  for (const Bug& bug : listed_) text += row_of(bug, cell(bug.id));
  return text;
}

fs::path Bundle::write(const fs::path& campaign) const {
  fs::create_directories(folder_.parent_path());
  const ScratchFolder staged{folder_.parent_path()};
  fs::permissions(staged.path(), fs::perms::owner_all);
  Arguments registrations;
  for (const BundledBug& bundled : reported_) {
    write_bug(bundled, staged.path(), campaign);
    if (bundled.test) registrations.push_back(bundled.test->registration);
  }
  if (!registrations.empty())
    write_file(staged / "tests/registration.txt", merge_registrations(registrations));
  write_file(staged / "README.md", index());
  if (is_a_bundle(folder_)) fs::remove_all(folder_);
  if (!staged.publish(folder_)) fail("{} exists", folder_.string());
  return folder_ / "README.md";
}

std::string merge_registrations(const Arguments& texts) {
  std::vector<std::pair<std::string, std::string>> sections;
  for (const std::string& text : texts) {
    auto section = sections.end();
    for (const std::string_view line : split_lines(text)) {
      if (line.empty()) continue;
      if (line.starts_with(' ') && section != sections.end()) {
        section->second.append(line) += '\n';
        continue;
      }
      section = std::find_if(sections.begin(), sections.end(),
                             [&](const auto& one) { return one.first == line; });
      if (section == sections.end()) section = sections.emplace(sections.end(), line, "");
    }
  }
  Arguments parts;
  for (const auto& [heading, lines] : sections)
    parts.push_back(fmt::format("{}\n{}{}", heading, lines.empty() ? "" : "\n", lines));
  return joined(parts, "\n");
}

}  // namespace scifuzz::repro
