// The only file that includes CLI11, which is slow to compile.
#include "command_line.h"

#include <fmt/format.h>

#include <CLI/CLI.hpp>

#include "builds/catalogue.h"
#include "commands/commands.h"
#include "io/error.h"
#include "io/text.h"
#include "replay/tool.h"

namespace scifuzz::repro {
namespace {

std::string short_path(const std::string& path) {
  const std::string here = fs::current_path().string() + '/';
  const bool is_below = path.starts_with(here) && contains(path.substr(here.size()), "/");
  return is_below ? path.substr(here.size()) : path;
}

std::string version_text() {
  const Build build = Build::load(own_folder());
  std::string text = fmt::format("scifuzz {} ({}, {}, {})", build.version, build.flavour(),
                                 build.engine, build.compiler_version);
  for (const Library& library : build.libraries) {
    text += fmt::format("\n{} {}", library.name, library.version);
  }
  return text;
}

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

class CommandLine {
 public:
  CommandLine() {
    app_.require_subcommand(1);
    app_.set_version_flag("--version", version_text);
    add_fuzz();
    add_run();
    add_minimize();
    add_triage();
    add_explain();
    add_verify();
    add_bisect();
    add_export();
    add_stress();
    add_report();
    add_add();
    add_test();
    add_view();
    add_dump();
    add_check();
    add_diff();
    refuse_empty_values();
  }

  int run(int argc, char** argv) {
    common_.self = shell_word(short_path(argv[0]));
    try {
      refuse_unknown_verb(argc > 1 ? argv[1] : "");
      app_.parse(argc, argv);
    } catch (const CLI::ParseError& error) {
      return app_.exit(error) == 0 ? nothing_found : could_not_work;
    }
    return status_;
  }

 private:
  void refuse_unknown_verb(const std::string& word) {
    Arguments verbs;
    for (const CLI::App* verb : app_.get_subcommands({})) verbs.push_back(verb->get_name());
    if (word.starts_with('-') || std::count(verbs.begin(), verbs.end(), word) != 0) return;
    fail("{}; choose from {}",
         word.empty() ? "give a verb" : fmt::format("there is no verb '{}'", word),
         fmt::join(verbs, ", "));
  }

  // A script's variable that is not set must not quietly mean the default.
  void refuse_empty_values() {
    for (CLI::App* verb : app_.get_subcommands({})) {
      for (CLI::Option* option : verb->get_options()) {
        if (option->get_type_name().starts_with("TEXT")) {
          option->check([](const std::string& value) {
            return trim(value).empty() ? "the value is empty" : "";
          });
        }
      }
    }
  }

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

  void add_replay_options(CLI::App& verb, const Limits& usual = {}) {
    verb.add_option_function<std::uint64_t>(
            "--memory", [this](std::uint64_t bytes) { common_.memory = bytes; },
            "Memory for one input, such as 512M or 4G")
        ->transform(memory_size())
        ->default_str(fmt::format("{}M", usual.memory / mebibyte));
    verb.add_option_function<double>(
            "--timeout", [this](double seconds) { common_.timeout = Seconds{seconds}; },
            "Seconds for one input")
        ->check(seconds_from(0.001, 1e6))
        ->default_str(fmt::format("{:g}", usual.time.count()));
    verb.add_option("--jobs", common_.jobs, "Processes at once (default: all cores)")
        ->check(CLI::Range(1, 4096));
    verb.add_option("--libs", common_.sets, "Library sets or install prefixes, separated by commas")
        ->delimiter(',')
        ->allow_extra_args(false);
    add_variable(verb, "--sanitizer", "SANITIZER", "address, undefined or valgrind");
    verb.add_flag_callback(
        "--asserts", [this] { common_.flavour.variables["ASSERTS"] = "1"; },
        "Keep the libraries' own assertions");
    for (const Declaration& library : declared_libraries()) {
      if (!library.has_source) continue;
      add_variable(verb, fmt::format("--{}-src", library.name), source_variable(library.name),
                   fmt::format("Build this source tree of {} instead", library.name));
    }
    verb.add_option("--bin", common_.flavour.bin, "Use the targets in this folder");
  }

  void add_archive_options(CLI::App& verb) {
    add_replay_options(verb, archive_limits);
    verb.get_option("--sanitizer")
        ->description("address or undefined")
        ->check([](const std::string& name) {
          return name == "valgrind" ? "this verb does not run under valgrind; `repro run` does"
                                    : "";
        });
  }

  void add_target_name(CLI::App& verb) {
    verb.add_option("--target", common_.target, "This target, whatever the content")
        ->transform([](const std::string& name) {
          return replace_all(name, "_fuzzer", "");  // As OSS-Fuzz names it.
        });
  }

