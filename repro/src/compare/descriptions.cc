#include "compare/descriptions.h"

#include <algorithm>

#include "compare/comparator.h"
#include "io/error.h"
#include "io/text.h"

namespace scifuzz::repro {
namespace {

using State = Judgement::State;

// A serializer prints an optional reason that is not set as null, or as false.
bool says_unsupported(const Tree& part) {
  return part.contains("unsupported") && !part["unsupported"].is_null() &&
         part["unsupported"] != false;
}

bool has_the_form(const Tree& answer) {
  return (answer.contains("objects") && answer["objects"].is_object()) || says_unsupported(answer);
}

std::vector<Part> parts_of(Tree& objects) {
  std::vector<Part> parts;
  for (const auto& entry : objects.items()) {
    Tree& object = entry.value();
    const bool is_described = object.is_object() && !says_unsupported(object);
    parts.push_back({"object", entry.key(), {}, is_described ? Tree::object() : object});
    if (!is_described) continue;
    const auto add = [&](const std::string& kind, const std::string& name, Tree& value) {
      const bool is_a_list = value.is_array() && kind != "shape" && kind != "axes";
      parts.push_back({kind, entry.key(), name, std::move(value), is_a_list, {unlimited}});
    };
    Extents shape;
    for (const Tree& length : object.value("shape", Tree{}))
      shape.push_back(length.is_number_unsigned() ? length.get<std::uint64_t>() : 1);
    for (const std::string kind : {"shape", "axes", "values", "entries"}) {
      if (object.contains(kind)) add(kind, {}, object[kind]);
      if (parts.back().kind == "values") parts.back().shape = shape;
    }
    for (const std::string kind : {"dimensions", "attributes"}) {
      if (!object[kind].is_object()) continue;
      for (const auto& named : object[kind].items()) add(kind, named.key(), named.value());
    }
  }
  return parts;
}

Judgement unsupported(const Tree& part, const std::string& place) {
  const Tree& reason = part["unsupported"];
  const std::string text =
      reason.is_string() ? std::string(last_line(reason.get<std::string>())) : shown(reason);
  return {State::unsupported, "", place, place.empty() ? text : '(' + text + ')'};
}

Judgement judgement_of(const Mismatch& mismatch) {
  const auto& [how, part, expected, found, index] = mismatch;
  const std::string& kind = part.kind;
  const std::string place = (kind == "entries"      ? "entry"
                             : kind == "dimensions" ? part.owner + " dimension " + part.name
                             : kind == "attributes" ? part.owner + '@' + part.name
                                                    : part.owner) +
                            (index.empty() ? "" : '[' + index + ']');
  const auto wrong = [&](const std::string& what, const std::string& detail) {
    return Judgement{State::wrong, what, place, detail};
  };
  const bool are_values = kind == "values" || kind == "entries";
  if (kind == "shape" || kind == "axes")
    return wrong("wrong " + kind, fmt::format("has the {} {}, and should have {}", kind,
                                              shown(found), shown(expected)));
  if (how == Mismatch::extra)
    return are_values ? Judgement{} : wrong("something extra", "is not in the file");
  if (how == Mismatch::value && (part.is_a_list || kind == "object") && says_unsupported(found))
    return unsupported(found, place);
  if (kind == "object") return wrong("a missing object", "is missing");
  if (how == Mismatch::missing && !are_values) return wrong("missing " + kind, "is missing");
  if (how == Mismatch::length)
    return wrong(
        "a wrong number of values",
        fmt::format("has {}, and should have {}", counted(found.size(), "value"), expected.size()));
  if (part.is_a_list && how != Mismatch::element)
    return wrong("missing values", "has no list of values");
  return wrong("a wrong value",
               fmt::format("is {}, and should be {}", shown(found), shown(expected)));
}

Judgement judge_objects(Tree& wanted, Tree& given) {
  const std::vector<Part> expected = parts_of(wanted);
  const std::vector<Part> found = parts_of(given);
  Judgement first;
  std::vector<std::string> hidden;  // objects that are unsupported, with all that is in them
  const auto folder_of = [](const Part& part) {
    return part.owner + (part.owner == "/" ? "" : "/");
  };
  const auto is_hidden = [&](const Part& part) {
    const std::string path = folder_of(part);
    return std::any_of(hidden.begin(), hidden.end(),
                       [&](const std::string& start) { return path.starts_with(start); });
  };
  for (const Mismatch& mismatch : compare(expected, found)) {
    if (mismatch.how != Mismatch::extra && is_hidden(mismatch.part)) continue;
    const Judgement one = judgement_of(mismatch);
    if (one.state == State::wrong || first.state == State::right) first = one;
    if (one.state == State::wrong) break;
    if (mismatch.part.kind == "object") hidden.push_back(folder_of(mismatch.part));
  }
  first.has_values = std::any_of(found.begin(), found.end(), [&](const Part& part) {
    return (part.kind == "values" || part.kind == "entries") && part.is_a_list &&
           !part.value.empty() && wanted.contains(part.owner) && !is_hidden(part);
  });
  return first;
}

}  // namespace

std::uint64_t count_unsupported(std::string_view output) {
  if (!is_description(output)) return 0;
  Tree answer = parse_tree(output);
  if (says_unsupported(answer)) return unlimited;
  const std::vector<Part> parts = parts_of(answer["objects"]);
  return static_cast<std::uint64_t>(std::count_if(
      parts.begin(), parts.end(), [](const Part& part) { return says_unsupported(part.value); }));
}

bool is_description(std::string_view text) try {
  return has_the_form(parse_tree(text));
} catch (const std::runtime_error&) {
  return false;
}

Judgement judge_description(std::string_view expected, std::string_view answer) try {
  Tree wanted = std::move(parse_tree(expected).at("objects"));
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
  Judgement judgement =
      says_unsupported(found) ? unsupported(found, "") : judge_objects(wanted, found["objects"]);
  if (found["reader"].is_string()) judgement.reader = last_line(found["reader"].get<std::string>());
  return judgement;
} catch (const Tree::exception& error) {
  fail("{}", error.what());
}

}  // namespace scifuzz::repro
