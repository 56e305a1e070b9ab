#include "campaign/retries.h"

#include <system_error>

#include "io/error.h"
#include "io/progress.h"
#include "process/interrupt.h"

namespace scifuzz::repro {
namespace {

constexpr unsigned most_failures_in_a_row = 5;

// A file that is gone was most likely another campaign's to remove.
bool is_of_the_machine(const std::runtime_error& error) {
  const auto* of_a_call = dynamic_cast<const std::system_error*>(&error);
  return dynamic_cast<const MachineFault*>(&error) != nullptr ||
         (of_a_call != nullptr && of_a_call->code() != std::errc::no_such_file_or_directory);
}

}  // namespace

bool Retries::attempt(const std::function<bool()>& step) try {
  if (!step()) return false;
  note_progress();
  return true;
} catch (const Interrupted&) {
  throw;
} catch (const std::runtime_error& error) {
  if (is_of_the_machine(error) || ++failures_in_a_row_ == most_failures_in_a_row) throw;
  last_failure_ = std::current_exception();
  tell(fmt::format("repro: {}. The campaign goes on.", error.what()));
  return false;
}

void Retries::finish() const {
  if (last_failure_ && !has_worked_) std::rethrow_exception(last_failure_);
}

}  // namespace scifuzz::repro