  void add_target(CLI::App& verb) {
    add_target_name(verb);
    verb.add_option("--reader", common_.reader, "Your own reader instead, with {} for the file");
  }

  void add_cases(CLI::App& verb) {
    verb.add_option("--cases", common_.cases, "The folder of regression cases")
        ->default_str("repro/cases");
  }

  void add_no_mute(CLI::App& verb) {
    verb.add_flag("--no-mute", common_.no_mute, "Treat known wrong values as any other");
  }

  static void add_json(CLI::App& verb, bool& json) {
    verb.add_flag("--json", json, "Print an object a line");
  }

  static void add_time(CLI::App& verb, double& seconds, const std::string& meaning) {
    verb.add_option("--time", seconds, meaning)
        ->check(seconds_from(0.0, 1e6))
        ->capture_default_str();
  }

  // For the verbs that take a file, a finding or a case.
  void add_subject_options(CLI::App& verb, bool& json) {
    add_json(verb, json);
    add_target_name(verb);
    add_cases(verb);
    add_replay_options(verb);
  }

  static void add_inputs(CLI::App& verb, InputOptions& inputs,
                         const std::string& meaning = "Files, or folders of them") {
    verb.add_option("paths", inputs.paths, meaning);
    verb.add_option("--list", inputs.list, "A file with one path a line; - for standard input");
  }

  void add_fuzz() {
    CLI::App& verb = add_verb("fuzz", "Run or resume a campaign", fuzz_, fuzz_command);
    verb.add_option("family", fuzz_.family, "A family, all, a target, or targets with commas")
        ->required();
    verb.add_option("--time", fuzz_.seconds, "Wall seconds; 0 runs until interrupted")
        ->check(seconds_from(0.0, 1e9))
        ->capture_default_str();
    verb.add_option("--out", fuzz_.out, "The campaign's folder")->default_str("campaign");
    verb.add_option("--corpus", fuzz_.corpus, "Your own files, as more seeds")
        ->allow_extra_args(false);
    verb.add_flag("--fail-on-new", fuzz_.fail_on_new,
                  "Exit with 1 on a finding that is not yet a case");
    verb.add_option("--baseline", fuzz_.baseline,
                    "An earlier campaign, whose libraries' bugs are not new");
    verb.add_flag("--triage", fuzz_.triage, "Go on to triage when the time is up");
    verb.add_option("--explorer", fuzz_.explorer, "The library set that explores for a prefix")
        ->default_str(default_set);
    add_variable(verb, "--engine", "ENGINE", "libfuzzer or afl");
    add_no_mute(verb);
    add_cases(verb);
    add_replay_options(verb);
  }

  void add_run() {
    CLI::App& verb =
        add_verb("run", "Replay files and group the results by bug", run_, run_command);
    add_inputs(verb, run_.inputs);
    add_target(verb);
    add_json(verb, run_.json);
    verb.add_flag("--verbose", run_.verbose, "Print the sanitizer's whole report");
    verb.add_flag("--gdb", run_.gdb, "Stop at the fault in gdb");
    add_no_mute(verb);
    add_replay_options(verb);
  }

  void add_minimize() {
    CLI::App& verb =
        add_verb("minimize", "Shrink a file and keep its bug", minimize_, minimize_command);
    verb.add_option("file", minimize_.input, "A failing file, or a finding's folder")->required();
    verb.add_option("-o,--output", minimize_.output, "The file to write");
    add_time(verb, minimize_.seconds, "Seconds after which to settle for the best so far");
    add_target(verb);
    add_no_mute(verb);
    add_replay_options(verb);
  }

  void add_triage() {
    CLI::App& verb = add_verb("triage", "Minimize, explain, report and rank a campaign's findings",
                              triage_, triage_command);
    verb.add_option("folder", triage_.folder, "The campaign's folder")->required();
    add_time(verb, triage_.seconds, "Seconds for minimizing one finding");
    add_json(verb, triage_.json);
    add_no_mute(verb);
    add_replay_options(verb);
  }

  void add_explain() {
    CLI::App& verb =
        add_verb("explain", "Name the field that makes a file fail", explain_, explain_command);
    add_inputs(verb, explain_.inputs, "Files, findings, cases or campaigns");
    verb.add_option("--ancestor", explain_.ancestor, "The valid file that it was made from");
    verb.add_option("-o,--output", explain_.output, "Write the mended file here");
    add_time(verb, explain_.seconds, "Seconds after which to give a file up");
    add_subject_options(verb, explain_.json);
  }

  void add_verify() {
    CLI::App& verb =
        add_verb("verify", "Check that a patch is a whole fix", verify_, verify_command);
    add_inputs(verb, verify_.inputs, "Files, findings, cases or campaigns");
    verb.add_option("--out", verify_.out, "The folder for files that prove it is not")
        ->default_str("evidence");
    add_time(verb, verify_.seconds, "Seconds of fuzzing near each fault");
    add_subject_options(verb, verify_.json);
  }

