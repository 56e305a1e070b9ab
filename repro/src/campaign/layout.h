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
  [[nodiscard]] fs::path history() const { return root / "history"; }

  // Inputs that stopped a fuzzer and have not been judged yet.
  [[nodiscard]] fs::path pending(const std::string& target) const {
    return root / "pending" / target;
  }
};

}  // namespace scifuzz::repro
