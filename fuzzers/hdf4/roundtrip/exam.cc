#include "hdf4/roundtrip/exam.h"

#include "hdf4/roundtrip/object.h"
#include "hdf4/roundtrip/writer.h"
#include "oracle/known_faults.h"
#include "oracle/shrink.h"
#include "runtime/wrong_value.h"

namespace scifuzz::hdf4::roundtrip {
namespace {

using values::Expectation;
using values::Request;

constexpr unsigned reads = 6;

struct Question {
  Kind kind;
  Access access;
  std::string attribute = {};  // instead of the values
};

// Keeps the file open, so that the transcript ends with the read.
class Respondent {
 public:
  explicit Respondent(const ScratchFile& file) : file_(file) {}

  values::Answer ask(const Question& question, values::Element type, std::size_t count) {
    object_.reset();
    values::begin_read();
    values::Room room{type, count};
    Object& object = object_.emplace(question.kind, file_.path());
    const bool succeeds =
        object.open(false) &&
        (question.attribute.empty() ? object.read(question.access, room.term())
                                    : object.read_attribute(question.attribute, room.term()));
    if (!succeeds) return {std::string(values::last_call()) + " fails"};
    return {.texts = room.take_texts()};
  }

 private:
  const ScratchFile& file_;
  std::optional<Object> object_;
};

Expectation expectation_for(const Model& model, const Question& question) {
  if (!question.attribute.empty()) {
    const Model::Attribute& attribute = model.attributes.at(question.attribute);
    Expectation expectation{attribute.type, {}};
    for (const values::Value value : attribute.values)
      expectation.elements.push_back(values::Expected::exactly(value));
    return expectation;
  }
  Expectation expectation{model.type, {}};
  for (std::uint64_t index = 0; index < question.access.part.size(); ++index) {
    const Extents position = question.access.position(model.kind, index);
    expectation.elements.push_back(model.cells[values::index_of(position, model.limits)]);
  }
  return expectation;
}

// The axes that a read can take a part of.
std::size_t free_axes(const Question& question) {
  return question.kind == Kind::dataset ? question.access.part.count.size() : 2;
}

bool is_single(const Question& question) {
  return element_count(std::span{question.access.part.count}.first(free_axes(question))) == 1;
}

std::vector<Question> simpler_reads(const Question& question, std::size_t first_wrong) {
  std::vector<Question> simpler;
  if (!question.attribute.empty()) return simpler;
  if (question.access.interlace != 0) simpler.emplace_back(question).access.interlace = 0;
  const Extents wrong = question.access.position(question.kind, first_wrong);
  for (std::size_t axis = 0; axis < free_axes(question); ++axis) {
    if (question.access.part.count[axis] * question.access.part.stride[axis] == 1) continue;
    Request& narrower = simpler.emplace_back(question).access.part;
    narrower.start[axis] = wrong[axis];
    narrower.count[axis] = narrower.stride[axis] = 1;
  }
  return simpler;
}

std::string symptom_of(const Model& model, const Question& question, const values::Answer& answer) {
  if (!answer.error.empty()) return answer.error;
  if (!question.attribute.empty()) return "an attribute comes back changed";
  const Access& access = question.access;
  if (access.interlace != 0) return "an interlaced read is wrong";
  if (element_count(access.part.stride) > 1) return "a strided read is wrong";
  if (!is_single(question)) return "a block read is wrong";
  return model.is_written[values::index_of(access.part.start, model.limits)]
             ? "a written element comes back changed"
             : "an unwritten element comes back changed";
}

Witness witness_of(const Question& question, const ScratchFile& file) {
  const Request& part = question.access.part;
  return {file.content(),
          {{"target", "hdf4_roundtrip"},
           {"kind", std::to_string(static_cast<int>(question.kind))},
           {"attribute", question.attribute},
           {"interlace", std::to_string(question.access.interlace)},
           {"start", joined(part.start, " ")},
           {"count", joined(part.count, " ")},
           {"stride", joined(part.stride, " ")}}};
}

std::vector<Question> choose_questions(const Model& model, std::uint64_t seed) {
  const Buffer bytes = values::bytes_from_seed(seed);
  values::Choices choices{bytes, bytes.size()};
  std::vector<Question> questions;
  questions.reserve(model.attributes.size());
  for (const auto& [name, attribute] : model.attributes)
    questions.push_back({model.kind, {}, name});
  if (element_count(model.shape) == 0) return questions;
  questions.push_back({model.kind, {Request::whole(model.shape)}});
  const std::uint64_t interlaces = model.kind == Kind::image   ? 3
                                   : model.kind == Kind::table ? 2
                                                               : 1;
  for (unsigned read = 1; read < reads; ++read) {
    questions.push_back(
        {model.kind, {choose_part(choices, model.kind, model.shape), choices.below(interlaces)}});
  }
  return questions;
}

}  // namespace

std::uint64_t examine(const Model& model, const ScratchFile& file, Bytes recipe,
                      std::uint64_t seed) {
  Respondent respondent{file};
  const auto ask = [&](const Question& question, const Expectation& expectation) {
    return respondent.ask(question, expectation.type, expectation.elements.size());
  };
  const auto first_wrong = [&](const Question& question) {
    const Expectation expectation = expectation_for(model, question);
    return values::first_difference(expectation.texts(), ask(question, expectation));
  };
  std::uint64_t agreed = 0;
  for (const Question& question : choose_questions(model, seed)) {
    const std::optional<std::size_t> index = first_wrong(question);
    agreed += !index;
    if (!index) continue;
    const Question simplest = values::shrink(question, *index, first_wrong, simpler_reads);
    const Expectation expectation = expectation_for(model, simplest);
    const values::Answer answer = ask(simplest, expectation);
    const std::string signature =
        values::attributed(model.signature_of(symptom_of(model, simplest, answer)));
    if (!is_wanted(signature)) continue;
    Witness witness = witness_of(simplest, file);
    witness.set_recipe(recipe);
    const std::string read = simplest.attribute.empty()
                                 ? values::last_call() + describe_arguments(simplest.access.part)
                                 : "attribute " + simplest.attribute;
    values::report_difference(signature, read, expectation, answer, std::move(witness));
  }
  return agreed;
}

values::Answer repeat_read(const Witness& witness) {
  const ScratchFile file{witness.file};
  const Question question{static_cast<Kind>(witness.numbers("kind").at(0)),
                          {{Request::Way::strided, witness.numbers("start"),
                            witness.numbers("count"), witness.numbers("stride")},
                           witness.numbers("interlace").at(0)},
                          witness.text("attribute")};
  return Respondent{file}.ask(question, values::element_named(witness.text("type")),
                              witness.lines("expected").size());
}

}  // namespace scifuzz::hdf4::roundtrip
