// Only this folder includes CLI11, which is slow to compile.
#pragma once

#include <CLI/CLI.hpp>

#include "commands/commands.h"
#include "io/error.h"

namespace scifuzz::repro {

// The verbs, and the flags that several of them share.
class Verbs {
 public:
  // Returns the verb, and the options that its flags fill.
  template <typename Options>
  std::pair<CLI::App&, Options&> add(const std::string& name, const std::string& job,
                                     int (*command)(const CommonOptions&, const Options&)) {
    CLI::App& verb = *app.add_subcommand(name, job);
    const auto options = std::make_shared<Options>();
    verb.callback([this, options, command] { status = command(common, *options); });
    return {verb, *options};
  }

  void add_variable(CLI::App& verb, const std::string& flag, const std::string& variable,
                    const std::string& meaning);
  void add_replay_options(CLI::App& verb, const Limits& usual = {});
  void add_jobs(CLI::App& verb);
  void add_archive_options(CLI::App& verb);
  void add_target_name(CLI::App& verb);
  // A target, or the user's reader.
  void add_target(CLI::App& verb);
  void add_reader_options(CLI::App& verb, CLI::Option& reader);
  void add_cases(CLI::App& verb);
  void add_no_mute(CLI::App& verb);
  void add_force(CLI::App& verb, const std::string& meaning = "Replace an output that exists");
  // For the verbs that take a file, a finding or a case.
  void add_subject_options(CLI::App& verb, bool& json);

  CLI::App app{"Fuzzes scientific file readers, and replays what it finds.", "repro"};
  CommonOptions common;
  int status = could_not_work;
};

CLI::Validator seconds_from(double least, double most);
void add_json(CLI::App& verb, bool& json);
void add_time(CLI::App& verb, double& seconds, const std::string& meaning);
void add_inputs(CLI::App& verb, InputOptions& inputs,
                const std::string& meaning = "Files, or folders of them");

// Those that find and follow up faults, and those about the values of valid files.
void add_fault_verbs(Verbs& verbs);
void add_value_verbs(Verbs& verbs);

}  // namespace scifuzz::repro