  void add_bisect() {
    CLI::App& verb = add_verb("bisect", "Find the commit that fixed or brought a fault", bisect_,
                              bisect_command);
    verb.add_option("path", bisect_.path, "A file, a finding or a case")->required();
    verb.add_option("--from", bisect_.from, "The older commit")->required();
    verb.add_option("--to", bisect_.to, "The newer commit")->required();
    add_subject_options(verb, bisect_.json);
  }

  void add_export() {
    CLI::App& verb = add_verb("export", "Write a regression test for the library's own suite",
                              export_, export_command);
    verb.add_option("path", export_.path, "A file, a finding or a case")->required();
    verb.add_option("-o,--output", export_.output, "The folder to write into")->required();
    verb.add_option("--name", export_.name, "The test's name");
    add_subject_options(verb, export_.json);
  }

  void add_stress() {
    CLI::App& verb = add_verb("stress", "Damage valid files field by field and replay the variants",
                              stress_, stress_command);
    add_inputs(verb, stress_.inputs);
    add_target(verb);
    verb.add_option("--time", stress_.seconds,
                    "Wall seconds after which to start no more; 0 tries every variant")
        ->check(seconds_from(0.0, 1e9));
    verb.add_option("--out", stress_.out, "Keep the failing variants in this folder");
    add_json(verb, stress_.json);
    add_replay_options(verb);
  }

  void add_report() {
    CLI::App& verb = add_verb("report", "Write a campaign's report.html", report_, report_command);
    verb.add_option("folder", report_.folder, "The campaign's folder")->required();
    add_no_mute(verb);
  }

  void add_add() {
    CLI::App& verb = add_verb("add", "Make a regression case of a finding", add_, add_command);
    verb.add_option("finding", add_.finding, "The finding's folder")->required();
    verb.add_option("--name", add_.name, "The case's name");
    verb.add_option("--public", add_.published_at, "Where this memory error has been published");
    verb.add_option_function<Arguments>(
            "--private",
            [this](const Arguments& folder) {
              add_.is_private = true;
              add_.private_folder = folder.empty() ? "" : folder[0];
            },
            "Write outside the project, into this folder or --cases, without the disclosure check")
        ->expected(0, 1)
        ->type_name("[DIR]")
        ->excludes("--public");
    add_cases(verb);
    add_replay_options(verb);
  }

  void add_test() {
    CLI::App& verb = add_verb("test", "Replay the regression cases", test_, test_command);
    verb.add_option("names", test_.names, "Only these cases");
    verb.add_flag("--no-seeds", test_.no_seeds, "Do not check that the valid seeds are still read");
    verb.add_option("--junit", test_.junit, "Also write JUnit XML to this file");
    add_cases(verb);
    add_replay_options(verb);
  }

  void add_view() {
    CLI::App& verb = add_verb("view", "Print files as netCDF-C sees them", view_, view_command);
    add_inputs(verb, view_);
    add_archive_options(verb);
  }

  void add_dump() {
    CLI::App& verb = add_verb("dump", "Print a file as HDF5 sees it", dump_, dump_command);
    verb.add_option("file", dump_.file, "An HDF5 or netCDF-4 file")->required();
    add_archive_options(verb);
  }

  void add_comparison_options(CLI::App& verb) {
    add_inputs(verb, compare_.inputs);
    add_json(verb, compare_.json);
    add_archive_options(verb);
  }

  void add_check() {
    add_comparison_options(
        add_verb("check", "Read valid files in several ways and compare", compare_, check_command));
  }

  void add_diff() {
    CLI::App& verb =
        add_verb("diff", "Compare another reader's view with netCDF-C's", compare_, diff_command);
    verb.add_option("--reader", common_.reader, "Prints the view of the file at {}")->required();
    add_comparison_options(verb);
  }

  CLI::App app_{"Fuzzes scientific file readers, and replays what it finds.", "repro"};
  CommonOptions common_;
  FuzzOptions fuzz_;
  RunOptions run_;
  MinimizeCommandOptions minimize_;
  TriageOptions triage_;
  ExplainCommandOptions explain_;
  VerifyOptions verify_;
  BisectOptions bisect_;
  ExportOptions export_;
  StressOptions stress_;
  ReportOptions report_;
  AddOptions add_;
  TestOptions test_;
  InputOptions view_;
  DumpOptions dump_;
  CompareOptions compare_;
  int status_ = could_not_work;
};

}  // namespace

int run_command_line(int argc, char** argv) { return CommandLine{}.run(argc, argv); }

}  // namespace scifuzz::repro
