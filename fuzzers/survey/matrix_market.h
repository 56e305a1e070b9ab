#pragma once

#include "survey/survey.h"

namespace scifuzz::matrix_market {

Signs survey(const Surveyed& surveyed);

}  // namespace scifuzz::matrix_market
