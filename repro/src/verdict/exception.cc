#include "verdict/exception.h"

#include <utility>

#include "io/text.h"

namespace scifuzz::repro {
namespace {

using Text = std::string_view;
using Lines = std::vector<Text>;

Text before(Text text, Text ends) { return text.substr(0, text.find_first_of(ends)); }

Text after(Text text, Text start) {
  const std::size_t at = text.find(start);
  return at == Text::npos ? Text{} : text.substr(at + start.size());
}

// Without blanks, which a signature gives a meaning.
std::string word(Text text) { return replace_all(printable(text.substr(0, 200)), " ", "_"); }

std::string place_at(Text path, Text line) {
  return word(path.substr(path.rfind('/') + 1)) + ':' +
         word(line.substr(0, line.find_first_not_of("0123456789")));
}

// Of "src/main.rs:10:5" or "Main.java:10".
std::string place_in(Text location) {
  location.remove_prefix(location.rfind('/') + 1);
  return place_at(before(location, ":"), after(location, ":"));
}

bool is_a_type(Text name) {
  constexpr Text letters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_.$";
  return !name.empty() && name.find_first_not_of(letters) == Text::npos;
}

std::optional<Exception> of_python(const Lines& lines) {
  std::optional<Exception> last;
  std::string place;
  for (const Text line : lines) {
    if (line.starts_with("  File \"")) {
      place = place_at(before(after(line, "\""), "\""), after(line, "\", line "));
    } else if (!place.empty() && is_a_type(before(line, ":"))) {
      last = {word(before(line, ":")), std::exchange(place, {})};
    }
  }
  return last;
}

std::optional<Exception> of_rust(const Lines& lines) {
  for (const Text line : lines) {
    if (line.starts_with("thread '") && contains(line, " panicked at "))
      return Exception{"panic", place_in(after(line, " panicked at "))};
  }
  return {};
}

std::optional<Exception> of_node_or_java(const Lines& lines) {
  Text type;
  for (Text line : lines) {
    if (line.starts_with("    at ") || line.starts_with("\tat ")) {
      const bool is_the_runtimes = contains(line, "node:") || contains(line, "at java.base/");
      const Text location = line.substr(line.rfind('(') + 1);
      if (!type.empty() && !is_the_runtimes && contains(location, ":"))
        return Exception{word(type), place_in(location)};
      continue;
    }
    if (line.starts_with("Exception in thread \"")) line = after(line, "\" ");
    const Text name = trim(before(line, ":["));
    if (is_a_type(name) && line.starts_with(name) &&
        (contains(name, "Error") || contains(name, "Exception")))
      type = name;
  }
  return {};
}

}  // namespace

std::optional<Exception> find_exception(std::string_view errors) {
  const Lines lines = split_lines(errors);
  for (const auto language : {of_python, of_rust, of_node_or_java}) {
    if (std::optional<Exception> found = language(lines)) return found;
  }
  return {};
}

}  // namespace scifuzz::repro
