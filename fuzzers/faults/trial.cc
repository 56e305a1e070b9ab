#include "faults/trial.h"

#include <sanitizer/lsan_interface.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cstdio>
#include <utility>

#include "faults/calls.h"
#include "faults/difference.h"
#include "oracle/expectation.h"
#include "protocol/events.h"
#include "runner/runner.h"
#include "runtime/allocation_limit.h"
#include "runtime/stack_samples.h"
#include "runtime/target.h"
#include "runtime/wrong_value.h"

extern "C" {
#include "faults/summary.h"
}

// A build without AddressSanitizer has neither.
#pragma weak __lsan_disable
#pragma weak __lsan_enable

namespace scifuzz::faults {
namespace {

// What the library has allocated meanwhile may leak: none promises otherwise after such a fault.
// The transcript is of the run without the fault.
class AfterTheCleanRun {
 public:
  AfterTheCleanRun() {
    if (&__lsan_disable != nullptr) __lsan_disable();
    values::pauses_transcript = true;
  }
  AfterTheCleanRun(const AfterTheCleanRun&) = delete;
  AfterTheCleanRun& operator=(const AfterTheCleanRun&) = delete;
  ~AfterTheCleanRun() {
    if (&__lsan_enable != nullptr) __lsan_enable();
    values::pauses_transcript = false;
  }
};

// A library that fails to close a file may keep its descriptor. A service never restarts a fuzzer,
// which would run out of them.
void close_descriptors_of_deleted_files(const std::string& beside) {
  constexpr int most_descriptors = 64;
  struct stat folder {};
  if (stat(std::filesystem::path(beside).parent_path().c_str(), &folder) != 0) return;
  for (int descriptor = STDERR_FILENO + 1; descriptor < most_descriptors; ++descriptor) {
    struct stat file {};
    if (fstat(descriptor, &file) == 0 && S_ISREG(file.st_mode) && file.st_nlink == 0 &&
        file.st_dev == folder.st_dev)
      close(descriptor);
  }
}

// The summary, unless the library reports an error.
std::optional<std::string> reading_of(const std::string& path) {
  return summarize(path.c_str()) == 0 ? std::optional<std::string>{summary} : std::nullopt;
}

class Trial {
 public:
  Trial(const Plan& plan, Bytes recipe) : plan_(plan), recipe_(recipe) {
    current = this;
    if (runs_on_a_service) close_descriptors_of_deleted_files(file_.path());
    refuse_allocations_where([](std::uint64_t size) { return current->refuses(size); });
  }
  Trial(const Trial&) = delete;
  Trial& operator=(const Trial&) = delete;
  ~Trial() {
    refuse_allocations_where(nullptr);
    fault = {};
    current = nullptr;
  }

  // Without the fault. Returns how many calls it could strike, or nothing for a recipe that the
  // library refuses or gets wrong anyway, which is the round trip's business.
  std::optional<long> rehearse() {
    values::begin_program();
    values::begin_run(subject_.versions, true);
    arm(0);
    WatchedCalls calls;
    if (!write(file_, [] { values::transcribe("if (fault.kind == death_after_flush) _exit(0);"); }))
      return {};
    results_ = calls.results();
    whole_file_ = file_.content();
    const long in_writing = std::exchange(fault.calls, 0);
    fault.is_on = 1;
    expected_ = reading_of(file_.path());
    fault.is_on = 0;
    calls_ = plan_.kind == death_after_flush ? 1 : plan_.while_reading ? fault.calls : in_writing;
    values::transcribe(in_c(plan_.among(calls_)));
    return expected_ ? std::optional{calls_} : std::nullopt;
  }

  // Empty where nothing is wrong.
  std::optional<Loss> strike() {
    const AfterTheCleanRun after;
    arm(calls_);
    fault.on_strike = [](const char* call) { current->note_strike(call); };
    return plan_.while_reading ? read_with_the_fault() : write_with_the_fault();
  }

  void report(const Loss& loss, Bytes input) {
    values::begin_run(subject_.versions, wrong_value_policy().mutes);
    if (subject_.cause_in != nullptr &&
        values::avoids(subject_.cause_in({struck_.kind, call_, within_, whole_file_})))
      return;
    Witness witness{file_.content(), {{"target", subject_.target}}};
    witness.set_recipe(input);
    report_wrong_value_at(
        stack_, loss.kind + " after " + describe_kind(struck_, call_),
        (wrong_value_policy().prints_evidence ? "" : what_happens()) + loss.detail,
        std::move(witness));
  }

  [[nodiscard]] bool has_struck() const { return !call_.empty(); }

 private:
  static inline Trial* current = nullptr;

  void arm(long calls) {
    fault = plan_.among(calls);
    fault.path = file_.path().c_str();
  }

  [[nodiscard]] std::string what_happens() const {
    return (within_.empty() ? "While the file is read, " : "In " + within_ + ", ") +
           describe(struck_, call_, calls_) + ".\n";
  }

  bool refuses(std::uint64_t size) {
    if (fault.is_on != 0 && fault.number != 0 && wrong_value_policy().prints_evidence) {
      fault.is_on = 0;
      allocations_.emplace_back(watched_ ? watched_->results().size() : 0, size);
      fault.is_on = 1;
    }
    return fails_allocation() != 0;
  }

