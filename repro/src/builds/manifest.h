#pragma once

#include "io/json.h"

namespace scifuzz::repro {

// The manifest.json that the build has left beside a flavour's programs.
class Manifest {
 public:
  // Throws for one that is missing, damaged, or of another scifuzz.
  explicit Manifest(const fs::path& folder);

  [[nodiscard]] const Json& root() const { return root_; }
  // In an installed manifest, <bin> stands for its folder.
  [[nodiscard]] std::string text(const Json& object, const char* key) const;
  [[nodiscard]] std::string text(const char* key) const { return text(root_, key); }
  // For a key that the manifest of an earlier release lacks, as kept in a campaign's folder.
  [[nodiscard]] std::string text_if_any(const Json& object, const char* key) const {
    return object.contains(key) ? text(object, key) : "";
  }

 private:
  fs::path folder_;
  Json root_;
};

}  // namespace scifuzz::repro
