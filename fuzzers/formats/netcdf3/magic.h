#pragma once

#include "base/bytes.h"

namespace scifuzz::netcdf {

// CDF-1, CDF-2 or CDF-5.
inline bool is_classic(Bytes image) {
  return as_text(image).starts_with("CDF") && image.size() > 3 &&
         (image[3] == 1 || image[3] == 2 || image[3] == 5);
}

}  // namespace scifuzz::netcdf
