#pragma once

#include <optional>
#include <string>

#include "replay/replayer.h"
#include "replay/tool.h"

namespace scifuzz::repro {

// An input, and what goes wrong with it.
struct Fault {
  std::string target;
  Buffer input;
  Result result;
  Limits limits;
  bool needs_check = false;         // only `repro check` sees it: a valid file is read wrongly
  std::string file_name = "input";  // for a reader

  [[nodiscard]] bool is_shown_by(const Result& other) const;
  [[nodiscard]] bool is_of_a_damaged_file() const;
};

// The file was opened, and nothing went wrong.
inline bool reads(const Result& result) { return result.verdict == Verdict::ok; }

// Asks one build about a fault. Leaks are looked for only where the fault is one, since most
// damaged files leak. Use one in each thread.
class Probe {
 public:
  explicit Probe(const Build& build, const ReaderCommand& reader = {})
      : build_(build), replayer_(build, reader), tools_(build, archive_limits) {}

  [[nodiscard]] const Build& build() const { return build_; }
  [[nodiscard]] Replayer& replayer() { return replayer_; }
  [[nodiscard]] Tools& tools() { return tools_; }

  // The gravest fault that the targets show, or else `repro check`.
  std::optional<Fault> find_fault(const Arguments& targets, Bytes input, const Limits& limits);

  // Runs an input in the way that shows the fault, and under its limits.
  Result replay(const Fault& fault, Bytes input);

  // Whether the fault's own input shows it. A hang is not waited out again. Where it does, the
  // fault gets today's signature and stack.
  bool sees(Fault& fault);
  bool shows(Fault fault) { return sees(fault); }

  // A witness holds a file that has been written already, and so could never show that a fault in
  // writing is mended. Its recipe writes the file anew, and becomes the input if it shows the
  // fault.
  void prefer_recipe(Fault& fault);

  // For one of many trials. What takes longer than `patience` comes back as a timeout.
  Result try_briefly(const Fault& fault, Bytes input, Seconds patience, bool screens = false);
  // Whether those trials may be screened (see ReplayOptions).
  bool can_screen_for(const Fault& fault, Seconds patience);

 private:
  [[nodiscard]] ReplayOptions brief_options(const Fault& fault, Seconds patience) const;
  Result check(const std::string& target, Bytes input, const std::string& sought);

  const Build& build_;
  Replayer replayer_;
  Tools tools_;
};

// One for each of `jobs` threads.
std::vector<Probe> make_probes(const Build& build, unsigned jobs, const ReaderCommand& reader = {});

}  // namespace scifuzz::repro
