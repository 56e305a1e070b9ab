// The attributes of a round trip's dataset: their steps, and their part of the exam.
#pragma once

#include "hdf5/roundtrip/calls.h"
#include "hdf5/roundtrip/writer.h"

namespace scifuzz::hdf5::roundtrip {

// Adds some, or overwrites, renames or deletes one. Throws values::WriteFault.
void change_attributes(values::Choices& choices, const Id& dataset, Model& model);

// Reads each by its name and by its place in either order, and asks for those that are gone.
// Reports as examine() does.
std::uint64_t examine_attributes(const Model& model, const Handle& opened, const ScratchFile& file,
                                 Bytes recipe);

values::Answer repeat_attribute_read(const Handle& opened, const Witness& witness);

}  // namespace scifuzz::hdf5::roundtrip
