#include "formats/netcdf3/layout.h"

#include <algorithm>
#include <utility>

#include "formats/netcdf3/map.h"
#include "formats/netcdf3/sizes.h"

namespace scifuzz::netcdf {
namespace {

constexpr std::uint64_t most_values = 16 * kibibyte;

struct Variable {
  Range size;
  Range begin;
  std::uint64_t bytes = 1;  // of one record, if it has records
  bool has_records = false;
  Bytes values = {};
};

struct Header {
  std::uint64_t records = 0;
  std::uint64_t end = 0;
  std::vector<Variable> variables;
};

Header header_of(const FormatMap& map, Bytes file, Bytes before) {
  Header header;
  std::vector<std::uint64_t> lengths;
  Variable next;
  for (const Field& field : map.fields) {
    const std::string_view structure = map.structures[field.structure].name;
    if (structure != "variable data") header.end = std::max(header.end, field.end());
    const std::uint64_t value = field.is_integer() ? map.get(file, field) : 0;
    if (field.name == "records") header.records = value;
    if (structure == "dimension" && field.name == "length") lengths.push_back(value);
    if (structure != "variable") continue;
    if (field.name == "dimension id" && value < lengths.size()) {
      next.has_records = next.has_records || lengths[value] == 0;
      next.bytes = saturating_multiply(next.bytes, std::max<std::uint64_t>(lengths[value], 1));
    } else if (field.name == "type") {
      next.bytes = saturating_multiply(next.bytes, value_size(value));
    } else if (field.name == "size") {
      next.size = field;
    } else if (field.name == "begin") {
      next.begin = field;
      if (value < before.size())
        next.values =
            before.subspan(value, std::min(before.size() - value, map.get(file, next.size)));
      header.variables.push_back(std::exchange(next, {}));
    }
  }
  return header;
}

}  // namespace

void lay_out_values(Buffer& file, Bytes before) {
  const FormatMap map = map_classic(file);
  Header header = header_of(map, file, before);
  std::vector<Variable>& variables = header.variables;
  const auto recorded = std::stable_partition(variables.begin(), variables.end(),
                                              [](const Variable& one) { return !one.has_records; });
  file.resize(header.end);
  std::uint64_t at = header.end;
  const auto write = [&](const Variable& variable) {
    // The records of a variable that is alone in having some are not padded.
    const bool is_alone = variable.has_records && variables.end() - recorded == 1;
    const std::uint64_t bytes = is_alone ? variable.bytes : padded(variable.bytes);
    for (std::uint64_t index = 0; index < bytes && file.size() < header.end + most_values; ++index)
      file.push_back(variable.values.empty() ? 0 : variable.values[index % variable.values.size()]);
    at = saturating_add(at, bytes);
  };
  for (const Variable& variable : variables) {
    map.set(file, variable.size, padded(variable.bytes));
    map.set(file, variable.begin, at);
    if (variable.has_records && header.records == 0) {
      at = saturating_add(at, padded(variable.bytes));
    } else {
      write(variable);
    }
  }
  for (std::uint64_t record = 1; record < std::min(header.records, most_values); ++record) {
    if (file.size() >= header.end + most_values) break;
    std::for_each(recorded, variables.end(), write);
  }
}

}  // namespace scifuzz::netcdf
