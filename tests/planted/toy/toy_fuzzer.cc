// Property: the toy library opens any file without a memory error, and gives its first letter.
#include <toy.h>

#include "runtime/target.h"
#include "runtime/wrong_value.h"

SCIFUZZ_TARGET(Bytes input) {
  const int letter = toy_open(input.data(), input.size());
  if (letter < 0) return Outcome::rejected;
  const std::string signature = "toy: the first letter is wrong";
  if (input.size() > 4 && input[3] != 0 && letter != input[4] && is_wanted(signature))
    report_wrong_value(signature, std::to_string(letter));
  return {.read = 1};
}
