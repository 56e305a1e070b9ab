#include "netcdf/roundtrip/diagnosis.h"

#include <algorithm>

#include "netcdf/roundtrip/quantization.h"
#include "netcdf/roundtrip/rules.h"

namespace scifuzz::netcdf::roundtrip {
namespace {

using Way = Request::Way;

std::string kind_of_read(const Request& request) {
  if (request.way != Way::slab) {
    return request.way == Way::whole ? "whole" : request.way == Way::mapped ? "mapped" : "strided";
  }
  return request.size() == request.count.back() ? "row" : "block";
}

std::string past_the_end(const Variable& variable, const Request& request) {
  for (std::size_t axis = variable.written.size(); axis-- > 0;) {
    if (request.last(axis) < variable.written[axis]) continue;
    if (request.way != Way::slab) return " past the end of what was written";
    return axis == 0 ? " past the end of what was written, on the first dimension"
                     : " past the end of what was written, on a later dimension";
  }
  return {};
}

std::string diagnose_element(const Model& model, const Variable& variable, const Request& request) {
  const std::uint64_t cell = values::index_of(request.start, variable.limits);
  const std::string type{values::class_of(variable.type)};
  if (!request.as && variable.is_big_endian && variable.is_written_after_reopening[cell]) {
    return "a big-endian variable that is written after reopening comes back changed";
  }
  if (variable.quantization.mode != NC_NOQUANTIZE && variable.is_written[cell] && !request.as)
    return "a value loses more than " + name_of(variable.quantization) + " allows";
  if (model.is_a_store() && !request.as) {
    if (!variable.is_written[cell]) return "a fill value of type " + type + " comes back changed";
    if (variable.dimensions.empty()) return "a written scalar comes back changed";
  }
  if (!request.as) {
    return std::string(variable.is_written[cell] ? "a written " : "an unwritten ") + type +
           " element comes back changed" + past_the_end(variable, request);
  }
  if (expectation_for(model, variable, request).elements[0].kind == Expected::Kind::range_error) {
    return silent_narrowing(variable.type, variable.cells[cell].value, *request.as);
  }
  return "a conversion from " + type + " to " + std::string(values::class_of(*request.as)) +
         " changes a value";
}

}  // namespace

values::Expectation expectation_for(const Model& model, const Variable& variable,
                                    const Request& request) {
  values::Expectation expectation{request.as.value_or(variable.type), {}};
  for (std::uint64_t index = 0; index < request.size(); ++index) {
    const Expected& cell =
        variable.cells[values::index_of(request.position(index), variable.limits)];
    expectation.elements.push_back(converted(model, cell, variable.type, expectation.type));
  }
  return expectation;
}

std::vector<Question> simpler_reads(const Question& question, std::size_t first_wrong) {
  const Request& request = question.request;
  std::vector<Question> reads;
  const auto add = [&]() -> Request& { return reads.emplace_back(question).request; };
  if (question.from_memory) reads.emplace_back(question).from_memory = false;
  if (request.as) add().as.reset();
  const Extents wrong = request.position(first_wrong);
  if (request.way == Way::single) return reads;
  (add() = Request::single(wrong)).as = request.as;

  const bool has_strides = element_count(request.stride) > 1;
  if (request.way == Way::mapped) add().way = Way::strided;
  if (request.way == Way::whole || (request.way == Way::strided && !has_strides)) {
    add().way = Way::slab;
  }
  for (std::size_t axis = 0; axis < wrong.size() && request.way != Way::whole; ++axis) {
    if (request.count[axis] > 1) {
      Request& narrower = add();
      narrower.start[axis] = wrong[axis];
      narrower.count[axis] = 1;
      --add().count[axis];
    }
    if (request.stride[axis] > 1) {
      Request& dense = add();
      dense.count[axis] = request.last(axis) - request.start[axis] + 1;
      dense.stride[axis] = 1;
    }
  }
  return reads;
}

std::string diagnose_values(const Model& model, const Variable& variable, const Question& question,
                            bool fails) {
  const Request& request = question.request;
  const bool is_single = request.way == Way::single || request.start.empty();
  const bool blames_coordinate = (fails && (model.renamed_coordinate || model.added_coordinate)) ||
                                 (is_single && !request.as && model.renamed_coordinate);
  if (blames_coordinate && model.has_lost_track) {
    return model.family() + "the file is wrong" + model.after_redefining();
  }
  if (fails && variable.has_checksum_and_szip) {
    return model.family() + "a read of a variable with a checksum and szip fails";
  }
  if (fails) {
    const bool has_gaps =
        std::count(variable.is_written.begin(), variable.is_written.end(), false) != 0;
    return model.family() + "a read of a " + (has_gaps ? "partly written " : "") +
           std::string(values::class_of(variable.type)) + " variable fails";
  }
  return model.family() +
         (is_single ? diagnose_element(model, variable, request)
                    : "a " + std::string(request.as ? "converted " : "") + kind_of_read(request) +
                          " read is wrong" + past_the_end(variable, request)) +
         (question.from_memory ? ", from memory" : "");
}

std::string diagnose_structure(const Model& model, Question::Topic topic, const std::string& name,
                               bool fails) {
  if (name.size() >= NC_MAX_NAME) return model.family() + longest_name_lost;
  // The root's counts are the first question, and so the one that meets a file which does not open.
  if (fails && topic == Question::Topic::group_counts &&
      std::any_of(model.groups.begin(), model.groups.end(),
                  [](const Group& group) { return group.name.size() >= NC_MAX_NAME; })) {
    return model.family() + "a file with a group name of the greatest length cannot be read";
  }
  if (!model.after_redefining().empty()) {
    return model.family() + "the file is wrong" + model.after_redefining();
  }
  using Topic = Question::Topic;
  const std::string circumstance =
      topic == Topic::attribute_count && model.renamed_attribute ? " after one was renamed"
      : topic == Topic::group_name && model.renamed_group        ? " after a group was renamed"
                                                                 : "";
  return model.family() + "the answer is wrong for " + std::string(name_of(topic)) + circumstance;
}

}  // namespace scifuzz::netcdf::roundtrip
