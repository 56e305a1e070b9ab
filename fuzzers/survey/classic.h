#pragma once

#include "survey/survey.h"

namespace scifuzz::netcdf {

struct ClassicSurvey {
  Signs signs = {};
  bool has_sound_header = false;
  std::vector<std::string> whole_variables = {};
};

ClassicSurvey survey_classic(const Surveyed& surveyed);

}  // namespace scifuzz::netcdf
