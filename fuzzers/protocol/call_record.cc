#include "protocol/call_record.h"

#include <algorithm>
#include <array>
#include <sstream>

#include "base/text.h"

namespace scifuzz {
namespace {

std::vector<std::size_t> numbers_in(const std::string& text) {
  std::vector<std::size_t> numbers;
  std::istringstream words{text};
  for (std::size_t number = 0; words >> number;) numbers.push_back(number);
  return numbers;
}

}  // namespace

// Each field ends with a zero byte.
std::string encode(const Statement& statement) {
  const std::array<std::string, 7> fields{
      std::string(1, statement.kind), statement.text,    statement.name,
      statement.result_type,          statement.cleanup, joined(statement.needs, " "),
      joined(statement.reads, " ")};
  return joined(fields, {"\0", 1}) + '\0';
}

std::vector<Statement> decode_record(std::string_view record) {
  std::vector<Statement> statements;
  const auto are_earlier = [&](const std::vector<std::size_t>& places) {
    return std::ranges::all_of(places,
                               [&](std::size_t place) { return place < statements.size(); });
  };
  for (;;) {
    std::array<std::string, 7> fields;
    for (std::string& field : fields) {
      const std::size_t end = record.find('\0');
      if (end == std::string_view::npos) return statements;
      field = record.substr(0, end);
      record.remove_prefix(end + 1);
    }
    Statement statement{Statement::Kind{fields[0][0]},
                        fields[1],
                        fields[2],
                        fields[3],
                        fields[4],
                        numbers_in(fields[5]),
                        numbers_in(fields[6])};
    if (!are_earlier(statement.needs) || !are_earlier(statement.reads)) return statements;
    statements.push_back(std::move(statement));
  }
}

}  // namespace scifuzz
