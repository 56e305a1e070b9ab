#pragma once

#include <functional>
#include <map>
#include <mutex>
#include <optional>
#include <set>
#include <vector>

#include "findings/finding.h"
#include "findings/layout.h"

namespace scifuzz::repro {

// The findings/ folder of a campaign: one finding for each signature. Safe to share among threads,
// and the folder among processes.
class FindingStore {
 public:
  // It knows no finding until synchronize().
  explicit FindingStore(fs::path folder);

  [[nodiscard]] fs::path folder_of(const std::string& id) const { return folder_ / place_of(id); }

  // By verdict, then by group, then by signature.
  [[nodiscard]] std::vector<Finding> all() const;
  [[nodiscard]] std::optional<Finding> find(const std::string& id) const;

  // As it is on disk now.
  std::optional<Finding> reread(const std::string& id);

  [[nodiscard]] std::set<std::string> wrong_values() const;  // their signatures

  // Stores a finding, or counts it if its signature is there. One that repeats takes the place of
  // a flaky one. Returns whether it was stored.
  bool add(const Finding& finding, Bytes input, std::string_view report = {});

  void count_again(const std::string& id);
  // Grows when this process first meets a finding, or keeps another input with one.
  [[nodiscard]] std::uint64_t additions() const;

  // Whether this process has added or counted it.
  [[nodiscard]] bool has_seen(const std::string& id) const;
  // Takes a replay of a finding's own input. One that is stored under a former signature gets the
  // present one, and keeps its id.
  void migrate(const std::string& id, const Result& replay);

  // Keeps a further input with a finding, which may be of another bug.
  void keep_also(const std::string& id, Bytes input);

  // Changes a stored finding, with other processes locked out. `change` may write in its folder.
  void update(const std::string& id, const std::function<void(Finding&)>& change);

  // Writes the counts, and reads what other campaigns have added. What it cannot read it names
  // once, and leaves as it is.
  void synchronize();
  [[nodiscard]] std::size_t count_damaged() const;

 private:
  void remember(const std::string& place, Finding finding);
  // The id, unless a migrated finding has its signature, or something unusable has taken that name.
  [[nodiscard]] std::string place_of(std::string id) const;
  std::optional<Finding> read_or_name(const std::string& name);

  fs::path folder_;
  std::map<std::string, std::string> migrated_;  // places, by the id that the signature would give
  std::set<std::string> unusable_;
  std::set<std::string> seen_;
  std::uint64_t further_inputs_ = 0;
  mutable std::recursive_mutex mutex_;
  std::map<std::string, Finding> findings_;
  std::map<std::string, std::uint64_t> unwritten_counts_;
};

// Throws where one cannot be read.
std::vector<Finding> all_findings(const Layout& campaign);

}  // namespace scifuzz::repro
