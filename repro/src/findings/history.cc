#include "findings/history.h"

#include <algorithm>
#include <ctime>
#include <random>

#include "findings/layout.h"
#include "io/json.h"
#include "io/text.h"

namespace scifuzz::repro {
namespace {

constexpr int format_version = 1;

// A damaged line costs only itself.
void add_points(const fs::path& file, std::vector<HistoryPoint>& points) {
  if (file.extension() != ".jsonl") fail("it is no part of a campaign");
  std::string text = read_text(file);
  text.erase(text.rfind('\n') + 1);  // A kill can leave the last line unfinished.
  for (const std::string_view line : split_lines(text)) {
    if (trim(line).empty()) continue;
    try {
      points.push_back(parse_stored(line, file, format_version, [](const Json& stored) {
        return HistoryPoint{stored.at("run_started"), stored.at("time"), stored.at("target"),
                            stored.at("executions"), stored.at("edges")};
      }));
    } catch (const std::runtime_error& error) {
      leave_out(file, std::string("only the lines that cannot be read: ") + error.what());
    }
  }
}

}  // namespace

HistoryWriter::HistoryWriter(const fs::path& folder)
    : started_(std::time(nullptr)),
      file_(folder / fmt::format("{}-{:08x}.jsonl", started_, std::random_device{}())) {
  fs::create_directories(folder);
}

void HistoryWriter::append(const std::string& target, std::uint64_t executions,
                           std::uint64_t edges) const {
  append_line(file_, to_text({{"format_version", format_version},
                              {"run_started", started_},
                              {"time", std::time(nullptr)},
                              {"target", target},
                              {"executions", executions},
                              {"edges", edges}}));
}

std::vector<HistoryPoint> read_history(const fs::path& folder) {
  std::vector<HistoryPoint> points;
  for (const fs::path& file : list_folder(folder)) {
    try {
      add_points(file, points);
    } catch (const std::runtime_error& error) {
      leave_out(file, error.what());
    }
  }
  std::stable_sort(points.begin(), points.end(),
                   [](const HistoryPoint& a, const HistoryPoint& b) { return a.time < b.time; });
  return points;
}

}  // namespace scifuzz::repro
