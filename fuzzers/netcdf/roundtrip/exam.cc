#include "netcdf/roundtrip/exam.h"

#include <algorithm>

#include "netcdf/roundtrip/causes.h"
#include "netcdf/roundtrip/diagnosis.h"
#include "netcdf/roundtrip/rules.h"
#include "oracle/shrink.h"
#include "runtime/wrong_value.h"

namespace scifuzz::netcdf::roundtrip {
namespace {

using values::Expectation;
using Topic = Question::Topic;

constexpr unsigned reads_of_a_variable = 6;

Expectation name_expected(const std::string& name) {
  Expectation expectation{Element::character, {}};
  for (const std::uint8_t byte : as_bytes({name.c_str(), name.size() + 1})) {
    expectation.elements.push_back(Expected::exactly(byte));
  }
  expectation.elements.resize(NC_MAX_NAME + 1);
  return expectation;
}

Expectation numbers_expected(Element type, const std::vector<std::uint64_t>& numbers) {
  Expectation expectation{type, {}};
  for (const std::uint64_t number : numbers)
    expectation.elements.push_back(Expected::exactly(number));
  return expectation;
}

class Exam {
 public:
  Exam(const Model& model, const ScratchFile& file, Bytes recipe, bool from_memory)
      : model_(model), file_(file), recipe_(recipe), from_memory_(from_memory), respondent_(file) {}

  std::uint64_t run() {
    // Values cannot be judged, or even read safely, in a file whose structure is wrong.
    for (const Group& group : model_.groups) {
      if (!examine_group(group)) return agreed_;
    }
    for (const Variable& variable : model_.variables) {
      if (!examine_definition(variable)) return agreed_;
    }
    for (const Dimension& dimension : model_.dimensions) {
      if (!expect({Topic::dimension_length, dimension.group->path(), dimension.name},
                  numbers_expected(Element::uint64, {dimension.length}), dimension.name)) {
        return agreed_;
      }
    }
    for (const Variable& variable : model_.variables) examine_values(variable);
    return agreed_;
  }

 private:
  values::Answer ask(Question question, const Expectation& expectation) {
    question.type = expectation.type;
    question.count = expectation.elements.size();
    question.converts_unwritten_values =
        question.request.as &&
        std::any_of(expectation.elements.begin(), expectation.elements.end(),
                    [](const Expected& one) { return one.kind == Expected::Kind::anything; });
    return respondent_.ask(question);
  }

  std::optional<std::size_t> first_wrong(const Question& question, const Expectation& expectation) {
    return values::first_difference(expectation.texts(), ask(question, expectation));
  }

  // Asks once more, of a file that is opened afresh, as the witness and the C program will.
  void report(const std::string& diagnosis, Question question, const Expectation& expectation) {
    const std::string signature = values::attributed(diagnosis);
    if (!is_wanted(signature)) return;
    question.type = expectation.type;
    question.count = expectation.elements.size();
    const values::Answer answer = Respondent{file_}.ask(question);
    if (!values::first_difference(expectation.texts(), answer)) {
      throw values::WriteFault{model_.family() + "a read is wrong only after other reads",
                               question.describe()};
    }
    Witness witness = question.to_witness(file_.content());
    witness.set_recipe(recipe_);
    values::report_difference(signature, question.describe(), expectation, answer,
                              std::move(witness));
  }

  bool expect(const Question& question, const Expectation& expectation, const std::string& name) {
    if (!first_wrong(question, expectation)) return ++agreed_ != 0;
    const bool fails = !ask(question, expectation).error.empty();
    report(diagnose_structure(model_, question.topic, name, fails), question, expectation);
    return false;
  }

  bool examine_group(const Group& group) {
    const auto count_in = [&](const auto& items, auto member) {
      return static_cast<std::uint64_t>(std::count_if(
          items.begin(), items.end(), [&](const auto& item) { return item.*member == &group; }));
    };
    const std::string path = group.path();
    return (group.parent == nullptr ||
            expect({Topic::group_name, path}, name_expected(group.name), group.name)) &&
           expect({Topic::group_counts, path},
                  numbers_expected(Element::int32, {count_in(model_.dimensions, &Dimension::group),
                                                    count_in(model_.variables, &Variable::group),
                                                    count_in(model_.groups, &Group::parent)}),
                  group.name) &&
           examine_attributes({.group = path}, group.attributes);
  }

