// The only file that includes CLI11, which is slow to compile.
#include "command_line.h"

#include <CLI/CLI.hpp>

#include "commands/commands.h"
#include "io/error.h"
#include "io/text.h"

namespace scifuzz::repro {
namespace {

std::string short_path(const std::string& path) {
  const std::string here = fs::current_path().string() + '/';
  const bool is_below = path.starts_with(here) && contains(path.substr(here.size()), "/");
  return is_below ? path.substr(here.size()) : path;
}

class CommandLine {
 public:
  CommandLine() {
    app_.require_subcommand(1);
    add_fuzz();
    add_run();
    add_minimize();
    add_stress();
    add_report();
    add_add();
    add_test();
  }

  int run(int argc, char** argv) {
    common_.self = shell_word(short_path(argv[0]));
    try {
      app_.parse(argc, argv);
    } catch (const CLI::ParseError& error) {
      return app_.exit(error) == 0 ? nothing_found : could_not_work;
    }
    return status_;
  }

 private:
  template <typename Options>
  CLI::App& add_verb(const std::string& name, const std::string& job, const Options& options,
                     int (*command)(const CommonOptions&, const Options&)) {
    CLI::App& verb = *app_.add_subcommand(name, job);
    verb.callback([this, &options, command] { status_ = command(common_, options); });
    return verb;
  }

  void add_variable(CLI::App& verb, const std::string& flag, const std::string& variable,
                    const std::string& meaning) {
    verb.add_option_function<std::string>(
        flag,
        [this, variable](const std::string& value) { common_.flavour.variables[variable] = value; },
        meaning);
  }

  void add_replay_options(CLI::App& verb) {
    verb.add_option_function<std::uint64_t>(
            "--memory", [this](std::uint64_t bytes) { common_.memory = bytes; },
            "Memory for one input, such as 512M or 4G")
        ->transform(CLI::AsSizeValue(false))
        ->check(CLI::Validator(
            [](const std::string& bytes) {
              return std::stoull(bytes) >= 64 * mebibyte ? "" : "give at least 64M, with its unit";
            },
            ""))
        ->default_str("2560M");
    verb.add_option_function<double>(
            "--timeout", [this](double seconds) { common_.timeout = Seconds{seconds}; },
            "Seconds for one input")
        ->check(CLI::Range(0.001, 1e6))
        ->default_str("25");
    verb.add_option("--jobs", common_.jobs, "Processes at once (default: all cores)")
        ->check(CLI::Range(1, 4096));
    verb.add_option("--libs", common_.sets, "Library sets or install prefixes, separated by commas")
        ->delimiter(',')
        ->allow_extra_args(false);
    add_variable(verb, "--sanitizer", "SANITIZER", "address or undefined");
    verb.add_flag_callback(
        "--asserts", [this] { common_.flavour.variables["ASSERTS"] = "1"; },
        "Keep the libraries' own assertions");
    add_variable(verb, "--hdf5-src", "HDF5_SRC", "Build this HDF5 tree instead");
    add_variable(verb, "--netcdf-src", "NETCDF_SRC", "Build this netCDF-C tree instead");
    add_variable(verb, "--graphblas-src", "GRAPHBLAS_SRC", "Build this GraphBLAS tree instead");
    verb.add_option("--bin", common_.flavour.bin, "Use the targets in this folder");
  }

  void add_target(CLI::App& verb) {
    verb.add_option("--target", common_.target, "This target, whatever the content");
    verb.add_option("--reader", common_.reader, "Your own reader instead, with {} for the file");
  }

  void add_cases(CLI::App& verb) {
    verb.add_option("--cases", common_.cases, "The folder of regression cases")
        ->default_str("repro/cases");
  }

  static void add_inputs(CLI::App& verb, InputOptions& inputs) {
    verb.add_option("paths", inputs.paths, "Files, or folders of them");
    verb.add_option("--list", inputs.list, "A file with one path a line; - for standard input");
  }

  void add_fuzz() {
    CLI::App& verb = add_verb("fuzz", "Run or resume a campaign", fuzz_, fuzz_command);
    verb.add_option("family", fuzz_.family, "A family, a target, or all")->required();
    verb.add_option("--time", fuzz_.seconds, "Wall seconds; 0 runs until interrupted")
        ->check(CLI::Range(0.0, 1e9))
        ->capture_default_str();
    verb.add_option("--out", fuzz_.out, "The campaign's folder")->default_str("campaign");
    verb.add_option("--corpus", fuzz_.corpus, "Your own files, as more seeds")
        ->allow_extra_args(false);
    verb.add_flag("--fail-on-new", fuzz_.fail_on_new,
                  "Exit with 1 on a finding that is not yet a case");
    add_cases(verb);
    add_replay_options(verb);
  }

  void add_run() {
    CLI::App& verb =
        add_verb("run", "Replay files and group the results by bug", run_, run_command);
    add_inputs(verb, run_.inputs);
    add_target(verb);
    verb.add_flag("--json", run_.json, "Print an object a line");
    verb.add_flag("--verbose", run_.verbose, "Print the sanitizer's whole report");
    verb.add_flag("--gdb", run_.gdb, "Stop at the fault in gdb");
    add_replay_options(verb);
  }

  void add_minimize() {
    CLI::App& verb =
        add_verb("minimize", "Shrink a file and keep its bug", minimize_, minimize_command);
    verb.add_option("file", minimize_.input, "A failing file, or a finding's folder")->required();
    verb.add_option("-o,--output", minimize_.output, "The file to write");
    verb.add_option("--time", minimize_.seconds,
                    "Seconds after which to settle for the best so far")
        ->check(CLI::Range(0.0, 1e6))
        ->capture_default_str();
    add_target(verb);
    add_replay_options(verb);
  }

  void add_stress() {
    CLI::App& verb = add_verb("stress", "Damage valid files field by field and replay the variants",
                              stress_, stress_command);
    add_inputs(verb, stress_.inputs);
    add_target(verb);
    verb.add_option("--out", stress_.out, "Keep the failing variants in this folder");
    verb.add_flag("--json", stress_.json, "Print an object a line");
    add_replay_options(verb);
  }

  void add_report() {
    add_verb("report", "Write a campaign's report.html", report_, report_command)
        .add_option("folder", report_.folder, "The campaign's folder")
        ->required();
  }

  void add_add() {
    CLI::App& verb = add_verb("add", "Make a regression case of a finding", add_, add_command);
    verb.add_option("finding", add_.finding, "The finding's folder")->required();
    verb.add_option("--name", add_.name, "The case's name");
    verb.add_option("--public", add_.published_at, "Where this memory error has been published");
    add_cases(verb);
    add_replay_options(verb);
  }

  void add_test() {
    CLI::App& verb = add_verb("test", "Replay the regression cases", test_, test_command);
    verb.add_option("names", test_.names, "Only these cases");
    verb.add_option("--junit", test_.junit, "Also write JUnit XML to this file");
    add_cases(verb);
    add_replay_options(verb);
  }

  CLI::App app_{"Fuzzes scientific file readers, and replays what it finds.", "repro"};
  CommonOptions common_;
  FuzzOptions fuzz_;
  RunOptions run_;
  MinimizeCommandOptions minimize_;
  StressOptions stress_;
  ReportOptions report_;
  AddOptions add_;
  TestOptions test_;
  int status_ = could_not_work;
};

}  // namespace

int run_command_line(int argc, char** argv) { return CommandLine{}.run(argc, argv); }

}  // namespace scifuzz::repro
