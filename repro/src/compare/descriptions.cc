#include "compare/descriptions.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <optional>

#include "compare/values.h"
#include "io/error.h"
#include "io/text.h"

namespace scifuzz::repro {
namespace {

using State = Judgement::State;

const Tree& member(const Tree& object, const std::string& key) {
  static const Tree absent = Tree::value_t::discarded;
  return object.contains(key) ? object[key] : absent;
}

// A serializer prints an optional reason that is not set as null, or as false.
bool says_unsupported(const Tree& part) {
  const Tree& reason = member(part, "unsupported");
  return !reason.is_discarded() && !reason.is_null() && reason != false;
}

std::string index_text(std::size_t index, const Tree& shape) {
  if (!shape.is_array()) return fmt::format("[{}]", index);
  std::vector<std::size_t> position(shape.size());
  for (std::size_t axis = shape.size(); axis-- > 0;) {
    const std::size_t length =
        shape[axis].is_number_unsigned() ? shape[axis].get<std::size_t>() : 1;
    position[axis] = index % std::max<std::size_t>(length, 1);
    index /= std::max<std::size_t>(length, 1);
  }
  return position.empty() ? "" : fmt::format("[{}]", fmt::join(position, ","));
}

class Comparison {
 public:
  Judgement run(const Tree& expected, const Tree& answer) && {
    if (!is_unsupported(answer, "")) objects(expected, answer["objects"]);
    result_.has_values = has_values_;
    return std::move(result_);
  }

 private:
  void differs(const std::string& kind, const std::string& place, const std::string& detail) {
    if (result_.state != State::wrong) result_ = {State::wrong, kind, place, detail};
  }

  bool is_unsupported(const Tree& part, const std::string& place) {
    if (!says_unsupported(part)) return false;
    const Tree& reason = part["unsupported"];
    if (result_.state == State::right) {
      const std::string text =
          reason.is_string() ? std::string(last_line(reason.get<std::string>())) : shown(reason);
      result_ = {State::unsupported, "", place, place.empty() ? text : '(' + text + ')'};
    }
    return true;
  }

  void no_others(const Tree& expected, const Tree& found, const std::string& prefix) {
    if (!found.is_object()) return;
    for (const auto& item : found.items()) {
      if (!expected.contains(item.key()))
        differs("something extra", prefix + item.key(), "is not in the file");
    }
  }

  void objects(const Tree& expected, const Tree& found) {
    std::vector<std::string> hidden;  // the beginnings of the paths within unsupported groups
    for (const auto& item : expected.items()) {
      const std::string& path = item.key();
      if (std::any_of(hidden.begin(), hidden.end(),
                      [&](const std::string& start) { return path.starts_with(start); }))
        continue;
      if (!member(found, path).is_object()) {
        differs("a missing object", path, "is missing");
      } else if (is_unsupported(found[path], path)) {
        hidden.push_back(path == "/" ? path : path + '/');
      } else {
        object(item.value(), found[path], path);
      }
    }
    no_others(expected, found, "");
  }

  void object(const Tree& expected, const Tree& found, const std::string& path) {
    for (const std::string key : {"shape", "axes"}) {
      const Tree& wanted = member(expected, key);
      const Tree& given = member(found, key);
      if ((wanted.is_discarded() && given.is_discarded()) || is_same_value(wanted, given)) continue;
      differs("wrong " + key, path,
              fmt::format("has the {} {}, and should have {}", key, shown(given), shown(wanted)));
    }
    if (expected.contains("values"))
      list(expected["values"], member(found, "values"), path, member(expected, "shape"));
    if (expected.contains("entries"))
      list(expected["entries"], member(found, "entries"), "entry", {});
    for (const char* key : {"values", "entries"})
      has_values_ = has_values_ || (member(found, key).is_array() && !found[key].empty());
    named(expected, found, "dimensions", path + " dimension ");
    named(expected, found, "attributes", path + '@');
  }

  void named(const Tree& expected, const Tree& found, const std::string& key,
             const std::string& prefix) {
    const Tree wanted = expected.value(key, Tree::object());
    const Tree& given = member(found, key);
    for (const auto& item : wanted.items()) {
      const std::string place = prefix + item.key();
      const Tree& twin = member(given, item.key());
      if (twin.is_discarded()) {
        differs("missing " + key, place, "is missing");
      } else if (item.value().is_array()) {
        list(item.value(), twin, place, {});
      } else {
        value(item.value(), twin, place);
      }
    }
    no_others(wanted, given, prefix);
  }

  void list(const Tree& expected, const Tree& found, const std::string& place, const Tree& shape) {
    if (is_unsupported(found, place)) return;
    if (!found.is_array()) return differs("missing values", place, "has no list of values");
    const std::size_t shared = std::min(expected.size(), found.size());
    for (std::size_t index = 0; index < shared; ++index) {
      if (!is_same_value(expected[index], found[index]))
        return value(expected[index], found[index], place + index_text(index, shape));
    }
    if (expected.size() == found.size()) return;
    differs(
        "a wrong number of values", place,
        fmt::format("has {}, and should have {}", counted(found.size(), "value"), expected.size()));
  }

  void value(const Tree& expected, const Tree& found, const std::string& place) {
    if (is_same_value(expected, found)) return;
    differs("a wrong value", place,
            fmt::format("is {}, and should be {}", shown(found), shown(expected)));
  }

  Judgement result_;
  bool has_values_ = false;
};

bool has_the_form(const Tree& answer) {
  return member(answer, "objects").is_object() || says_unsupported(answer);
}

}  // namespace

bool is_description(std::string_view text) try {
  return has_the_form(parse_tree(text));
} catch (const std::runtime_error&) {
  return false;
}

Judgement judge_description(std::string_view expected, std::string_view answer) try {
  const Tree wanted = parse_tree(expected).at("objects");
  if (!wanted.is_object() || wanted.empty()) fail("it expects no object");
  const auto no_answer = [](const std::string& why) {
    return Judgement{State::wrong, "no answer", "", why};
  };
  if (trim(answer).empty()) return no_answer("the reader printed nothing");
  Tree found;
  try {
    found = parse_tree(answer);
  } catch (const std::runtime_error& error) {
    return no_answer(fmt::format("the reader's output {}", error.what()));
  }
  if (!has_the_form(found))
    return no_answer(R"(the reader's output has neither "objects" nor "unsupported")");
  Judgement judgement = Comparison{}.run(wanted, found);
  if (member(found, "reader").is_string())
    judgement.reader = last_line(found["reader"].get<std::string>());
  return judgement;
} catch (const Tree::exception& error) {
  fail("{}", error.what());
}

}  // namespace scifuzz::repro