  bool examine_definition(const Variable& variable) {
    Question question{Topic::variable_name, variable.group->path(), variable.name};
    if (!expect(question, name_expected(variable.name), variable.name)) return false;

    question.topic = Topic::variable_type;
    Expectation type = numbers_expected(Element::int32, {variable.dimensions.size()});
    // The ids of user types are the library's to choose.
    type.elements.push_back(
        variable.type > Element::string
            ? Expected{}
            : Expected::exactly(static_cast<values::Value>(atomic_type(variable.type).value)));
    if (!expect(question, type, variable.name)) return false;

    question.topic = Topic::axis_name;
    for (std::size_t axis = 0; axis < variable.dimensions.size(); ++axis) {
      const std::string& name = variable.dimensions[axis]->name;
      question.request.start = {axis};
      if (!expect(question, name_expected(name), name)) return false;
    }
    return examine_attributes({.group = question.group, .owner = question.owner},
                              variable.attributes);
  }

  bool examine_attributes(Question question, const std::vector<Attribute>& attributes) {
    for (const Attribute& attribute : attributes) {
      question.attribute = attribute.name;
      const auto has = [&](Topic topic, const Expectation& expectation) {
        question.topic = topic;
        return expect(question, expectation, attribute.name);
      };
      if (!has(Topic::attribute_name, name_expected(attribute.name)) ||
          !has(Topic::attribute_length,
               numbers_expected(Element::uint64, {attribute.values.size()}))) {
        return false;
      }
      if (avoids(cause_in_read(model_, attribute))) continue;
      if (!has(Topic::attribute_values, {attribute.type, attribute.values})) return false;
    }
    return expect({Topic::attribute_count, question.group, question.owner},
                  numbers_expected(Element::int32, {attributes.size()}), question.owner);
  }

  void examine_values(const Variable& variable) {
    const Extents shape = variable.shape();
    if (element_count(shape) == 0) return;
    const Buffer bytes = values::bytes_from_seed(variable.read_seed);
    values::Choices choices{bytes, bytes.size()};
    for (unsigned read = 0; read < reads_of_a_variable; ++read) {
      Request request = read == 0 ? Request::whole(shape) : choices.request(shape);
      variable.suit(request);
      // Little can be asked of a lossy value after a conversion.
      const bool is_lossy = variable.quantization.mode != NC_NOQUANTIZE;
      if (values::is_number(variable.type) && choices.one_in(is_lossy ? 60 : 3))
        request.as = choices.number_type();
      examine_read(variable, {.group = variable.group->path(),
                              .owner = variable.name,
                              .request = request,
                              .from_memory = from_memory_});
    }
  }

  void examine_read(const Variable& variable, const Question& question) {
    const auto wrong_in = [&](const Question& asked) {
      return first_wrong(asked, expectation_for(model_, variable, asked.request));
    };
    const std::optional<std::size_t> index = wrong_in(question);
    if (!index) {
      ++agreed_;
      return;
    }
    const Question simplest = values::shrink(question, *index, wrong_in, simpler_reads);
    const Expectation expectation = expectation_for(model_, variable, simplest.request);
    const values::Answer answer = ask(simplest, expectation);
    const bool fails = !answer.error.empty();
    if (values::has_needless_range_error(expectation.texts(), answer)) {
      return report(model_.family() + "a read reports a range error for values that fit", simplest,
                    expectation);
    }
    if (avoids(cause_in_read(model_, variable, simplest.request, fails))) return;
    report(diagnose_values(model_, variable, simplest, fails), simplest, expectation);
  }

  const Model& model_;
  const ScratchFile& file_;
  Bytes recipe_;
  bool from_memory_;
  Respondent respondent_;
  std::uint64_t agreed_ = 0;
};

}  // namespace

std::uint64_t examine(const Model& model, const ScratchFile& file, Bytes recipe, bool from_memory) {
  return Exam{model, file, recipe, from_memory}.run();
}

}  // namespace scifuzz::netcdf::roundtrip
