#include "findings/finding_store.h"

#include <algorithm>
#include <tuple>

#include "io/error.h"
#include "io/text.h"
#include "verdict/signature.h"

namespace scifuzz::repro {
namespace {

void keep_other(const fs::path& folder, Bytes input) {
  fs::create_directories(folder / "others");
  write_file(folder / "others" / fingerprint(input), input);
}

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
  const auto found = findings_.find(place_of(id));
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
  while (fs::exists(folder_of(finding.id)) && !read_or_name(place_of(finding.id))) {
  }
  seen_.insert(place_of(finding.id));
  if (!fs::exists(folder_of(finding.id))) {
    const ScratchFolder staged{folder_};
    write_inputs(staged.path(), input, report);
    write_finding(staged.path(), finding);
    if (staged.publish(folder_of(finding.id))) {
      remember(place_of(finding.id), finding);
      return true;
    }
  }
  bool replaced = false;
  update(finding.id, [&](Finding& stored) {
    const std::uint64_t count = stored.count + 1;
    replaced = stored.flaky && !finding.flaky;
    if (replaced) {
      keep_other(folder_of(finding.id), read_file(folder_of(finding.id) / "original"));
      write_inputs(folder_of(finding.id), input, report);
      stored = finding;
    }
    stored.count = count;
    stored.last_seen = finding.last_seen;
  });
  return replaced;
}

void FindingStore::count_again(const std::string& id) {
  const std::scoped_lock lock{mutex_};
  ++unwritten_counts_[id];
  seen_.insert(place_of(id));
}

std::uint64_t FindingStore::additions() const {
  const std::scoped_lock lock{mutex_};
  return seen_.size() + further_inputs_;
}

bool FindingStore::has_seen(const std::string& id) const {
  const std::scoped_lock lock{mutex_};
  return seen_.contains(id);
}

void FindingStore::update(const std::string& id, const std::function<void(Finding&)>& change) {
  const std::scoped_lock lock{mutex_};
  const Descriptor others_locked_out = lock_file(folder_ / ".lock");
  // The user may remove a finding at any time; it is then stored anew when it is next seen.
  const std::string place = place_of(id);
  findings_.erase(place);
  std::optional<Finding> finding = read_or_name(place);
  if (!finding) return;
  change(*finding);
  write_finding(folder_ / place, *finding);
  remember(place, std::move(*finding));
}

void FindingStore::migrate(const std::string& id, const Result& replay) {
  const std::optional<Finding> known = find(id);
  if (known && is_former_signature(known->result.signature, replay))
    update(id, [&](Finding& stored) { stored.result.signature = replay.signature; });
}

void FindingStore::remember(const std::string& place, Finding finding) {
  if (const std::string id = finding_id(finding.result); id != place && !fs::exists(folder_ / id))
    migrated_[id] = place;
  finding.id = place;
  finding.folder = folder_ / place;
  findings_[place] = std::move(finding);
}

void FindingStore::keep_also(const std::string& id, Bytes input) {
  update(id, [&](Finding& /*stored*/) {
    ++further_inputs_;
    if (as_text(input) != read_text(folder_of(id) / "original")) keep_other(folder_of(id), input);
  });
}

std::string FindingStore::place_of(std::string id) const {
  const std::scoped_lock lock{mutex_};
  if (migrated_.contains(id) && fs::exists(folder_ / migrated_.at(id))) return migrated_.at(id);
  while (unusable_.contains(id)) id += "-again";
  return id;
}

std::optional<Finding> FindingStore::read_or_name(const std::string& name) {
  const fs::path folder = folder_ / name;
  try {
    if (!fs::exists(fs::symlink_status(folder))) return {};
    if (!fs::is_directory(folder)) fail("it is no finding's folder");
    Finding finding = read_finding(folder);
    finding.id = name;
    for (const char* input : {"original", "minimized"}) read_start_of_file(folder / input, 0);
    return finding;
  } catch (const std::runtime_error& error) {
    unusable_.insert(name);
    leave_out(folder, error.what());
    return {};
  }
}

std::size_t FindingStore::count_damaged() const {
  const std::scoped_lock lock{mutex_};
  return static_cast<std::size_t>(
      std::count_if(unusable_.begin(), unusable_.end(),
                    [&](const std::string& name) { return fs::is_directory(folder_ / name); }));
}

void FindingStore::synchronize() {
  const std::scoped_lock lock{mutex_};
  for (const auto& entry : std::exchange(unwritten_counts_, {})) {
    update(entry.first, [&](Finding& finding) {
      finding.count += entry.second;
      finding.last_seen = time_of_day();
    });
  }
  for (const fs::path& folder : list_folder(folder_)) {
    const std::string name = folder.filename();
    if (findings_.contains(name) || unusable_.contains(name)) continue;
    if (std::optional<Finding> finding = read_or_name(name)) remember(name, std::move(*finding));
  }
}

std::vector<Finding> all_findings(const Layout& campaign) {
  FindingStore store{campaign.findings()};
  store.synchronize();
  if (store.count_damaged() != 0)
    fail("{} cannot be read", counted(store.count_damaged(), "finding"));
  return store.all();
}

}  // namespace scifuzz::repro
