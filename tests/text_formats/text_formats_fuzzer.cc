// Property: the parsers of witnesses, views, known faults, valgrind's logs, functions' names, stack
// traces and readers' answers are safe on any bytes.
#include <cstdlib>
#include <stdexcept>

#include "base/text.h"
#include "compare/descriptions.h"
#include "compare/views.h"
#include "protocol/events.h"
#include "protocol/known_faults.h"
#include "protocol/witness.h"
#include "runtime/target.h"
#include "verdict/exception.h"
#include "verdict/function_name.h"
#include "verdict/memcheck_log.h"

SCIFUZZ_TARGET(Bytes input) {
  const std::string text{as_text(input)};
  try {
    for (const KnownFault& fault : parse_known_faults(text)) {
      if (fault.affects(fault.mended)) std::abort();
    }
  } catch (const std::runtime_error&) {
    // Most text is no such list.
  }
  parse_event(text);
  repro::first_memcheck_error(text, repro::parse_mappings(text));
  if (const auto found = repro::find_exception(text); found && found->type.find(' ') != text.npos)
    std::abort();
  repro::judge_description(
      R"({"objects": {"/": {"dimensions": {"x": 2}}, "/a": {"shape": [2], "axes": ["x"],
      "values": [1.5, {"fields": {"b": [1]}}], "attributes": {"c": ["text"]}}}})",
      text);
  const std::string name = repro::plain_name(text);
  if (name.find(' ') != std::string::npos) std::abort();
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
