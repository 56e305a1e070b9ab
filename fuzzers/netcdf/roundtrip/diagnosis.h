// From a read that is wrong to the signature of its fault. Findings and known_faults.txt hold these
// signatures, so their wording is part of the stored format.
#pragma once

#include "netcdf/roundtrip/model.h"
#include "netcdf/roundtrip/question.h"

namespace scifuzz::netcdf::roundtrip {

values::Expectation expectation_for(const Model& model, const Variable& variable,
                                    const Request& request);

// For values::shrink().
std::vector<Question> simpler_reads(const Question& question, std::size_t first_wrong);

// For a read that has been shrunk. It `fails` where the library returns an error.
std::string diagnose_values(const Model& model, const Variable& variable, const Question& question,
                            bool fails);

// `name` is that of the thing that was asked about.
std::string diagnose_structure(const Model& model, Question::Topic topic, const std::string& name,
                               bool fails);

}  // namespace scifuzz::netcdf::roundtrip
