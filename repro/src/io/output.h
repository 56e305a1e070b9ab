#pragma once

#include <optional>

#include "io/files.h"

namespace scifuzz::repro {

// A file that the user has named for a verb to write. Nothing else may write to such a place.
class Output {
 public:
  // What it holds. An earlier file of that kind is known by its start, unless it is `other`.
  enum class Kind { other, csv, junit, page };

  // It never replaces one of the `inputs`, under any name, or a file of a finding or a case. It
  // replaces anything else only by `force`, unless that is empty, a pipe, or of its kind. Make it
  // before the work, so that it throws early.
  Output(fs::path path, Kind kind, bool force, const std::vector<fs::path>& inputs = {});

  // For content that is known already. A file that holds just that may stay.
  static void write_once(const fs::path& path, Bytes content, bool force);

  // A regular file appears whole, or not at all.
  void write(Bytes content) const;
  void write(std::string_view text) const { write(as_bytes(text)); }

  // Empties it, for what is written piece by piece.
  [[nodiscard]] Descriptor open() const;

  [[nodiscard]] const fs::path& path() const { return path_; }

 private:
  fs::path path_;
};

// Empty where the flag was not given.
std::optional<Output> output_if_named(const std::string& path, Output::Kind kind, bool force,
                                      const std::vector<fs::path>& inputs = {});

}  // namespace scifuzz::repro
