#pragma once

#include "hdf5/roundtrip/calls.h"
#include "oracle/choices.h"

namespace scifuzz::hdf5::roundtrip {

struct Hyperslab {
  // Witnesses store these by number.
  enum class Operation { set, either, both, exactly_one, but_not };

  Operation operation = Operation::set;
  Extents start;
  Extents stride;
  Extents count;
  Extents block;

  [[nodiscard]] bool contains(const Extents& position) const;
};

// A part of a dataspace: hyperslabs, or points, or with neither of them all of it.
struct Selection {
  Extents shape;
  std::vector<Hyperslab> hyperslabs = {};
  std::vector<Extents> points = {};

  // The model of the library's iteration: row-major indexes, in the order of transfer.
  [[nodiscard]] std::vector<std::uint64_t> indexes() const;

  // "whole", "regular", "combined" or "point".
  [[nodiscard]] std::string kind() const;
  [[nodiscard]] std::string describe() const;

  // Returns whether the library took it.
  [[nodiscard]] bool apply(const Id& space) const;

  [[nodiscard]] Extents to_numbers() const;
  static Selection from_numbers(const Extents& numbers);
};

// The two sides of one write or read, which select equally many elements.
struct Transfer {
  Selection file;
  Selection memory;
  std::optional<values::Element> as = {};
};

// The shape must not be empty. The transfer may be.
Transfer choose_transfer(values::Choices& choices, const Extents& shape);

}  // namespace scifuzz::hdf5::roundtrip
