#include "hdf5/roundtrip/attributes.h"

#include <algorithm>

#include "oracle/known_faults.h"
#include "runtime/wrong_value.h"

namespace scifuzz::hdf5::roundtrip {
namespace {

using values::Element;
using Attribute = Model::Attribute;

std::string signature_of(const Model& model, const std::string& symptom) {
  if (model.resized_a_shared_copy) return resized_copy_is_lost;
  return "HDF5: " + symptom +
         (model.renamed_attribute ? " after one was renamed"
          : model.was_copied      ? " in a copied dataset"
                                  : "") +
         (model.shares_messages ? ", with shared messages" : "");
}

void must(const Model& model, bool succeeded, const std::string& result = "status") {
  if (succeeded) return;
  const std::string failure = std::string(values::last_call()) + " fails";
  values::fail_write({signature_of(model, failure), failure}, result + " < 0");
}

// Their order is not that of their creation, and a long one does not fit where a short one was.
std::string new_name(values::Choices& choices, const Model& model) {
  return static_cast<char>('a' + choices.below(26)) +
         std::to_string(model.attributes.size() + model.dropped_names.size()) +
         std::string(choices.one_of<std::size_t>({0, 0, 7, 300}), 'n');
}

void write(values::Choices& choices, Id id, Attribute& attribute, const Model& model) {
  must(model, static_cast<bool>(id), id.text);
  attribute.values = choices.values(attribute.type, attribute.values.size());
  const Id type = new_type(attribute.type);
  must(model, TRY(H5Awrite, id, type, values::Data(attribute.type, attribute.values).term()));
  must(model, TRY(H5Aclose, (values::Term{id.handle.release(), id.text})));
}

void add(values::Choices& choices, const Id& dataset, Model& model) {
  using enum Element;
  Attribute attribute{new_name(choices, model),
                      choices.one_of({int32, int32, float64, uint8, string, sequence, enumeration,
                                      record, fixed_string, array}),
                      std::vector<values::Value>(choices.one_of<std::size_t>({1, 2, 3, 90}))};
  const Id type = new_type(attribute.type, choices.one_in(3));
  const Id space = new_space({attribute.values.size()});
  write(choices,
        MAKE("attribute", H5Acreate2, dataset, attribute.name, type, space, NAMED(H5P_DEFAULT),
             NAMED(H5P_DEFAULT)),
        attribute, model);
  model.attributes.push_back(std::move(attribute));
}

// Witnesses store `by`: "name", "creation order", "order of names", or "existence".
struct Question {
  std::string by;
  std::string name;
  std::uint64_t place = 0;
};

values::Answer ask(const Handle& file, const Question& question, Element element,
                   std::size_t count) {
  const auto failure = [](const std::string& result) {
    values::transcribe("status = " + result + " < 0 ? -1 : 0;");
    return values::Answer{std::string(values::last_call()) + " fails"};
  };
  values::begin_read();
  values::transcribe("hid_t file = H5Fopen(path, H5F_ACC_RDONLY, H5P_DEFAULT);");
  const values::Term root{*file, "file"};
  values::Room room{element, count};
  if (question.by == "existence") {
    const htri_t exists = CALL_INTO("got[0] = ", H5Aexists_by_name, root, dataset_name,
                                    question.name, NAMED(H5P_DEFAULT));
    return exists < 0 ? failure("got[0]") : values::Answer{.texts = {std::to_string(exists)}};
  }
  const Id id =
      question.by == "name"
          ? MAKE("attribute", H5Aopen_by_name, root, dataset_name, question.name,
                 NAMED(H5P_DEFAULT), NAMED(H5P_DEFAULT))
          : MAKE("attribute", H5Aopen_by_idx, root, dataset_name,
                 question.by == "creation order" ? NAMED(H5_INDEX_CRT_ORDER) : NAMED(H5_INDEX_NAME),
                 NAMED(H5_ITER_INC), question.place, NAMED(H5P_DEFAULT), NAMED(H5P_DEFAULT));
  if (!id) return failure(id.text);
  // Another attribute in its place would overrun the buffer.
  const Id space = MAKE("space", H5Aget_space, id);
  if (H5Sget_simple_extent_npoints(space.id()) != static_cast<hssize_t>(count)) {
    values::transcribe("status = H5Sget_simple_extent_npoints(" + space.text +
                       ") == " + std::to_string(count) + " ? 0 : -1;");
    return {"it has another length"};
  }
  const Id type = new_type(element);
  return TRY(H5Aread, id, type, room.term()) ? values::Answer{.texts = room.take_texts()}
                                             : failure("status");
}

}  // namespace

void change_attributes(values::Choices& choices, const Id& dataset, Model& model) {
  enum class Change { add, overwrite, rename, remove };
  const Change change = choices.one_of({Change::add, Change::add, Change::overwrite, Change::rename,
                                        Change::rename, Change::remove});
  if (change == Change::add || model.attributes.empty()) {
    for (std::uint64_t left = choices.between(1, 5); left > 0; --left) add(choices, dataset, model);
    return;
  }
  Attribute& attribute = choices.among(model.attributes);
  const std::string old = attribute.name;
  if (change == Change::overwrite) {
    return write(choices, MAKE("attribute", H5Aopen, dataset, old, NAMED(H5P_DEFAULT)), attribute,
                 model);
  }
  if (change == Change::rename) {
    attribute.name = new_name(choices, model);
    must(model, TRY(H5Arename, dataset, old, attribute.name));
    model.renamed_attribute = true;
  } else {
    must(model, TRY(H5Adelete, dataset, old));
    std::erase_if(model.attributes, [&](const Attribute& other) { return other.name == old; });
  }
  model.dropped_names.push_back(old);
}

std::uint64_t examine_attributes(const Model& model, const Handle& opened, const ScratchFile& file,
                                 Bytes recipe) {
  std::uint64_t agreed = 0;
  const auto expect = [&](const Question& question, const Attribute& attribute) {
    values::Expectation expectation{attribute.type, {}};
    for (const values::Value value : attribute.values)
      expectation.elements.push_back(values::Expected::exactly(value));
    const values::Answer answer = ask(opened, question, attribute.type, attribute.values.size());
    if (!values::first_difference(expectation.texts(), answer)) {
      ++agreed;
      return;
    }
    const std::string signature =
        values::attributed(signature_of(model, "an attribute is wrong by " + question.by));
    if (!is_wanted(signature)) return;
    Witness witness{file.content(),
                    {{"target", "hdf5_roundtrip"},
                     {"attribute", question.name},
                     {"by", question.by},
                     {"place", std::to_string(question.place)}}};
    witness.set_recipe(recipe);
    values::report_difference(
        signature,
        std::string("/") + dataset_name + ", attribute " + question.name + ": by " + question.by,
        expectation, answer, std::move(witness));
  };
  for (const Attribute& attribute : model.attributes) expect({"name", attribute.name}, attribute);
  for (const std::string& name : model.dropped_names)
    expect({"existence", name}, {name, Element::int32, {0}});
  for (std::uint64_t place = 0; place < model.attributes.size(); ++place) {
    const Attribute& attribute = model.attributes[place];
    const auto names_before = std::ranges::count_if(
        model.attributes, [&](const Attribute& other) { return other.name < attribute.name; });
    expect({"order of names", attribute.name, static_cast<std::uint64_t>(names_before)}, attribute);
    if (model.tracks_attribute_order) expect({"creation order", attribute.name, place}, attribute);
  }
  return agreed;
}

values::Answer repeat_attribute_read(const Handle& opened, const Witness& witness) {
  return ask(opened,
             {witness.text("by"), witness.text("attribute"), witness.numbers("place").at(0)},
             values::element_named(witness.text("type")), witness.lines("expected").size());
}

}  // namespace scifuzz::hdf5::roundtrip
