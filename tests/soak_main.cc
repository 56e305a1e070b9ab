// Runs a target on its seeds, round and round, and fails if memory or descriptors pile up.
#include <sanitizer/allocator_interface.h>

#include <algorithm>
#include <cstdio>
#include <filesystem>
#include <fstream>
#include <iterator>
#include <string>

#include "runtime/target.h"

namespace {

namespace fs = std::filesystem;

long open_descriptors() { return std::distance(fs::directory_iterator("/proc/self/fd"), {}); }

}  // namespace

int main(int argc, char** argv) {
  if (argc != 3) {
    std::fprintf(stderr, "usage: %s INPUT_COUNT FOLDER\n", argv[0]);
    return 2;
  }
  std::vector<scifuzz::Buffer> seeds;
  for (const fs::path& path : fs::directory_iterator(argv[2])) {
    std::ifstream file(path, std::ios::binary);
    seeds.emplace_back(std::istreambuf_iterator<char>(file), std::istreambuf_iterator<char>());
  }
  if (seeds.empty()) return 2;

  // Caches fill and empty in cycles, so the peak of one half is compared with that of the other.
  const std::size_t inputs = std::stoul(argv[1]);
  const long descriptors = open_descriptors();
  std::size_t early_peak = 0;
  std::size_t late_peak = 0;
  for (std::size_t index = 0; index < inputs; ++index) {
    scifuzz::run_target(seeds[index % seeds.size()]);
    std::size_t& peak = index < inputs / 2 ? early_peak : late_peak;
    peak = std::max(peak, __sanitizer_get_current_allocated_bytes());
  }
  std::printf(
      "%zu inputs; peak heap between inputs: %zu bytes in the first half, %zu in the second\n",
      inputs, early_peak, late_peak);
  constexpr std::size_t tolerance = 16 * scifuzz::kibibyte;
  return late_peak <= early_peak + tolerance && open_descriptors() == descriptors ? 0 : 1;
}
