#include "cli/verbs.h"

namespace scifuzz::repro {
namespace {

void add_view(Verbs& verbs) {
  auto [verb, options] = verbs.add("view", "Print files as netCDF-C sees them", view_command);
  add_inputs(verb, options);
  verbs.add_archive_options(verb);
}

void add_dump(Verbs& verbs) {
  auto [verb, options] = verbs.add("dump", "Print a file as HDF5 sees it", dump_command);
  verb.add_option("file", options.file, "An HDF5 or netCDF-4 file")->required();
  verbs.add_archive_options(verb);
}

void add_check(Verbs& verbs) {
  auto [verb, options] =
      verbs.add("check", "Read valid files in several ways and compare", check_command);
  add_inputs(verb, options.inputs);
  add_json(verb, options.json);
  verbs.add_archive_options(verb);
}

void add_diff(Verbs& verbs) {
  auto [verb, options] =
      verbs.add("diff", "Compare another reader's view with netCDF-C's", diff_command);
  verb.add_option("--reader", verbs.common.reader, "Prints the view of the file at {}")->required();
  add_inputs(verb, options.inputs);
  add_json(verb, options.json);
  verbs.add_archive_options(verb);
}

void add_conform(Verbs& verbs) {
  auto [verb, options] =
      verbs.add("conform", "Score readers against files with known values", conform_command);
  CLI::Option* features = verb.add_option("features", options.features, "Only these features");
  verb.add_option("--format", options.format, "The format: a folder of the suite")->required();
  verbs.add_reader_options(
      verb, *verb.add_option("--reader", options.readers,
                             "Describes the file at {}; may be repeated (default: the C library)")
                 ->allow_extra_args(false));
  verb.add_option("--suite", options.suite, "Another folder of files and expectations");
  CLI::Option* list = verb.add_option("--expected-failures", options.expected_failures,
                                      "Fail only on what differs from this list");
  verb.add_flag("--update", options.updates_failures, "Bring that list up to date instead")
      ->needs(list);
  CLI::Option* random = verb.add_option("--random", options.random, "So many random files instead")
                            ->check(CLI::Range(1, 10'000'000))
                            ->excludes(features)
                            ->excludes(list);
  verb.add_flag("--invalid", options.gives_invalid_files,
                "Instead a file for each rule, which must be refused")
      ->excludes(random)
      ->excludes("--suite");
  verb.add_option("--seed", options.seed, "Of the random files")
      ->capture_default_str()
      ->needs(random);
  verb.add_option("--out", options.out, "The folder for the random or invalid files that fail")
      ->capture_default_str();
  verb.add_flag("--keep-all", options.keeps_all, "Keep the other ones there too");
  add_time(verb, options.seconds, "Seconds for shrinking a random file that fails");
  add_json(verb, options.json);
  verb.add_option("--junit", options.junit, "Also write JUnit XML to this file");
  verb.add_option("--html", options.html, "Also write a page to this file");
  verbs.add_replay_options(verb);
  verbs.add_force(verb);
}

void add_audit(Verbs& verbs) {
  auto [verb, options] =
      verbs.add("audit", "Say which files of an archive are damaged, and where", audit_command);
  add_inputs(verb, options.inputs);
  add_json(verb, options.json);
  verb.add_option("--csv", options.csv, "Also write the rows to this file");
  verb.add_option("--state", options.state, "The file in which runs are remembered");
  verb.add_flag("--restart", options.restarts, "Do not resume an interrupted run");
  verb.add_flag("--skip-unchanged", options.skips_unchanged,
                "Take an unchanged file's row from an earlier run")
      ->excludes("--restart");
  verbs.add_archive_options(verb);
  verb.get_option("--timeout")->description("Seconds for which a library may make no progress");
  verbs.add_force(verb);
}

void add_validate(Verbs& verbs) {
  auto [verb, options] =
      verbs.add("validate", "Say which rules of its format a file breaks", validate_command);
  add_inputs(verb, options.inputs);
  add_json(verb, options.json);
  verb.add_flag("--strict", options.is_strict, "Also count the rules that real writers break");
  verb.add_flag("--rules", options.lists_rules, "List the rules instead")
      ->excludes("paths")
      ->excludes("--list");
  verbs.add_target_name(verb);
  verbs.add_jobs(verb);
}

}  // namespace

void add_value_verbs(Verbs& verbs) {
  for (const auto add :
       {add_view, add_dump, add_check, add_diff, add_conform, add_audit, add_validate})
    add(verbs);
}

}  // namespace scifuzz::repro
