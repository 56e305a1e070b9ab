#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <string>

#include "process/spawn.h"
#include "verdict/function_ranges.h"
#include "verdict/verdict.h"

namespace scifuzz::repro {

// Turns addresses into frames through one llvm-symbolizer, and remembers the answers. A child that
// symbolized for itself would take four times as long as its replay. Safe to share among threads.
class Symbolizer {
 public:
  // Locations under a key of `short_names` are shown under its value. `debug_files` is a folder to
  // look in besides the system's.
  Symbolizer(fs::path program, std::map<std::string, std::string> short_names,
             fs::path debug_files = {})
      : program_(std::move(program)),
        short_names_(std::move(short_names)),
        debug_files_(std::move(debug_files)) {}

  // Several frames where calls were inlined, innermost first.
  const Stack& resolve(const std::string& module, std::uint64_t offset);

 private:
  std::string ask(const std::string& question);
  std::string name_by_start(const std::string& module, std::uint64_t offset);
  [[nodiscard]] std::string locate(const std::string& module_name, std::string file) const;

  fs::path program_;
  std::map<std::string, std::string> short_names_;
  fs::path debug_files_;
  std::map<std::string, FunctionRanges> stripped_;
  std::mutex mutex_;
  std::unique_ptr<Helper> process_;
  std::map<std::pair<std::string, std::uint64_t>, Stack> known_;
};

}  // namespace scifuzz::repro
