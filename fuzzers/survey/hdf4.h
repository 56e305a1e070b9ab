#pragma once

#include <map>

#include "survey/survey.h"

namespace scifuzz::hdf4 {

struct Survey {
  Signs signs = {};
  bool is_complete = false;  // every element has been checked
  // By tag and reference number, the dataset, image or Vdata of each special element that has one.
  std::map<std::pair<std::uint64_t, std::uint64_t>, std::string> owners = {};
};

Survey survey(const Surveyed& surveyed);

}  // namespace scifuzz::hdf4