  // See report/program.c.
  void transcribe_the_allocation() const {
    const auto& [calls, size] = allocations_.back();
    values::pauses_transcript = false;
    values::transcribe("struck_after_calls = " + std::to_string(calls) +
                       ", struck_size = " + std::to_string(size) + ", plan.number = " +
                       std::to_string(std::ranges::count(allocations_, allocations_.back())) + ';');
    values::pauses_transcript = true;
  }

  // This is within the library's call.
  void note_strike(const char* call) {
    const int was_on = std::exchange(fault.is_on, 0);
    has_had_a_fault = true;
    stack_ = current_stack();
    struck_ = fault;
    call_ = call;
    within_ = plan_.while_reading ? "" : values::last_call();
    if (fault.kind >= death) left_by_death_ = file_.content();
    // For the report of a crash that may follow.
    if (wrong_value_policy().prints_evidence) {
      std::fprintf(stderr, "%s", what_happens().c_str());
      if (fault.kind == failed_allocation) transcribe_the_allocation();
    }
    // It may have left the library's own tables half made.
    needs_a_new_runner |= fault.kind == failed_allocation;
    fault.is_on = was_on;
  }

  bool write(const ScratchFile& file, const std::function<void()>& flushed) const try {
    return subject_.write(recipe_, file.path(),
                          plan_.kind == death_after_flush ? flushed : nullptr);
  } catch (const values::WriteFault&) {
    return false;
  } catch (const Reported&) {
    return false;
  }

  bool write_again(const ScratchFile& file) {
    values::begin_run(subject_.versions, true);
    watched_.emplace(results_);
    const bool is_written = write(file, [&] { note_strike(values::last_call()); });
    watched_.reset();
    return is_written;
  }

  std::optional<Loss> read_with_the_fault() {
    fault.is_on = 1;
    const std::optional<std::string> found = reading_of(file_.path());
    fault.is_on = 0;
    if (!has_struck() || !found || found == expected_) return {};
    return Loss{"a wrong reading",
                "No call reports an error, and " + difference(*expected_, found)};
  }

  std::optional<Loss> write_with_the_fault() {
    unlink(file_.path().c_str());
    const bool is_written = write_again(file_);
    fault.path = nullptr;
    if (!has_struck()) return {};
    if (plan_.kind >= death) return read_what_death_has_left();
    if (!is_written) return write_another_file();
    const std::optional<std::string> found = reading_of(file_.path());
    if (found == expected_) return {};
    return Loss{std::string(silent_loss),
                "No call reports an error, and " + difference(*expected_, found)};
  }

  std::optional<Loss> write_another_file() {
    needs_a_new_runner = true;  // One that could not be closed stays open in the library.
    const ScratchFile other{"other"};
    const std::optional<std::string> found =
        write_again(other) ? reading_of(other.path()) : std::nullopt;
    if (found == expected_) return {};
    return Loss{"another file is lost",
                "That is reported. The same calls then go to another file, without a fault, and " +
                    difference(*expected_, found)};
  }

  // Between two flushes nothing is promised, but reading must not crash.
  std::optional<Loss> read_what_death_has_left() {
    const ScratchFile left{left_by_death_, "other"};
    const std::optional<std::string> found = reading_of(left.path());
    if (plan_.kind == death || found == expected_ ||
        (!found && !subject_.opens_when_flushed(left_by_death_)))
      return {};
    return Loss{std::string(silent_loss),
                "The flush has succeeded, and " + difference(*expected_, found)};
  }

  Subject subject_ = subject();
  Plan plan_;
  Bytes recipe_;
  ScratchFile file_;

  std::vector<std::int64_t> results_;
  std::optional<std::string> expected_;
  Buffer whole_file_;
  long calls_ = 0;

  std::optional<WatchedCalls> watched_;
  // For the transcript: after how many calls each came, and its size.
  std::vector<std::pair<std::size_t, std::uint64_t>> allocations_;
  struct fault struck_ {};
  std::string call_;    // of the system
  std::string within_;  // the library's
  SavedStack stack_;
  Buffer left_by_death_;
};

}  // namespace

Outcome run(Bytes input) {
  const Plan plan = Plan::of(input);
  Trial trial{plan, recipe_in(input)};
  const std::optional<long> calls = trial.rehearse();
  if (!calls) return Outcome::rejected;
  if (*calls == 0 || plan.place == 0) return {.read = 1};
  if (const std::optional<Loss> loss = trial.strike()) trial.report(*loss, input);
  return {.read = trial.has_struck() ? 2U : 1U};
}

std::vector<Buffer> sweep(Bytes input) {
  constexpr long most_places = 0xffff;
  std::vector<Buffer> inputs;
  for (Plan plan : std::initializer_list<Plan>{{failed_write, false, true},
                                               {failed_write},
                                               {failed_read, true},
                                               {death_after_flush},
                                               {short_write, false, true},
                                               {short_write},
                                               {failed_read},
                                               {failed_read, true, true},
                                               {short_read, true},
                                               {short_read},
                                               {interrupted_read, true},
                                               {interrupted_read},
                                               {death},
                                               {failed_allocation},
                                               {failed_allocation, true}}) {
    const long calls = Trial{plan, recipe_in(input)}.rehearse().value_or(0);
    for (plan.place = 1; plan.place <= std::min(calls, most_places); ++plan.place) {
      plan.error = static_cast<std::uint8_t>(plan.place - 1);
      inputs.push_back(plan.with(recipe_in(input)));
    }
  }
  return inputs;
}

}  // namespace scifuzz::faults
