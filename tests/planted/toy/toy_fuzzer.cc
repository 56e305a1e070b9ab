// Property: the toy library opens any file without a memory error.
#include <toy.h>

#include "runtime/target.h"

SCIFUZZ_TARGET(Bytes input) {
  return toy_open(input.data(), input.size()) < 0 ? Outcome::rejected : Outcome{.read = 1};
}
