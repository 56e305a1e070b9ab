// Writes the seeds of the round-trip target that it is linked with: the first random recipes that
// the library gets right, so that a campaign has to find each fault by itself.
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <cstdio>
#include <random>

#include "output.h"
#include "protocol/witness.h"
#include "runtime/target.h"
#include "runtime/wrong_value.h"

namespace scifuzz {
namespace {

constexpr unsigned plain_seeds = 32;
constexpr unsigned extended_seeds = 16;
constexpr unsigned store_seeds = 6;

bool passes(Bytes recipe) {
  const pid_t child = fork();
  if (child == 0) {
    close(STDERR_FILENO);
    const Outcome outcome = run_target(recipe);
    std::exit(outcome.opened && outcome.read > 1 && outcome.failed == 0 ? 0 : 1);
  }
  int status = -1;
  waitpid(child, &status, 0);
  return status == 0;
}

void write_seeds(const std::filesystem::path& folder) {
  wrong_value_policy().mutes = false;
  std::mt19937 random{1};
  static Buffer recipe;  // A child that exits would report any other as a leak.
  const unsigned files = plain_seeds + extended_seeds;
  const bool has_stores = folder.filename() == "netcdf_roundtrip";
  for (unsigned written = 0; written < files + (has_stores ? store_seeds : 0);) {
    const bool is_a_store = written >= files;
    recipe.resize(recipe_step_size * (3 + (is_a_store ? written - files : written / 6)));
    for (std::uint8_t& byte : recipe) byte = static_cast<std::uint8_t>(random());
    const std::string_view mark = is_a_store ? store_recipe_mark : extended_recipe_mark;
    if (written >= plain_seeds) std::ranges::copy(mark, &recipe[recipe_step_size - mark.size()]);
    if (passes(recipe))
      seeds::write_seed(folder / ((is_a_store ? "store" : "recipe") + std::to_string(++written)),
                        recipe);
  }
}

}  // namespace
}  // namespace scifuzz

int main(int argc, char** argv) {
  if (argc != 2) {
    std::fprintf(stderr, "usage: %s FOLDER\n", argv[0]);
    return 2;
  }
  scifuzz::write_seeds(argv[1]);
}
