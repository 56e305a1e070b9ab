// Writes the seeds of a target for faults: half of its round trip's, each after a plan without a
// place, so that a campaign has to find each fault by itself.
#include <cstdio>

#include "faults/plan.h"
#include "output.h"

int main(int argc, char** argv) {
  using namespace scifuzz;
  if (argc != 3) {
    std::fprintf(stderr, "usage: %s FOLDER RECIPES_FOLDER\n", argv[0]);
    return 2;
  }
  for (unsigned number = 2;; number += 2) {
    const std::string name = "recipe" + std::to_string(number);
    std::ifstream file{std::filesystem::path(argv[2]) / name, std::ios::binary};
    if (!file) return 0;
    const std::string recipe{std::istreambuf_iterator{file}, {}};
    const auto kind = static_cast<fault_kind>(number / 2 % (death_after_flush + 1));
    seeds::write_seed(std::filesystem::path(argv[1]) / name,
                      faults::Plan{kind, number % 4 == 0}.with(as_bytes(recipe)));
  }
}
