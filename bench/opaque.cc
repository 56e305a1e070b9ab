// Which bytes of valid files does no field of the format map cover?
//
//   bench_opaque FILE...
//
// It lists the files that have such bytes besides zeros, which are mostly room kept free.
#include <fmt/format.h>

#include <algorithm>

#include "builds/catalogue.h"
#include "io/files.h"
#include "minimize/reducer.h"

int main(int argc, char** argv) try {
  using namespace scifuzz;
  std::size_t all = 0;
  std::size_t all_opaque = 0;
  std::size_t all_in_use = 0;
  fmt::print("{:>7} {:>7} {:>9}  {}\n", "bytes", "opaque", "not zero", "file");
  for (const char* path : std::span{argv, static_cast<std::size_t>(argc)}.subspan(1)) {
    const Buffer file = repro::read_file(path);
    const Mapper mapper = repro::format_of(repro::targets_for(file).at(0)).map;
    std::size_t opaque = 0;
    std::size_t in_use = 0;
    for (const Range& range : mapper(file).opaque_ranges(file.size())) {
      opaque += range.size;
      in_use += repro::count_non_zero(Bytes{file}.subspan(range.offset, range.size));
    }
    if (in_use != 0)
      fmt::print("{:7} {:6}% {:9}  {}\n", file.size(), 100 * opaque / file.size(), in_use, path);
    all += file.size();
    all_opaque += opaque;
    all_in_use += in_use;
  }
  fmt::print("{:7} {:6}% {:9}  in all\n", all, 100 * all_opaque / std::max(all, 1UL), all_in_use);
  return 0;
} catch (const std::exception& error) {
  fmt::print(stderr, "bench_opaque: {}\n", error.what());
  return 2;
}
