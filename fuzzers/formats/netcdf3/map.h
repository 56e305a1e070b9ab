#pragma once

#include "formats/format_map.h"

namespace scifuzz::netcdf {

enum class Classic {
  records = 1,
  rank,
  shape,  // any other field on which the places of the values depend
  attribute_type,
  attribute_length,
};

struct ClassicHeader {
  struct Variable {
    std::vector<Stated> factors;  // of its bytes, or those of one record
    std::uint64_t bytes = 0;
    bool has_records = false;
    Stated name;
    Stated size;
    Stated begin;
  };

  Stated records;
  std::uint64_t end = 0;
  std::vector<Variable> variables;

  [[nodiscard]] bool is_streamed() const {
    return records && records.value == unlimited >> (64 - 8 * records.size);
  }
  [[nodiscard]] std::uint64_t record_size() const;
  // For each variable, where its last value ends. Zero for one that has none.
  [[nodiscard]] std::vector<std::uint64_t> ends_of_values() const;
};

// Maps a CDF-1, CDF-2 or CDF-5 file: the whole header, and each variable's first run of values.
FormatMap map_classic(Bytes file, Purpose purpose = Purpose::editing);

// As far as it can be read.
ClassicHeader header_of(Bytes file, Purpose purpose = Purpose::editing);

}  // namespace scifuzz::netcdf
