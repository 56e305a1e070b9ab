#include "hdf5/roundtrip/exam.h"

#include <algorithm>

#include "hdf5/roundtrip/attributes.h"
#include "hdf5/roundtrip/causes.h"
#include "hdf5/roundtrip/selection.h"
#include "oracle/numbers.h"
#include "oracle/shrink.h"
#include "runtime/wrong_value.h"

namespace scifuzz::hdf5::roundtrip {
namespace {

using values::Element;
using values::Expected;

constexpr unsigned reads = 8;

// The dataset is opened for each read, so that none depends on the caches of another.
values::Answer read(const Handle& file, Element stored, const Transfer& transfer) {
  const auto failure = [] { return values::Answer{std::string(values::last_call()) + " fails"}; };
  values::begin_read();
  values::transcribe("hid_t file = H5Fopen(path, H5F_ACC_RDONLY, H5P_DEFAULT);");
  const Id dataset =
      MAKE("dataset", H5Dopen2, (values::Term{*file, "file"}), dataset_name, NAMED(H5P_DEFAULT));
  if (!dataset) {
    values::transcribe("status = " + dataset.text + " < 0 ? -1 : 0;");
    return failure();
  }
  const Element element = transfer.as.value_or(stored);
  const Id type = new_type(element);
  const Id in_file = MAKE("space", H5Dget_space, dataset);
  const Id in_memory = new_space(transfer.memory.shape);
  values::Room room{element, element_count(transfer.memory.shape)};
  if (!transfer.file.apply(in_file) || !transfer.memory.apply(in_memory) ||
      !TRY(H5Dread, dataset, type, in_memory, in_file, NAMED(H5P_DEFAULT), room.term())) {
    return failure();
  }
  return {.texts = room.take_texts()};
}

Handle open_file(const ScratchFile& file) {
  return Handle{H5Fopen(file.path().c_str(), H5F_ACC_RDONLY, H5P_DEFAULT)};
}

values::Expectation expectation_for(const Model& model, const Transfer& transfer) {
  values::Expectation expectation{transfer.as.value_or(model.type), {}};
  expectation.elements.assign(element_count(transfer.memory.shape), {Expected::Kind::untouched});
  const std::vector<std::uint64_t> from = transfer.file.indexes();
  const std::vector<std::uint64_t> to = transfer.memory.indexes();
  for (std::size_t index = 0; index < from.size(); ++index) {
    expectation.elements[to[index]] =
        roundtrip::converted(model.cells[model.cell_at(from[index])], model.type, expectation.type);
  }
  return expectation;
}

Transfer into_plain_memory(Selection in_file, std::optional<Element> as) {
  const std::uint64_t size = in_file.indexes().size();
  return {std::move(in_file), {{size}}, as};
}

std::vector<Transfer> simpler_reads(const Transfer& transfer, std::size_t first_wrong) {
  std::vector<Transfer> simpler;
  if (transfer.as) simpler.emplace_back(transfer).as.reset();
  const Selection& in_file = transfer.file;
  const std::vector<std::uint64_t> from = in_file.indexes();
  const std::vector<std::uint64_t> to = transfer.memory.indexes();
  const auto order =
      static_cast<std::size_t>(std::find(to.begin(), to.end(), first_wrong) - to.begin());
  if (order < from.size() && !in_file.shape.empty() && in_file.points.size() != 1) {
    simpler.push_back(into_plain_memory(
        {in_file.shape, {}, {values::position_of(from[order], in_file.shape)}}, transfer.as));
  }
  if (transfer.memory.kind() != "whole") simpler.push_back(into_plain_memory(in_file, transfer.as));
  if (in_file.hyperslabs.size() > 1) {
    simpler.push_back(into_plain_memory({in_file.shape, {in_file.hyperslabs[0]}}, transfer.as));
  }
  return simpler;
}

std::string wrong_conversion(Element from, values::Value value, Element to) {
  const long double number = values::number_of(from, value);
  return "HDF5: a conversion from " + std::string(values::class_of(from)) + " to " +
         std::string(values::class_of(to)) + " changes a value" +
         (number > -1 && number < 0 ? " between -1 and 0" : "");
}

// For a read that has been shrunk.
bool meets_a_miscounted_union(const Model& model, const Selection& in_file) {
  const std::vector<std::uint64_t> indexes = in_file.indexes();
  if (indexes.size() != 1) return joins_an_early_part(in_file);
  const std::optional<Model::Given>& given = model.given[model.cell_at(indexes[0])];
  return given && given->by_a_miscounted_union;
}

// Findings and known_faults.txt hold these signatures, so their wording is part of the stored
// format.
std::string diagnose(const Model& model, const Transfer& transfer) {
  const std::vector<std::uint64_t> from = transfer.file.indexes();
  if (from.size() != 1 || transfer.memory.kind() != "whole") {
    return "HDF5: a " + std::string(transfer.as ? "converted " : "") + transfer.file.kind() +
           " selection of a " + model.layout + " dataset is read wrongly into a " +
           transfer.memory.kind() + " one";
  }
  const std::uint64_t cell = model.cell_at(from[0]);
  if (transfer.as) return wrong_conversion(model.type, model.cells[cell].value, *transfer.as);
  const std::optional<Model::Given>& given = model.given[cell];
  if (given && given->type != model.type && model.layout != "virtual") {
    return wrong_conversion(given->type, given->value, model.type);
  }
  return std::string(given ? "HDF5: a written" : "HDF5: an unwritten") +
         " element comes back changed, for " + describe_storage(model);
}

}  // namespace

std::uint64_t examine(const Model& model, const ScratchFile& file, Bytes recipe,
                      std::uint64_t seed) {
  const Handle opened = open_file(file);
  std::uint64_t agreed = examine_attributes(model, opened, file, recipe);
  if (element_count(model.shape) == 0) return agreed;
  const auto first_wrong = [&](const Transfer& transfer) {
    return values::first_difference(expectation_for(model, transfer).texts(),
                                    read(opened, model.type, transfer));
  };
  const Buffer bytes = values::bytes_from_seed(seed);
  values::Choices choices{bytes, bytes.size()};
  for (unsigned number = 0; number < reads; ++number) {
    Transfer transfer = number == 0 ? Transfer{{model.shape}, {model.shape}}
                                    : choose_transfer(choices, model.shape);
    if (values::is_number(model.type) && choices.one_in(4)) transfer.as = choices.number_type();
    if (element_count(transfer.memory.shape) == 0) continue;
    const std::optional<std::size_t> index = first_wrong(transfer);
    if (!index) {
      ++agreed;
      continue;
    }
    transfer = values::shrink(transfer, *index, first_wrong, simpler_reads);
    const values::Answer answer = read(opened, model.type, transfer);
    const bool fails = !answer.error.empty();
    if (avoids(cause_in_selections(model, transfer)) ||
        avoids(cause_in_read(model, transfer, fails)))
      continue;
    const bool is_miscounted = meets_a_miscounted_union(model, transfer.file);
    const std::string signature =
        values::attributed(is_miscounted ? "HDF5: a union of selections leaves elements out"
                           : fails       ? describe_failure(model, "H5Dread", transfer.file.kind())
                                         : diagnose(model, transfer));
    if (!is_wanted(signature)) continue;

    Witness witness{file.content(),
                    {{"target", "hdf5_roundtrip"},
                     {"in-file", joined(transfer.file.to_numbers(), " ")},
                     {"in-memory", joined(transfer.memory.to_numbers(), " ")}}};
    witness.set_recipe(recipe);
    const std::string description = std::string("/") + dataset_name + ": H5Dread of " +
                                    transfer.file.describe() + ", into " +
                                    transfer.memory.describe();
    values::report_difference(signature, description, expectation_for(model, transfer), answer,
                              std::move(witness));
  }
  return agreed;
}

values::Answer repeat_read(const Witness& witness) {
  const ScratchFile file{witness.file};
  if (witness.notes.contains("attribute")) return repeat_attribute_read(open_file(file), witness);
  return read(open_file(file), values::element_named(witness.text("type")),
              {Selection::from_numbers(witness.numbers("in-file")),
               Selection::from_numbers(witness.numbers("in-memory"))});
}

}  // namespace scifuzz::hdf5::roundtrip
