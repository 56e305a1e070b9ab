#include "oracle/expectation.h"

#include <cmath>

#include "oracle/known_faults.h"
#include "oracle/numbers.h"
#include "runtime/wrong_value.h"

namespace scifuzz::values {
namespace {

using Kind = Expected::Kind;

std::string describe(const std::vector<std::string>& expected, const Answer& answer,
                     std::size_t index) {
  if (!answer.error.empty()) return answer.error;
  if (has_needless_range_error(expected, answer)) return "a range error, though every value fits";
  const std::string element = "element " + std::to_string(index) + " is " + answer.texts.at(index);
  if (expected[index] == "!") return element + ", though its value does not fit: no range error";
  constexpr std::size_t shown = 48;
  const auto some = [&](std::span<const std::string> texts) {
    return joined(texts.first(std::min(texts.size(), shown)), " ") +
           (texts.size() > shown ? " ..." : "");
  };
  return element + ", and should be " + expected[index] + "\nexpected: " + some(expected) +
         "\nread:     " + some(answer.texts);
}

std::string text_of_tolerance(const Expected& expected) {
  return text_of(Element::float64, std::bit_cast<Value>(expected.tolerance));
}

// False for a text that is not "value~tolerance".
bool is_near(const std::string& expected, const std::string& answer) {
  char* end = nullptr;
  const long double value = std::strtold(expected.c_str(), &end);
  return *end == '~' &&
         std::abs(std::strtold(answer.c_str(), nullptr) - value) <= std::strtold(end + 1, nullptr);
}

void transcribe_verdict(const std::string& condition) {
  transcribe("int wrong = " + condition + ';');
  transcribe(R"(puts(wrong ? "wrong" : "right");)");
  transcribe("return wrong;");
}

void transcribe_test(Element type, const Expected& expected, std::size_t index) {
  const std::string c_type{traits(type).c_type};
  const std::string at = std::to_string(index);
  transcribe(c_type + "* element = &got[" + at + "];");
  transcribe("size_t size = sizeof *element;");
  transcribe(c_type + " unwritten;");
  transcribe("memset(&unwritten, 0xa5, size);");
  if (expected.kind == Kind::untouched) {
    return transcribe_verdict("memcmp(element, &unwritten, size) != 0");
  }
  transcribe(c_type + " expected = " + literal(type, expected.value) + ';');
  if (is_number(type)) {
    transcribe("printf(\"element " + at + R"( is %.21Lg, and should be %.21Lg\n",)" +
               "\n    (long double)*element, (long double)expected);");
  }
  if (expected.kind == Kind::near)
    return transcribe_verdict("!(fabs(*element - expected) <= " + text_of_tolerance(expected) +
                              ')');
  const std::string differs{c_difference(type)};
  transcribe_verdict(holds_pointers(type) ? "!memcmp(element, &unwritten, size) ||\n    " + differs
                                          : "(" + differs + ") != 0");
}

}  // namespace

Expected converted(const Expected& stored, Element from, Element to) {
  if (from != to && stored.kind == Kind::near) return {Kind::anything};
  if (from == to || stored.kind != Kind::value) return stored;
  const Conversion conversion = convert(number_of(from, stored.value), to);
  switch (conversion.fit) {
    case Conversion::Fit::exact: return Expected::exactly(conversion.value);
    case Conversion::Fit::rounded: return {Kind::anything};
    default: return {Kind::range_error};
  }
}

std::vector<std::string> Expectation::texts() const {
  std::vector<std::string> all;
  for (const Expected& element : elements) {
    const Kind kind = element.kind;
    if (kind == Kind::value) {
      all.push_back(text_of(type, element.value));
    } else if (kind == Kind::near) {
      all.push_back(text_of(type, element.value) + '~' + text_of_tolerance(element));
    } else {
      all.push_back(kind == Kind::untouched ? unwritten_text(type)
                                            : std::string(kind == Kind::anything ? "?" : "!"));
    }
  }
  return all;
}

bool has_needless_range_error(const std::vector<std::string>& expected, const Answer& answer) {
  return answer.range_error && answer.texts == expected;
}

std::optional<std::size_t> first_difference(const std::vector<std::string>& expected,
                                            const Answer& answer) {
  if (!answer.error.empty()) return 0;
  for (std::size_t index = 0; index < expected.size(); ++index) {
    const std::string& text = expected[index];
    const bool agrees = text == "!" ? answer.range_error
                                    : text == "?" || text == answer.texts[index] ||
                                          is_near(text, answer.texts[index]);
    if (!agrees) return index;
  }
  if (has_needless_range_error(expected, answer)) return 0;
  return {};
}

void report_difference(const std::string& signature, const std::string& read,
                       const Expectation& expectation, const Answer& answer, Witness witness) {
  const std::vector<std::string> texts = expectation.texts();
  const std::size_t index = first_difference(texts, answer).value_or(0);
  if (!answer.error.empty() || has_needless_range_error(texts, answer)) {
    transcribe_verdict("status < 0");
  } else if (expectation.elements[index].kind == Kind::range_error) {
    transcribe_verdict("status == 0");
  } else {
    transcribe_test(expectation.type, expectation.elements[index], index);
  }
  witness.notes["read"] = read;
  witness.notes["type"] = traits(expectation.type).name;
  witness.notes["expected"] = joined(texts, "\n");
  report_wrong_value(signature, read + '\n' + describe(texts, answer, index), std::move(witness));
}

void judge_witness(const Witness& witness, const Answer& answer) {
  if (is_withdrawn(witness.text("signature"))) return;
  const std::vector<std::string> expected = witness.lines("expected");
  if (answer.error.empty() && answer.texts.size() != expected.size()) {
    throw std::runtime_error("the witness expects another number of values than its read gives");
  }
  if (const auto index = first_difference(expected, answer)) {
    report_wrong_value(witness.text("signature"),
                       witness.text("read") + '\n' + describe(expected, answer, *index));
  }
}

void fail_write(WriteFault fault, const std::string& c_condition) {
  transcribe_verdict(c_condition);
  throw std::move(fault);
}

}  // namespace scifuzz::values
