// The conditions of the faults in ../known_faults.txt, each as narrow as it is known.
#pragma once

#include "netcdf/roundtrip/rules.h"
#include "oracle/known_faults.h"

namespace scifuzz::netcdf::roundtrip {

// Each names the known fault that the step or the read would meet, or is null.
using values::avoids;
using values::Cause;

// `stem` is 'g', 'd', 'v' or 'a', for a group, dimension, variable or attribute.
Cause cause_in_name(const Model& model, const NewName& name, char stem);
// For giving a variable, new or old, the name of one of its dimensions.
Cause cause_in_sharing_name(const Model& model, const Variable& variable,
                            const Dimension& dimension);
Cause cause_in_defining_coordinate(const Model& model, const Dimension& dimension);
Cause cause_in_renaming(const Model& model, const Variable& variable, const NewName& name);
Cause cause_in_renaming(const Model& model, const Dimension& dimension);
Cause cause_in_storing(const Model& model, const Attribute& attribute);
// For reading its values.
Cause cause_in_read(const Model& model, const Attribute& attribute);
// For renaming or deleting it.
Cause cause_in_dropping_name(const Model& model, const Attribute& attribute);
Cause cause_in_renaming(const Model& model, const NewName& group_name);
Cause cause_in_write(const Model& model, const Variable& variable, const Request& request);
Cause cause_in_filling(const Variable& variable);
Cause cause_in_quantizing(const Variable& variable, const Quantization& quantization);
// For a value that is out of range, and gets no range error.
Cause cause_in_narrowing(Element from, values::Value value, Element to);
// For a read that is wrong, and has been shrunk. It `fails` where the library returns an error.
Cause cause_in_read(const Model& model, const Variable& variable, const Request& request,
                    bool fails);

}  // namespace scifuzz::netcdf::roundtrip
