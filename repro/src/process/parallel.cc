#include "process/parallel.h"

#include <sched.h>

#include <atomic>
#include <exception>
#include <mutex>
#include <thread>
#include <vector>

namespace scifuzz::repro {

unsigned available_cores() {
  cpu_set_t cores;
  if (sched_getaffinity(0, sizeof cores, &cores) != 0) return std::thread::hardware_concurrency();
  return static_cast<unsigned>(CPU_COUNT(&cores));
}

void for_each_in_parallel(std::size_t count, unsigned jobs,
                          const std::function<void(unsigned, std::size_t)>& work,
                          const std::function<void(std::size_t)>& report) {
  std::atomic<std::size_t> next = 0;
  std::mutex mutex;
  std::vector<bool> done(count);
  std::size_t reported = 0;
  std::exception_ptr failure;

  const auto loop = [&](unsigned thread) {
    try {
      for (std::size_t index = 0; (index = next++) < count;) {
        work(thread, index);
        const std::scoped_lock lock{mutex};
        done[index] = true;
        while (report && reported < count && done[reported]) report(reported++);
      }
    } catch (...) {
      const std::scoped_lock lock{mutex};
      if (!failure) failure = std::current_exception();
      next = count;
    }
  };
  {
    std::vector<std::jthread> threads;
    for (unsigned thread = 1; thread < jobs && thread < count; ++thread) {
      threads.emplace_back(loop, thread);
    }
    loop(0);
  }
  if (failure) std::rethrow_exception(failure);
}

}  // namespace scifuzz::repro
