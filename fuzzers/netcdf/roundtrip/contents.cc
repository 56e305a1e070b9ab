#include "netcdf/roundtrip/contents.h"

#include <netcdf_filter.h>

#include <algorithm>
#include <cmath>

#include "netcdf/roundtrip/causes.h"
#include "netcdf/roundtrip/quantization.h"
#include "netcdf/roundtrip/rules.h"
#include "oracle/numbers.h"
#include "runtime/wrong_value.h"

namespace scifuzz::netcdf::roundtrip {
namespace {

using values::Value;

// What the file holds after a write. A value that does not fit leaves anything there.
std::vector<Expected> as_stored(const Model& model, const std::vector<Value>& given, Element from,
                                Element to) {
  std::vector<Expected> stored;
  for (const Value value : given) {
    const Expected expected = converted(model, Expected::exactly(value), from, to);
    const bool is_narrowed_infinity = from != to && std::isinf(values::number_of(from, value));
    const bool is_kept = expected.kind == Expected::Kind::value && !is_narrowed_infinity;
    stored.push_back(is_kept ? expected : Expected{});
  }
  return stored;
}

// Narrowing either keeps a value or reports a range error. Returns the status without that error.
int judge_narrowing(const Model& model, int status, const std::vector<Value>& given, Element from,
                    Element to) {
  if (status == NC_ERANGE) {
    const std::vector<Expected> stored = as_stored(model, given, from, to);
    const bool all_fit = std::all_of(stored.begin(), stored.end(), [](const Expected& one) {
      return one.kind == Expected::Kind::value;
    });
    return all_fit ? status : NC_NOERR;
  }
  for (const Value value : status == NC_NOERR ? given : std::vector<Value>{}) {
    const Expected stored = converted(model, Expected::exactly(value), from, to);
    if (stored.kind != Expected::Kind::range_error) continue;
    if (avoids(cause_in_narrowing(from, value, to))) continue;
    const std::string signature = model.family() + silent_narrowing(from, value, to);
    if (!is_wanted(values::attributed(signature))) continue;
    values::fail_write(
        {signature, std::string(values::last_call()) + " wrote " + values::text_of(from, value) +
                        " into " + std::string(values::traits(to).name)},
        "status != NC_ERANGE");
  }
  return status;
}

std::optional<Element> unless_equal(Element source, Element stored) {
  return source == stored ? std::nullopt : std::optional{source};
}

std::vector<Value> choose_times(values::Choices& choices, const Variable& variable,
                                std::uint64_t count) {
  const std::uint64_t gap = choices.between(1, 4);
  std::vector<std::int64_t> times;
  times.reserve(count);
  for (std::uint64_t index = 0; index < count; ++index) {
    times.push_back(index % gap == 0 ? std::numeric_limits<std::int64_t>::min()
                                     : static_cast<std::int64_t>(1'700'000'000 + index));
  }
  return encode_times(variable, times);
}

Value missing_time(const Variable& variable) {
  return encode_times(variable, {std::numeric_limits<std::int64_t>::min()})[0];
}

void put(OpenFile& file, const Model& model, Variable& variable, const Request& request,
         const std::vector<Value>& given) {
  const Element source = request.as.value_or(variable.type);
  const int status =
      put_values(variable.group->id, variable.id, request, values::Data(source, given).term());
  file.must(judge_narrowing(model, status, given, source, variable.type));

  const std::vector<Expected> stored = as_stored(model, given, source, variable.type);
  for (std::uint64_t index = 0; index < stored.size(); ++index) {
    const std::uint64_t cell = values::index_of(request.position(index), variable.limits);
    variable.cells[cell] = quantized(variable, stored[index]);
    variable.is_written[cell] = true;
    variable.is_written_after_reopening[cell] = variable.was_reopened;
  }
  for (std::size_t axis = 0; axis < variable.dimensions.size(); ++axis) {
    std::uint64_t& length = variable.dimensions[axis]->length;
    variable.written[axis] = std::max(variable.written[axis], request.last(axis) + 1);
    length = std::max(length, variable.written[axis]);
  }
}

}  // namespace

void choose_storage(values::Choices& choices, OpenFile& file, const Model& model,
                    Variable& variable) {
  const Id& group = variable.group->id;
  if (values::is_number(variable.type) && choices.one_in(4)) {
    variable.is_big_endian = true;
    MUST(file, nc_def_var_endian, group, variable.id, NAMED(NC_ENDIAN_BIG));
  }
  const bool grows = std::any_of(variable.dimensions.begin(), variable.dimensions.end(),
                                 [](const Dimension* dimension) { return dimension->unlimited; });
  if (model.is_hdf5() && !grows && variable.type != Element::bulk && choices.one_in(6)) {
    return MUST(file, nc_def_var_chunking, group, variable.id, NAMED(NC_COMPACT), nullptr);
  }
  // The default chunks on several unlimited dimensions take megabytes, which is slow to repeat.
  const bool is_chunked = (grows && variable.limits.size() > 1) || choices.one_in(2);
  if (variable.limits.empty() || !is_chunked) return;
  Extents chunk;
  for (const std::uint64_t limit : variable.limits) chunk.push_back(limit - choices.below(limit));
  MUST(file, nc_def_var_chunking, group, variable.id, NAMED(NC_CHUNKED),
       values::array_term<std::size_t>("size_t", chunk));
  if (values::holds_pointers(variable.type)) return;
  const bool has_checksum = choices.one_in(4);
  if (has_checksum) MUST(file, nc_def_var_fletcher32, group, variable.id, 1);
  if (choices.one_in(3)) {
    const bool shuffles = choices.one_in(2);
    MUST(file, nc_def_var_deflate, group, variable.id, shuffles, 1, choices.between(1, 9));
  } else if (model.is_hdf5() && values::is_number(variable.type) && element_count(chunk) >= 4 &&
             !grows && choices.one_in(3)) {
    variable.has_checksum_and_szip = has_checksum;
    MUST(file, nc_def_var_szip, group, variable.id, NAMED(NC_SZIP_NN), 4);
  }
}

void choose_fill(values::Choices& choices, OpenFile& file, const Model& model, Variable& variable,
                 bool has_value) {
  const Id& group = variable.group->id;
  Expected unwritten = default_fill(variable.type);
  const bool cannot_fill = avoids(cause_in_filling(variable));
  if (has_value && !cannot_fill) {
    Attribute fill{
        "_FillValue", variable.type, {Expected::exactly(choices.values(variable.type, 1)[0])}};
    if (avoids(cause_in_storing(model, fill))) fill.values = {unwritten};
    unwritten = fill.values[0];
    variable.fill = unwritten.value;
    MUST(file, nc_def_var_fill, group, variable.id, NAMED(NC_FILL),
         values::Data(variable.type, {*variable.fill}).term());
    variable.attributes.push_back(std::move(fill));
  } else if (cannot_fill || (!values::holds_pointers(variable.type) && choices.one_in(8))) {
    MUST(file, nc_def_var_fill, group, variable.id, 1, nullptr);
    unwritten = {};
  }
  variable.cells.assign(element_count(variable.limits), file.fills() ? unwritten : Expected{});
  variable.is_written.resize(variable.cells.size());
  variable.is_written_after_reopening = variable.is_written;

  if (!variable.holds_times) return;
  const std::string units = "seconds since 1970-01-01";
  MUST(file, nc_put_att_text, group, variable.id, "units", units.size(), units);
  Attribute& attribute =
      variable.attributes.emplace_back(Attribute{"units", Element::character, {}});
  for (const std::uint8_t letter : as_bytes(units)) {
    attribute.values.push_back(Expected::exactly(letter));
  }
}

void write_values(values::Choices& choices, OpenFile& file, Model& model, Variable& variable) {
  file.end_definitions();

  Request request = choices.request(variable.limits);
  if (element_count(variable.shape()) != 0 && choices.one_in(6)) {
    request = Request::whole(variable.shape());
  }
  variable.suit(request);
  const bool converts =
      values::is_number(variable.type) && !variable.holds_times && choices.one_in(4);
  const Element source = converts ? choices.number_type() : variable.source;
  request.as = unless_equal(source, variable.type);
  const std::vector<Value> given = variable.holds_times
                                       ? choose_times(choices, variable, request.size())
                                       : choices.values(source, request.size());
  if (avoids(cause_in_write(model, variable, request))) return;
  if (!variable.holds_times || !choices.one_in(2))
    return put(file, model, variable, request, given);
  // A missing time may also be left out, and then the library must give the fill value.
  for (std::uint64_t index = 0; index < given.size(); ++index) {
    if (given[index] == missing_time(variable)) continue;
    Request one = Request::single(request.position(index));
    one.as = request.as;
    put(file, model, variable, one, {given[index]});
  }
}

// NOLINTNEXTLINE(performance-unnecessary-value-param): the name is moved.
NewAttribute::NewAttribute(values::Choices& choices, const Model& model, std::string name,
                           Element source)
    : model_(model), source_(source), stored_{std::move(name), stored_type(model, source), {}} {
  const std::uint64_t length = choices.one_of<std::uint64_t>({1, 2, 3, 0, 9});
  if (source == Element::character) {
    // Strings are UTF-8, and come back byte for byte: unlike names, they are not normalized.
    for (std::uint64_t repeat = 0; repeat < length; ++repeat) {
      for (const std::uint8_t byte : as_bytes("e\u0301 \u6e29\U0001f30a")) values_.push_back(byte);
    }
  } else {
    values_ = choices.values(source, length);
  }
  stored_.values = as_stored(model, values_, source, stored_.type);
}

int NewAttribute::put(OpenFile& file, const Id& group, const Id& variable,
                      const std::string& name) const {
  const Id type = file.type(stored_.type);
  const int status =
      put_attribute(group, variable, name, type, values_.size(),
                    unless_equal(source_, stored_.type), values::Data(source_, values_).term());
  return judge_narrowing(model_, status, values_, source_, stored_.type);
}

}  // namespace scifuzz::netcdf::roundtrip
