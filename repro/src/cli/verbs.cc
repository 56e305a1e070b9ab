#include "cli/verbs.h"

#include <fmt/format.h>

#include "builds/catalogue.h"
#include "exec/executor.h"
#include "io/text.h"

namespace scifuzz::repro {
namespace {

CLI::Validator memory_size() {
  return {[](std::string& text) -> std::string {
            std::string mistake =
                fmt::format("'{}' is not a size of at least 64M, with its unit", text);
            try {
              if (trim(text).starts_with('-') || !CLI::AsSizeValue(false)(text).empty())
                return mistake;
            } catch (const CLI::ValidationError&) {
              return mistake;
            }
            return std::stoull(text) >= 64 * mebibyte ? "" : mistake;
          },
          ""};
}

}  // namespace

// CLI::Range lets NaN through.
CLI::Validator seconds_from(double least, double most) {
  return {[=](const std::string& text) {
            double seconds = 0;
            const bool fits =
                CLI::detail::lexical_cast(text, seconds) && seconds >= least && seconds <= most;
            return fits ? ""
                        : fmt::format("'{}' is not a number of seconds from {:g} to {:.0f}", text,
                                      least, most);
          },
          ""};
}

void Verbs::add_variable(CLI::App& verb, const std::string& flag, const std::string& variable,
                         const std::string& meaning) {
  verb.add_option_function<std::string>(
      flag,
      [this, variable](const std::string& value) { common.flavour.variables[variable] = value; },
      meaning);
}

void Verbs::add_replay_options(CLI::App& verb, const Limits& usual) {
  verb.add_option_function<std::uint64_t>(
          "--memory", [this](std::uint64_t bytes) { common.memory = bytes; },
          "Memory for one input, such as 512M or 4G")
      ->transform(memory_size())
      ->default_str(fmt::format("{}M", usual.memory / mebibyte));
  verb.add_option_function<double>(
          "--timeout", [this](double seconds) { common.timeout = Seconds{seconds}; },
          "Seconds for one input")
      ->check(seconds_from(0.001, 1e6))
      ->default_str(fmt::format("{:g}", usual.time.count()));
  add_jobs(verb);
  verb.add_option("--libs", common.sets, "Library sets or install prefixes, separated by commas")
      ->delimiter(',')
      ->allow_extra_args(false);
  add_variable(verb, "--sanitizer", "SANITIZER", "address, undefined or valgrind");
  verb.add_flag_callback(
      "--asserts", [this] { common.flavour.variables["ASSERTS"] = "1"; },
      "Keep the libraries' own assertions");
  for (const Declaration& library : declared_libraries()) {
    if (!library.has_source) continue;
    add_variable(verb, fmt::format("--{}-src", library.name), source_variable(library.name),
                 fmt::format("Build this source tree of {} instead", library.name));
  }
  verb.add_option("--bin", common.flavour.bin, "Use the targets in this folder");
}

void Verbs::add_jobs(CLI::App& verb) {
  verb.add_option("--jobs", common.jobs, "Processes or threads at once (default: all cores)")
      ->check(CLI::Range(1, 4096));
}

void Verbs::add_archive_options(CLI::App& verb) {
  add_replay_options(verb, archive_limits);
  verb.get_option("--sanitizer")
      ->description("address or undefined")
      ->check([](const std::string& name) {
        return name == "valgrind" ? "this verb does not run under valgrind; `repro run` does" : "";
      });
}

void Verbs::add_target_name(CLI::App& verb) {
  verb.add_option("--target", common.target, "This target, whatever the content")
      ->transform([this](const std::string& name) {
        common.is_from_oss_fuzz = common.is_from_oss_fuzz || name.ends_with("_fuzzer");
        return replace_all(name, "_fuzzer", "");
      });
}

void Verbs::add_target(CLI::App& verb) {
  add_target_name(verb);
  add_reader_options(verb, *verb.add_option("--reader", common.reader,
                                            "Your own reader instead, with {} for the file"));
}

void Verbs::add_reader_options(CLI::App& verb, CLI::Option& reader) {
  ReaderCommand& options = common.reader_options;
  verb.add_flag("--persistent", options.is_persistent,
                "The reader stays up, and takes paths on standard input")
      ->needs(&reader);
  CLI::Option* counts = verb.add_flag("--exceptions", options.counts_exceptions,
                                      "Count the reader's uncaught exceptions as crashes")
                            ->needs(&reader);
  verb.add_option("--allow-exceptions", options.allowed_exceptions,
                  "But for these types, separated by commas")
      ->delimiter(',')
      ->allow_extra_args(false)
      ->needs(counts);
}

void Verbs::add_cases(CLI::App& verb) {
  verb.add_option("--cases", common.cases, "The folder of regression cases")
      ->default_str("repro/cases");
}

void Verbs::add_no_mute(CLI::App& verb) {
  verb.add_flag("--no-mute", common.no_mute, "Treat known wrong values as any other");
}

void Verbs::add_force(CLI::App& verb, const std::string& meaning) {
  verb.add_flag("--force", common.force, meaning);
}

void add_json(CLI::App& verb, bool& json) {
  verb.add_flag("--json", json, "Print an object a line");
}

void add_time(CLI::App& verb, double& seconds, const std::string& meaning) {
  verb.add_option("--time", seconds, meaning)->check(seconds_from(0.0, 1e6))->capture_default_str();
}

void Verbs::add_subject_options(CLI::App& verb, bool& json) {
  add_json(verb, json);
  add_target_name(verb);
  add_cases(verb);
  add_replay_options(verb);
}

void add_inputs(CLI::App& verb, InputOptions& inputs, const std::string& meaning) {
  verb.add_option("paths", inputs.paths, meaning);
  verb.add_option("--list", inputs.list, "A file with one path a line; - for standard input");
}

}  // namespace scifuzz::repro
