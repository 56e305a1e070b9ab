// A reader with one bug of each kind, to test the tool itself. A word in the input sets each off.
#include "planted/bugs.h"
#include "runtime/target.h"

SCIFUZZ_TARGET(Bytes input) {
  return planted::read(as_text(input)) ? Outcome{} : Outcome::rejected;
}
