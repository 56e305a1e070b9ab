#include "oracle/round_trip.h"

#include "oracle/expectation.h"
#include "runtime/target.h"
#include "runtime/wrong_value.h"

namespace scifuzz::values {

Outcome round_trip(const std::string& target, const Versions& versions, Bytes recipe,
                   const std::function<Outcome(const ScratchFile&)>& write_and_examine) {
  const auto run = [&](bool avoids_known_faults) -> Outcome {
    const ScratchFile file;
    begin_program();
    begin_run(versions, avoids_known_faults);
    try {
      return write_and_examine(file);
    } catch (const WriteFault& fault) {
      const std::string signature = attributed(fault.signature);
      if (!is_wanted(signature)) return {.failed = 1};
      Witness witness{file.content(), {{"target", target}}};
      witness.set_recipe(recipe);
      report_wrong_value(signature, fault.detail, std::move(witness));
    }
  };
  const Outcome outcome = run(true);
  if (has_avoided_any() && !wrong_value_policy().mutes && affords_costly_steps(recipe)) run(false);
  return outcome;
}

}  // namespace scifuzz::values
