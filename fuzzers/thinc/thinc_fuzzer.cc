// Property: a sparse model is refused, or survives being written and read again. This tests our own
// reader, since thinc has retired the original; the corpus serves to test other readers.
#include "runtime/target.h"
#include "runtime/wrong_value.h"
#include "thinc/model.h"

SCIFUZZ_TARGET(Bytes input) {
  thinc::Model model;
  try {
    model = thinc::read_model(input);
  } catch (const Refusal& refusal) {
    return rejected_because(refusal.what());
  }
  const thinc::Model again = thinc::read_model(thinc::write_model(model));
  for (auto& [id, row] : model.rows) row = thinc::normalized(row);
  const std::string signature = "a model changes when written and read";
  if (again != model && is_wanted(signature)) report_wrong_value(signature, "");
  return {.read = 1 + model.rows.size()};
}
