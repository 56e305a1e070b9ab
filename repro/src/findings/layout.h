#pragma once

#include <string>

#include "io/files.h"

namespace scifuzz::repro {

// Where things are in a campaign's folder.
struct Layout {
  fs::path root;

  [[nodiscard]] fs::path corpus(const std::string& target) const {
    return root / "corpus" / target;
  }
  [[nodiscard]] fs::path findings() const { return root / "findings"; }
  [[nodiscard]] fs::path pruning() const { return root / "pruning"; }
  [[nodiscard]] fs::path history() const { return root / "history"; }
  [[nodiscard]] fs::path bugs() const { return root / "bugs.json"; }

  // What the last run was made with, for the campaigns that take this one as their baseline.
  [[nodiscard]] fs::path libraries() const { return root / "libraries"; }

  [[nodiscard]] bool is_a_campaign() const {
    return fs::is_directory(history()) || fs::is_directory(findings());
  }

  // Throws unless it is one.
  void require_campaign() const;

  // Copies of the seeds that the systematic sweep has not finished.
  [[nodiscard]] fs::path unswept(const std::string& target) const {
    return root / "unswept" / target;
  }

  // Inputs that stopped a fuzzer and have not been judged yet.
  [[nodiscard]] fs::path pending(const std::string& target) const {
    return root / "pending" / target;
  }

  // Inputs that crashed a fuzzer, and not the libraries without coverage that judged them.
  [[nodiscard]] fs::path unconfirmed(const std::string& target) const {
    return root / "unconfirmed" / target;
  }

  // How far each installation has got through the corpus. The last part is the format's version.
  [[nodiscard]] fs::path judged() const { return root / "judged" / "1"; }

  // The inputs in pending/, without their logs and whatever else lies there.
  [[nodiscard]] std::vector<fs::path> pending_inputs(const std::string& target) const;
  // Names all that lies in the folder and is no part of a campaign.
  void name_strays() const;
};

bool is_named_by_an_engine(const fs::path& input);

// Tells the user, once for each path, that a damaged or stray one is passed over.
void leave_out(const fs::path& path, const std::string& reason);

}  // namespace scifuzz::repro
