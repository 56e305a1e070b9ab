#include "campaign/recorder.h"

#include <fmt/format.h>

#include "exec/recipes.h"
#include "io/text.h"
#include "report/markdown.h"
#include "verdict/harm.h"
#include "verdict/signature.h"

namespace scifuzz::repro {

// One function can have two bugs of one kind, and a change may have brought the second.
void Recorder::keep_if_at_another_line(const std::string& id, const Result& result, Bytes input) {
  const Frame* frame = faulting_frame(result.stack);
  if (frame == nullptr || !is_fatal(result.verdict)) return;
  {
    const std::scoped_lock lock{lines_mutex_};
    if (!lines_seen_.emplace(id, frame->location).second) return;
  }
  const std::optional<Finding> known = store_.find(id);
  const Frame* first = known ? faulting_frame(known->result.stack) : nullptr;
  if (first != nullptr && first->location != frame->location) store_.keep_also(id, input);
}

std::string Recorder::record(Executor& executor, const std::string& target, const Result& result,
                             Bytes input, bool flaky) {
  Finding finding = make_finding(build_, target, result, limits_);
  finding.flaky = flaky;
  for (const Finding& old : store_.find(finding.id) ? std::vector<Finding>{} : store_.all()) {
    if (!is_former_signature(old.result.signature, result)) continue;
    const Buffer own_input = read_file(store_.folder_of(old.id) / "minimized");
    store_.migrate(old.id, executor.run({old.target, own_input, old.limits}));
  }
  const Buffer stored = input_to_store(target, input, result);
  if (store_.add(finding, stored, markdown_report(finding, stored)) && announces_) {
    tell(fmt::format("new{}: {}: {}", flaky ? " (flaky)" : "", target, result.signature));
  }
  if (!tells_bugs_apart(result)) store_.keep_also(finding.id, stored);
  keep_if_at_another_line(finding.id, result, stored);
  return finding.id;
}

}  // namespace scifuzz::repro
