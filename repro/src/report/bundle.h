#pragma once

#include "findings/bugs.h"
#include "report/upstream_test.h"

namespace scifuzz::repro {

struct BundledBug {
  Bug bug;
  const Build* build = nullptr;  // on which its programs were tried
  std::optional<UpstreamTest> test = {};
  Buffer test_file = {};
  std::string why_no_test = {};
};

// One owner's private report of a campaign: a folder that a person can read and send.
class Bundle {
 public:
  // Throws where the folder exists, unless it is an earlier bundle and `force` is given.
  Bundle(std::string owner, fs::path folder, bool force);

  // One that is marked, known or probably published is only listed in the index.
  void add(Bug bug);
  [[nodiscard]] std::vector<BundledBug>& reported() { return reported_; }
  [[nodiscard]] std::size_t count_only_listed() const { return listed_.size(); }

  // It appears whole, or not at all. Returns the path of its index.
  fs::path write(const fs::path& campaign) const;

 private:
  [[nodiscard]] std::string index() const;

  std::string owner_;
  fs::path folder_;
  std::vector<BundledBug> reported_;
  std::vector<Bug> listed_;
};

// The texts' indented blocks, under one copy of each heading.
std::string merge_registrations(const Arguments& texts);

}  // namespace scifuzz::repro
