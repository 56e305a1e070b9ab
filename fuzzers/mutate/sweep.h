#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "mutate/variants.h"

namespace scifuzz {

// Files whose names start so are swept before the others.
inline constexpr std::string_view sweep_first = "first-";

// Gives a fuzzer the variants that `repro stress` would derive from each file of a folder, and
// removes a file when it is done. Its place roughly survives a restart.
class Sweep {
 public:
  using Derive = std::vector<Buffer> (*)(Bytes file);

  // Without a folder it gives nothing. `derive`, where there is one, makes the variants instead.
  Sweep(const char* folder, Mapper mapper, Derive derive = nullptr);

  // The next variant, for a share of the engine's seeds.
  std::optional<Buffer> next(std::uint64_t seed, std::size_t max_size);

 private:
  struct Place {
    std::string name = {};
    std::size_t index = 0;
    bool is_finished = false;
  };

  void choose_file(std::uint64_t seed);
  void load(const std::filesystem::path& path);
  [[nodiscard]] std::filesystem::path bookmark() const;

  std::filesystem::path folder_;
  Mapper mapper_;
  Derive derive_;
  Place place_;
  std::string loaded_;
  std::optional<Variants> variants_;
  std::vector<Buffer> derived_;
};

}  // namespace scifuzz
