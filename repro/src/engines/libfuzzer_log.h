#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>

#include "io/files.h"

namespace scifuzz::repro {

// Follows what one start of a libFuzzer program prints.
class LibFuzzerLog {
 public:
  // Gets the name of an input that has been saved, and what was printed about it.
  using OnSaved = std::function<void(const fs::path& name, const std::string& report)>;

  explicit LibFuzzerLog(OnSaved on_saved) : on_saved_(std::move(on_saved)) {}

  void take(std::string_view text);

  std::uint64_t executions = 0;
  std::uint64_t edges = 0;
  bool has_read_the_corpus = false;
  std::uint64_t corpus_executions = 0;  // once it has
  bool is_reporting = false;            // a fault, whose input it has not saved yet
  std::string recent;                   // since the last progress or saved input

 private:
  void take_line(std::string_view line);

  OnSaved on_saved_;
  std::string partial_line_;
};

}  // namespace scifuzz::repro
