#pragma once

#include <optional>
#include <set>
#include <string>

#include "builds/flavour.h"
#include "exec/executor.h"

namespace scifuzz::repro {

// The options that several verbs share.
struct CommonOptions {
  FlavourOptions flavour;
  Arguments sets = {};  // from --libs
  std::optional<std::uint64_t> memory = {};
  std::optional<Seconds> timeout = {};
  unsigned jobs = available_cores();
  std::string target = {};
  bool is_from_oss_fuzz = false;  // the target is named as it is there
  std::string reader = {};
  ReaderCommand reader_options = {};  // without its words
  std::string cases = {};
  bool no_mute = false;
  bool force = false;

  // How the user would start this program again, for the commands that we suggest.
  std::string self;

  [[nodiscard]] Limits limits_or(const Limits& usual) const {
    return {memory.value_or(usual.memory), timeout.value_or(usual.time), is_from_oss_fuzz,
            usual.edition};
  }
  [[nodiscard]] Limits limits() const { return limits_or({}); }

  // One for each set, or the one flavour where none is given.
  [[nodiscard]] std::vector<FlavourOptions> flavours() const;
  [[nodiscard]] FlavourOptions single_flavour() const;

  // The flags that chose the flavour and the limits, each with a blank before it.
  [[nodiscard]] std::string flags() const;

  // False without --reader.
  [[nodiscard]] ReaderCommand reader_command() const;
  [[nodiscard]] ReaderCommand command_of(const std::string& a_reader) const;

  // What results are listed under.
  [[nodiscard]] std::string label(const std::string& name) const {
    return reader.empty() ? name : "reader";
  }

  // The target given, or those that the content selects. With a reader there is always one, which
  // only names the format, and may be unknown.
  [[nodiscard]] Arguments targets_for(Bytes content) const;

  // What to build for that. It depends on the files, so that they wait for no library that does not
  // read them. A reader needs nothing, unless its values are compared with the library's.
  [[nodiscard]] Arguments goals_for(const std::vector<fs::path>& files,
                                    bool compares_values = false) const;
};

fs::path cases_folder(const CommonOptions& common);

}  // namespace scifuzz::repro
