#pragma once

#include <string>

#include "mutate/variants.h"

namespace scifuzz::repro {

// No two are equal, and none equals the file.
std::vector<Variant> distinct(const Variants& variants, Bytes file);

// Such as "dimension: length at 24 = 0".
std::string describe(const Variant& variant);

}  // namespace scifuzz::repro
