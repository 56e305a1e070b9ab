#include "campaign/unjudged.h"

#include <fmt/format.h>

#include <algorithm>
#include <fstream>
#include <random>

#include "io/text.h"

namespace scifuzz::repro {
namespace {

constexpr std::size_t batch_size = 25;

}  // namespace

fs::path records_of(const Build& build, const Layout& layout) {
  std::string identity = build.flavour();
  for (const Library& library : build.libraries) {
    for (const std::string& file : library.link_flags) {
      if (!file.starts_with('/') || !fs::exists(file)) continue;
      identity += fmt::format(" {} {} {}", file, fs::file_size(file),
                              fs::last_write_time(file).time_since_epoch().count());
    }
  }
  return layout.judged() / fingerprint(as_bytes(identity));
}

std::set<std::string> judged_names(const fs::path& records, const std::string& target) {
  std::set<std::string> names;
  std::ifstream list{records / (target + ".txt")};
  for (std::string name; std::getline(list, name);) names.insert(name);
  return names;
}

UnjudgedEntries::UnjudgedEntries(const Build& build, const Layout& layout,
                                 std::vector<Target> targets)
    : layout_(layout), targets_(std::move(targets)) {
  if (build.is_instrumented()) return;
  records_ = records_of(build, layout);
  fs::create_directories(records_);
  for (const Target& target : targets_) {
    for (const std::string& name : judged_names(records_, target.name))
      taken_.insert(layout.corpus(target.name) / name);
  }
}

// A short campaign cannot replay everything, so it takes random batches, from each target in turn.
std::optional<UnjudgedEntries::Entry> UnjudgedEntries::take() {
  const std::scoped_lock lock{mutex_};
  if (batch_.empty()) {
    std::mt19937 random{std::random_device{}()};
    for (const Target& target : targets_) {
      std::vector<fs::path> fresh = not_taken(target.name);
      std::shuffle(fresh.begin(), fresh.end(), random);
      fresh.resize(std::min(fresh.size(), std::max(batch_size, fresh.size() / 8)));
      for (fs::path& path : fresh) batch_.push_back({target.name, std::move(path)});
    }
    std::shuffle(batch_.begin(), batch_.end(), random);
  }
  if (batch_.empty()) return {};
  Entry entry = std::move(batch_.back());
  batch_.pop_back();
  taken_.insert(entry.path);
  return entry;
}

void UnjudgedEntries::mark_judged(const Entry& entry) const {
  if (!records_.empty()) append_line(records_ / (entry.target + ".txt"), entry.path.filename());
}

std::size_t UnjudgedEntries::count() const {
  const std::scoped_lock lock{mutex_};
  std::size_t count = 0;
  for (const Target& target : targets_) count += not_taken(target.name).size();
  return count;
}

std::vector<fs::path> UnjudgedEntries::not_taken(const std::string& target) const {
  std::vector<fs::path> paths = list_folder(layout_.corpus(target));
  std::erase_if(paths, [&](const fs::path& path) { return taken_.contains(path); });
  return paths;
}

}  // namespace scifuzz::repro
