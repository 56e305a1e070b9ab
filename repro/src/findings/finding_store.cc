#include "findings/finding_store.h"

#include <algorithm>
#include <tuple>

namespace scifuzz::repro {
namespace {

void write_inputs(const fs::path& folder, Bytes input, std::string_view report) {
  write_file(folder / "original", input);
  write_file(folder / "minimized", input);
  write_file(folder / "report.md", report);
}

}  // namespace

FindingStore::FindingStore(fs::path folder) : folder_(std::move(folder)) {}

std::vector<Finding> FindingStore::all() const {
  const std::scoped_lock lock{mutex_};
  std::map<std::tuple<Verdict, std::string, std::string>, const Finding*> ordered;
  for (const auto& [id, finding] : findings_) {
    ordered[{finding.result.verdict, finding.group(), id}] = &finding;
  }
  std::vector<Finding> findings;
  findings.reserve(ordered.size());
  for (const auto& [order, finding] : ordered) findings.push_back(*finding);
  return findings;
}

std::optional<Finding> FindingStore::find(const std::string& id) const {
  const std::scoped_lock lock{mutex_};
  const auto found = findings_.find(id);
  return found == findings_.end() ? std::nullopt : std::optional{found->second};
}

std::optional<Finding> FindingStore::reread(const std::string& id) {
  const std::scoped_lock lock{mutex_};
  update(id, [](Finding& /*stored*/) {});
  return find(id);
}

std::set<std::string> FindingStore::wrong_values() const {
  const std::scoped_lock lock{mutex_};
  std::set<std::string> signatures;
  for (const auto& [id, finding] : findings_) {
    if (finding.result.verdict == Verdict::wrong_value) signatures.insert(finding.result.signature);
  }
  return signatures;
}

bool FindingStore::add(const Finding& finding, Bytes input, std::string_view report) {
  const std::scoped_lock lock{mutex_};
  if (!fs::exists(folder_of(finding.id))) {
    const ScratchFolder staged{folder_};
    write_inputs(staged.path(), input, report);
    write_finding(staged.path(), finding);
    if (staged.publish(folder_of(finding.id))) {
      findings_[finding.id] = finding;
      return true;
    }
  }
  bool replaced = false;
  update(finding.id, [&](Finding& stored) {
    const std::uint64_t count = stored.count + 1;
    replaced = stored.flaky && !finding.flaky;
    if (replaced) {
      write_inputs(folder_of(finding.id), input, report);
      stored = finding;
    }
    stored.count = count;
  });
  return replaced;
}

void FindingStore::count_again(const std::string& id) {
  const std::scoped_lock lock{mutex_};
  ++unwritten_counts_[id];
}

void FindingStore::update(const std::string& id, const std::function<void(Finding&)>& change) {
  const std::scoped_lock lock{mutex_};
  const Descriptor others_locked_out = lock_file(folder_ / ".lock");
  // The user may remove a finding at any time; it is then stored anew when it is next seen.
  findings_.erase(id);
  if (!fs::exists(folder_of(id))) return;
  Finding finding = read_finding(folder_of(id));
  change(finding);
  write_finding(folder_of(id), finding);
  findings_[id] = std::move(finding);
}

void FindingStore::synchronize() {
  const std::scoped_lock lock{mutex_};
  for (const auto& entry : std::exchange(unwritten_counts_, {})) {
    update(entry.first, [&](Finding& finding) { finding.count += entry.second; });
  }
  for (const fs::path& folder : list_folder(folder_)) {
    if (findings_.contains(folder.filename()) || !fs::exists(folder / "finding.json")) continue;
    Finding finding = read_finding(folder);
    finding.id = folder.filename();
    findings_[finding.id] = std::move(finding);
  }
}

}  // namespace scifuzz::repro
