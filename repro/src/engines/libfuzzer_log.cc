#include "engines/libfuzzer_log.h"

#include <algorithm>
#include <charconv>
#include <utility>

#include "io/text.h"
#include "protocol/events.h"

namespace scifuzz::repro {
namespace {

constexpr std::size_t max_log_size = 256 * kibibyte;

std::string_view text_after(std::string_view line, std::string_view label) {
  const std::size_t at = line.find(label);
  return at == std::string_view::npos ? "" : line.substr(at + label.size());
}

void raise_to_number_in(std::string_view text, std::uint64_t& most) {
  std::uint64_t number = 0;
  std::from_chars(text.data(), text.data() + text.size(), number);
  most = std::max(most, number);
}

}  // namespace

void LibFuzzerLog::take(std::string_view text) {
  for (std::size_t end = 0; (end = text.find('\n')) != std::string_view::npos;) {
    take_line(std::exchange(partial_line_, {}) += text.substr(0, end));
    text.remove_prefix(end + 1);
  }
  if (partial_line_.size() < max_log_size) partial_line_ += text;
}

void LibFuzzerLog::take_line(std::string_view line) {
  const bool is_progress = line.starts_with('#') && contains(line, " cov: ");
  raise_to_number_in(text_after(line, is_progress ? "#" : "number_of_executed_units: "),
                     executions);
  if (line.starts_with('#') && contains(line, "INITED")) {
    has_read_the_corpus = true;
    corpus_executions = executions;
  }
  if (is_progress) {
    raise_to_number_in(text_after(line, " cov: "), edges);
    recent.clear();
    is_reporting = false;
  } else if (const auto event = parse_event(line);
             (event && event->kind == Event::saved) || contains(line, "'; Test unit written to ")) {
    is_reporting = false;
    on_saved_(fs::path(line.substr(line.rfind(' ') + 1)).filename(), std::exchange(recent, {}));
  } else {
    if (recent.size() > max_log_size) recent.erase(0, max_log_size / 2);
    (recent += line) += '\n';
    is_reporting = is_reporting || contains(line, "=ERROR: ") || contains(line, "= ERROR: ") ||
                   contains(line, "runtime error: ") || contains(line, "DEADLYSIGNAL");
  }
}

}  // namespace scifuzz::repro
