#include "conform/scoreboard.h"

#include <fmt/format.h>

#include "io/json.h"
#include "io/text.h"
#include "report/junit.h"
#include "report/markup.h"
#include "report/page.h"
#include "report/table.h"

namespace scifuzz::repro {
namespace {

constexpr std::string_view style = R"css(
th, td { border-top: 1px solid #8884 }
thead th { position: sticky; top: 0; background: Canvas }
small { display: block; font-weight: normal; opacity: .8 }
.right { background: #2a24 } .unsupported { background: #8882 } .wrong, .accepted { background: #e226 }
.refused, .crash, .timeout { background: #e905 }
)css";

std::string remark(const Scoreboard::Line& line, const Score& score) {
  return score.detail + (score.detail.empty() || line.surprise.empty() ? "" : "; ") + line.surprise;
}

}  // namespace

std::string Scoreboard::totals(std::size_t reader) const {
  std::map<Mark, std::size_t> counts;
  for (const Line& line : lines) ++counts[line.scores[reader].mark];
  Arguments parts;
  for (const auto& [mark, count] : counts)
    parts.push_back(fmt::format("{} {}", count, name_of(mark)));
  return joined(parts, ", ");
}

std::string Scoreboard::table() const {
  std::vector<Row> rows{{"feature"}};
  rows[0].insert(rows[0].end(), readers.begin(), readers.end());
  std::vector<Row> notes;
  for (const Line& line : lines) {
    Row& row = rows.emplace_back(Row{line.feature});
    for (std::size_t reader = 0; reader < readers.size(); ++reader) {
      const Score& score = line.scores[reader];
      row.emplace_back(name_of(score.mark));
      if (readers.size() == 1 && !remark(line, score).empty()) row.push_back(remark(line, score));
      if (readers.size() > 1 && score.is_a_failure())
        notes.push_back({readers[reader], line.feature, score.detail});
    }
  }
  std::string text = format_table(rows) + '\n' + (notes.empty() ? "" : format_table(notes) + '\n');
  for (std::size_t reader = 0; reader < readers.size(); ++reader)
    text += fmt::format("{}: {}\n", printable(readers[reader]), totals(reader));
  return text;
}

std::string Scoreboard::json_lines() const {
  std::string text;
  for (const Line& line : lines) {
    for (std::size_t reader = 0; reader < readers.size(); ++reader) {
      const Score& score = line.scores[reader];
      Json row{
          {"file", line.file},         {"feature", line.feature}, {"state", name_of(score.mark)},
          {"reader", readers[reader]}, {"place", score.place},    {"detail", score.detail}};
      if (has_expected_failures) row["as_expected"] = line.surprise.empty();
      text += json_line_of(row);
    }
  }
  return text;
}

std::string Scoreboard::junit_xml() const {
  using enum TestResult::Kind;
  std::vector<TestResult> results;
  for (std::size_t reader = 0; reader < readers.size(); ++reader) {
    for (const Line& line : lines) {
      const Score& score = line.scores[reader];
      results.push_back({format + ": " + readers[reader], line.feature,
                         fails(line, score) ? failed
                         : score.passes()   ? passed
                                            : skipped,
                         fmt::format("{}: {}", name_of(score.mark), remark(line, score)),
                         score.duration});
    }
  }
  return junit(results);
}

std::string Scoreboard::html() const {
  std::string page =
      fmt::format("<h1>Readers of {}</h1>\n<table><thead><tr><th>Feature</th>", html_text(format));
  for (std::size_t reader = 0; reader < readers.size(); ++reader)
    page += fmt::format("<th>{}<small>{}</small></th>", html_text(readers[reader]), totals(reader));
  page += "</tr></thead>\n";
  for (const Line& line : lines) {
    page += fmt::format(R"(<tr><th scope="row">{}<small>{}</small></th>)", html_text(line.feature),
                        html_text(line.about));
    for (const Score& score : line.scores)
      page += fmt::format(R"(<td class="{}">{}<small>{}</small></td>)",
                          name_of(score.passes() ? Mark::right : score.mark), name_of(score.mark),
                          html_text(remark(line, score)));
    page += "</tr>\n";
  }
  return html_page("conformance", style, page + "</table>\n");
}

}  // namespace scifuzz::repro
