// Valid bodies of datatype and dataspace messages, of any kind.
#pragma once

#include "base/bytes.h"
#include "base/random.h"

namespace scifuzz::hdf5::map {

Buffer integer_type(std::uint64_t size);
Buffer text_type(std::uint64_t size);
Buffer reference_type();
Buffer sequence_type(Bytes base);
Buffer random_type(Random& random);

// A scalar where there are no extents.
Buffer space_of(std::vector<std::uint64_t> extents);
Buffer random_space(Random& random);

// Whether values of this type would name other parts of the file.
bool holds_addresses(Bytes datatype);

}  // namespace scifuzz::hdf5::map
