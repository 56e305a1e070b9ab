// The conditions of the faults in ../known_faults.txt, each as narrow as it is known.
#pragma once

#include "hdf5/roundtrip/selection.h"
#include "hdf5/roundtrip/writer.h"
#include "oracle/known_faults.h"

namespace scifuzz::hdf5::roundtrip {

// Whether it is a union that the library miscounts.
bool joins_an_early_part(const Selection& selection);

// Each names the known fault that the step or the read would meet, or is null.
using values::avoids;
using values::Cause;

// For a write or a read.
Cause cause_in_selections(const Model& model, const Transfer& transfer);
// For the values of a write, as they are to be stored.
Cause cause_in_values(const Model& model, const std::vector<values::Expected>& stored);
Cause cause_in_resizing(const Model& model, const Extents& shape);
// For a read that is wrong, and has been shrunk. It `fails` where the library returns an error.
Cause cause_in_read(const Model& model, const Transfer& transfer, bool fails);

}  // namespace scifuzz::hdf5::roundtrip
