#include "record/prototype.h"

namespace scifuzz::record {
namespace {

std::string plain(std::string_view words) {
  std::string text;
  for (std::size_t end = 0; !words.empty(); words.remove_prefix(std::min(end + 1, words.size()))) {
    end = std::min(words.find(' '), words.size());
    const std::string_view word = words.substr(0, end);
    if (word.empty() || word == "const" || word == "restrict" || word == "extern") continue;
    text.append(text.empty() ? "" : " ").append(word);
  }
  return text;
}

Parameter parameter_of(std::string_view text) {
  const std::size_t bracket = text.find('[');
  const std::string words = plain(text.substr(0, bracket));
  const bool is_an_array = bracket != std::string_view::npos;
  const std::size_t star = is_an_array ? std::string::npos : words.rfind('*');
  const std::size_t last = words.find_last_of(" *");
  if (last == std::string::npos) return {is_an_array ? words : ""};
  Parameter parameter{star != std::string::npos ? plain(words.substr(0, star))
                      : is_an_array             ? plain(words.substr(0, last + 1))
                                                : ""};
  if (std::string name = plain(words.substr(last + 1)); !name.empty()) parameter.name = name;
  return parameter;
}

}  // namespace

Prototype::Prototype(std::string_view text) {
  const std::size_t open = text.find('(');
  const std::size_t start_of_name = text.find_last_of(" *", open) + 1;
  name = text.substr(start_of_name, open - start_of_name);
  result_type = plain(text.substr(0, start_of_name));
  int depth = 0;
  for (std::size_t start = open + 1, index = start; index < text.size() && depth >= 0; ++index) {
    if (text[index] == '(') ++depth;
    if (text[index] == ')') --depth;
    if (depth < 0 || (depth == 0 && text[index] == ',')) {
      parameters.push_back(parameter_of(text.substr(start, index - start)));
      start = index + 1;
    }
  }
}

}  // namespace scifuzz::record
