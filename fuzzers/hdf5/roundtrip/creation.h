#pragma once

#include "hdf5/roundtrip/calls.h"
#include "hdf5/roundtrip/writer.h"

namespace scifuzz::hdf5::roundtrip {

// What a dataset's creation leaves for its writes to respect.
struct Created {
  Id dataset;  // false where the library refused
  Extents max_shape;
  std::uint64_t precision = 0;  // of an integer that has fewer bits than its size
};

// Chooses the type, shape, layout, filters and fill, and sets the model up.
Created create_dataset(values::Choices& choices, const Id& file, Model& model);

// What is left of an integer in `precision` bits. Zero keeps all.
values::Value with_precision(values::Element type, values::Value value, std::uint64_t precision);

}  // namespace scifuzz::hdf5::roundtrip
