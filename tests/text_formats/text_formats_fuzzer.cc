// Property: the parsers of witnesses, views and mute lists are safe on any bytes.
#include <cstdlib>
#include <stdexcept>

#include "base/text.h"
#include "compare/views.h"
#include "protocol/mute_list.h"
#include "protocol/witness.h"
#include "runtime/target.h"

SCIFUZZ_TARGET(Bytes input) {
  const std::string text{as_text(input)};
  parse_mute_list(text);
  repro::compare_views(text.substr(0, text.size() / 2), text.substr(text.size() / 2));
  for (const repro::Difference& difference : repro::compare_views(text, text)) {
    if (difference.kind != "a line is repeated or unknown") std::abort();
  }
  try {
    // With a right last line, since no mutation would find its checksum.
    const Witness witness =
        parse_witness(as_bytes(text + "\nscifuzz witness 1 0 " + fingerprint(input) + '\n'));
    if (parse_witness(serialize(witness)) != witness) std::abort();
    return {.read = witness.recipe().size() + witness.lines("expected").size()};
  } catch (const std::runtime_error&) {
    return Outcome::rejected;
  }
}
