#pragma once

#include "formats/format_map.h"

namespace scifuzz::hdf5::map {

// Gives an object header one of the donor's messages: in place of one of its type, or beside the
// others. One that does not fit goes into a new continuation block at the end of the file. Or cuts
// a message short within a sound frame, which no change of a field does.
bool splice_message(const FormatMap& map, Buffer& file, const FormatMap& donor_map, Bytes donor,
                    Random& random);

}  // namespace scifuzz::hdf5::map
