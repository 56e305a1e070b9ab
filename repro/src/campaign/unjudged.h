#pragma once

#include <mutex>
#include <optional>
#include <set>

#include "builds/build.h"
#include "findings/layout.h"

namespace scifuzz::repro {

// Hands out the corpus entries that a build has not replayed yet. Safe to share among threads.
class UnjudgedEntries {
 public:
  struct Entry {
    std::string target;
    fs::path path;
  };

  // What a build without coverage has replayed is kept in the campaign's folder, since it owes
  // every entry a replay. Any other begins anew with each run.
  UnjudgedEntries(const Build& build, const Layout& layout, std::vector<Target> targets);

  std::optional<Entry> take();
  void mark_judged(const Entry& entry) const;

  // Without those that have been taken.
  [[nodiscard]] std::size_t count() const;

 private:
  [[nodiscard]] std::vector<fs::path> not_taken(const std::string& target) const;

  const Layout& layout_;
  std::vector<Target> targets_;
  fs::path records_;  // empty where nothing is kept
  mutable std::mutex mutex_;
  std::set<fs::path> taken_;
  std::vector<Entry> batch_;
};

// For what a campaign remembers of these very library files. It changes when they do.
fs::path records_of(const Build& build, const Layout& layout);

// The names of the entries that are recorded there.
std::set<std::string> judged_names(const fs::path& records, const std::string& target);

}  // namespace scifuzz::repro
