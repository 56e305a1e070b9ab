#pragma once

#include <cstddef>
#include <functional>

namespace scifuzz::repro {

// The cores that this process may use, which under Slurm or taskset is not all of them.
unsigned available_cores();

// Calls work(thread, index) for each index below `count`, on up to `jobs` threads, and then
// report(index), one at a time and in order. The first exception ends the rest and is rethrown.
void for_each_in_parallel(std::size_t count, unsigned jobs,
                          const std::function<void(unsigned, std::size_t)>& work,
                          const std::function<void(std::size_t)>& report = {});

}  // namespace scifuzz::repro
