#pragma once

#include <functional>

#include "base/descriptor.h"

namespace scifuzz {

// A target sets this after an input that may have left its library in a state that nothing resets.
inline bool needs_a_new_runner = false;

// Lets libFuzzer outlive a crash. The inputs run in another process, one after the other, and only
// their feedback comes back. When that process dies, a small one that waits for this forks the
// next. A crash thus costs a fork, where a restart would cost running the whole corpus.
class Runner {
 public:
  // Says whether the input opened.
  using Target = std::function<bool(Bytes)>;

  struct Result {
    bool died = false;
    bool opened = false;
    std::size_t stack = 0;  // a hash of the one that it died with; zero for unknown
  };

  // Call it before the engine has set up its handlers, which a runner must not have.
  explicit Runner(const Target& target);

  Result run(Bytes input);

 private:
  struct Shared;

  [[noreturn]] void keep_a_runner(const Target& target);
  [[noreturn]] void serve(const Target& target);

  Shared& shared_;
  // Each byte only wakes the other side. Closing it ends that.
  Descriptor requests_;
  Descriptor replies_;
};

}  // namespace scifuzz
