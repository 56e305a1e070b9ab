#include "faults/calls.h"

#include <utility>

#include "faults/plan.h"

namespace scifuzz::faults {
namespace {

// Of a prefix such as "hid_t file1 = ".
std::string variable_in(std::string prefix) {
  prefix.resize(prefix.rfind(" = "));
  return prefix.substr(prefix.rfind(' ') + 1);
}

// A positive result is a handle, and another run gets another one.
bool is_handle(std::int64_t result) { return result > 0; }

}  // namespace

WatchedCalls::WatchedCalls() { values::call_observer = this; }

WatchedCalls::WatchedCalls(const std::vector<std::int64_t>& expected) : expected_(&expected) {
  values::call_observer = this;
}

WatchedCalls::~WatchedCalls() {
  values::call_observer = nullptr;
  fault.is_on = 0;
}

void WatchedCalls::before() { fault.is_on = fault.path != nullptr; }

void WatchedCalls::after(const std::string& prefix, std::int64_t result) {
  const bool was_on = std::exchange(fault.is_on, 0) != 0;
  results_.push_back(result);
  if (expected_ == nullptr) {
    values::transcribe("CHECK(\"" + std::string(values::last_call()) + "\", " +
                       variable_in(prefix) +
                       (is_handle(result) ? " >= 0" : " == " + std::to_string(result)) + ");");
    return;
  }
  const std::int64_t usual = expected_->at(results_.size() - 1);
  if (is_handle(usual) ? is_handle(result) : result == usual) return;
  // The disk is still full while the writer closes what it has open.
  fault.is_on = was_on && fault.kind != failed_allocation;
  throw Reported{};
}

}  // namespace scifuzz::faults
