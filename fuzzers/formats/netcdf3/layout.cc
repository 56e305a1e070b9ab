#include "formats/netcdf3/layout.h"

#include <algorithm>

#include "formats/netcdf3/rules.h"
#include "formats/netcdf3/sizes.h"

namespace scifuzz::netcdf {
namespace {

using Variable = ClassicHeader::Variable;

constexpr std::uint64_t most_values = 16 * kibibyte;

// Puts the variables in the order of their values, and returns those that have records.
std::span<Variable> sort_by_place(std::vector<Variable>& variables) {
  return {std::stable_partition(variables.begin(), variables.end(),
                                [](const Variable& one) { return !one.has_records; }),
          variables.end()};
}

// The records of a variable that is alone in having some are not padded.
std::uint64_t room_of(const Variable& variable, std::span<const Variable> recorded) {
  return variable.has_records && recorded.size() == 1 ? variable.bytes : padded(variable.bytes);
}

void blame_shape(MapDraft& draft, const Variable& variable, std::uint64_t room) {
  for (const Stated& factor : variable.factors)
    draft.blame_too(factor, 1, room / std::max<std::uint64_t>(variable.bytes / factor.value, 1));
}

}  // namespace

std::uint64_t ClassicHeader::record_size() const {
  std::uint64_t parts = 0;
  std::uint64_t last = 0;
  std::uint64_t all = 0;
  for (const Variable& variable : variables) {
    if (!variable.has_records) continue;
    ++parts;
    last = variable.bytes;
    all = saturating_add(all, padded(last));
  }
  return parts == 1 ? last : all;
}

std::vector<std::uint64_t> ClassicHeader::ends_of_values() const {
  const std::uint64_t before_last = saturating_multiply(records.value - 1, record_size());
  std::vector<std::uint64_t> ends;
  ends.reserve(variables.size());
  for (const Variable& variable : variables) {
    const std::uint64_t first = saturating_add(variable.begin.value, variable.bytes);
    ends.push_back(!variable.has_records ? first
                   : records.value == 0  ? 0
                                         : saturating_add(first, before_last));
  }
  return ends;
}

void check_places(MapDraft& draft, ClassicHeader header) {
  const std::span<const Variable> recorded = sort_by_place(header.variables);
  const std::uint64_t file_size = draft.file.size();
  const std::uint64_t records = header.is_streamed() ? 0 : header.records.value;
  const std::uint64_t record_size = header.record_size();

  std::uint64_t free_from = header.end;
  const Variable* previous = nullptr;
  for (const Variable& variable : header.variables) {
    const std::uint64_t begin = variable.begin.value;
    if (variable.bytes > unlimited / 2 - 3) {
      draft.require_that("variable.large"_rule, false, variable.factors.at(0), "less");
      return blame_shape(draft, variable, unlimited / 2 - 3);
    }
    if (!draft.require("values.order"_rule, variable.begin, free_from, unlimited)) {
      if (previous != nullptr && begin > previous->begin.value)
        blame_shape(draft, *previous, begin - previous->begin.value);
      return;
    }
    const std::uint64_t copies = variable.has_records ? records : 1;
    if (copies != 0 && saturating_add(begin, variable.bytes) > file_size) {
      draft.require_that("values.fit"_rule, false, variable.begin,
                         "a place where they end within the file", free_from);
      return blame_shape(draft, variable, file_size - std::min(begin, file_size));
    }
    if (copies > 1 && !draft.require("values.fit"_rule, header.records, 0,
                                     (file_size - begin - variable.bytes) / record_size + 1))
      return;
    const std::uint64_t most_stated = unlimited >> (64 - 8 * variable.size.size);
    draft.require("variable.size"_rule, variable.size,
                  std::min(padded(variable.bytes), most_stated));
    free_from = saturating_add(begin, room_of(variable, recorded));
    previous = &variable;
  }
}

void lay_out_values(Buffer& file, Bytes before) {
  FormatMap numbers;
  numbers.big_endian = true;
  ClassicHeader header = header_of(file);
  const std::span<const Variable> recorded = sort_by_place(header.variables);
  file.resize(header.end);
  std::uint64_t at = header.end;
  const auto write = [&](const Variable& variable) {
    const Bytes rest = before.subspan(std::min(variable.begin.value, before.size()));
    const Bytes values = rest.first(std::min(rest.size(), variable.size.value));
    const std::uint64_t bytes = room_of(variable, recorded);
    for (std::uint64_t index = 0; index < bytes && file.size() < header.end + most_values; ++index)
      file.push_back(values.empty() ? 0 : values[index % values.size()]);
    at = saturating_add(at, bytes);
  };
  for (const Variable& variable : header.variables) {
    numbers.set(file, variable.size, padded(variable.bytes));
    numbers.set(file, variable.begin, at);
    if (variable.has_records && header.records.value == 0) {
      at = saturating_add(at, padded(variable.bytes));
    } else {
      write(variable);
    }
  }
  for (std::uint64_t record = 1; record < std::min(header.records.value, most_values); ++record) {
    if (file.size() >= header.end + most_values) break;
    std::for_each(recorded.begin(), recorded.end(), write);
  }
}

}  // namespace scifuzz::netcdf
