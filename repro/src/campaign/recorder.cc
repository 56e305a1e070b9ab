#include "campaign/recorder.h"

#include <fmt/format.h>

#include "io/text.h"
#include "replay/recipes.h"
#include "report/markdown.h"
#include "verdict/harm.h"
#include "verdict/signature.h"

namespace scifuzz::repro {

// A finding that is stored under a signature of version 1 keeps its id, for the bug that its own
// input shows. Any other bug which that signature covered gets a new one.
std::optional<std::string> Recorder::former_id(Replayer& replayer, const Result& result) {
  if (result.former_signature == result.signature) return {};
  const std::optional<Finding> stored =
      store_.find(finding_id({result.verdict, result.former_signature}));
  if (!stored) return {};
  const std::scoped_lock lock{former_mutex_};
  if (!present_signatures_.contains(stored->id)) {
    const Buffer input = read_file(store_.folder_of(stored->id) / "minimized");
    const std::string signature =
        replayer.replay(stored->target, input, {stored->limits}).signature;
    present_signatures_[stored->id] = signature;
  }
  return present_signatures_[stored->id] == result.signature ? std::optional{stored->id}
                                                             : std::nullopt;
}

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

std::string Recorder::record(Replayer& replayer, const std::string& target, const Result& result,
                             Bytes input, bool flaky) {
  Finding finding = make_finding(build_, target, result, limits_);
  finding.flaky = flaky;
  const Buffer stored = input_to_store(target, input, result);
  if (const std::optional<std::string> id = former_id(replayer, result)) {
    store_.count_again(finding.id = *id);
  } else if (store_.add(finding, stored, markdown_report(finding, stored)) && announces_) {
    tell(fmt::format("new{}: {}: {}", flaky ? " (flaky)" : "", target, result.signature));
  }
  if (!tells_bugs_apart(result)) store_.keep_also(finding.id, stored);
  keep_if_at_another_line(finding.id, result, stored);
  return finding.id;
}

}  // namespace scifuzz::repro
