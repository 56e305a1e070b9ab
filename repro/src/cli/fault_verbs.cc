#include "cli/verbs.h"
#include "findings/bug_list.h"

namespace scifuzz::repro {
namespace {

void add_fuzz(Verbs& verbs) {
  auto [verb, options] = verbs.add("fuzz", "Run or resume a campaign", fuzz_command);
  verb.add_option("family", options.family, "A family, all, a target, or targets with commas");
  CLI::Option* harness =
      verb.add_option("--harness", options.harness, "Your own libFuzzer program instead");
  harness->needs(
      verb.add_option("--format", options.format, "The format that it reads")->needs(harness));
  verb.add_option("--time", options.seconds, "Wall seconds; 0 runs until interrupted")
      ->check(seconds_from(0.0, 1e9))
      ->capture_default_str();
  verb.add_option("--out", options.out, "The campaign's folder")->default_str("campaign");
  verb.add_option("--corpus", options.corpus, "Your own files, as more seeds")
      ->allow_extra_args(false);
  verb.add_flag("--fail-on-new", options.fail_on_new,
                "Exit with 1 on a finding that is not yet a case");
  verb.add_option("--baseline", options.baseline,
                  "An earlier campaign, whose libraries' bugs are not new");
  verb.add_flag("--triage", options.triage, "Go on to triage when the time is up");
  verb.add_option("--explorer", options.explorer, "The library set that explores for a prefix")
      ->default_str(default_set);
  verbs.add_variable(verb, "--engine", "ENGINE", "libfuzzer or afl");
  verbs.add_no_mute(verb);
  verbs.add_cases(verb);
  verbs.add_replay_options(verb);
  verbs.add_force(verb, "Go on in a folder that was made with other source trees");
}

void add_run(Verbs& verbs) {
  auto [verb, options] = verbs.add("run", "Replay files and group the results by bug", run_command);
  add_inputs(verb, options.inputs);
  verbs.add_target(verb);
  add_json(verb, options.json);
  verb.add_flag("--verbose", options.verbose, "Print the sanitizer's whole report");
  verb.add_flag("--compare", options.compares, "Hold the reader's values against the library's")
      ->needs("--reader");
  verb.add_flag("--gdb", options.gdb, "Stop at the fault in gdb");
  verbs.add_no_mute(verb);
  verbs.add_replay_options(verb);
}

void add_minimize(Verbs& verbs) {
  auto [verb, options] = verbs.add("minimize", "Shrink a file and keep its bug", minimize_command);
  verb.add_option("file", options.input, "A failing file, or a finding's folder")->required();
  verb.add_option("-o,--output", options.output, "The file to write");
  add_time(verb, options.seconds, "Seconds after which to settle for the best so far");
  verbs.add_target(verb);
  verbs.add_no_mute(verb);
  verbs.add_replay_options(verb);
  verbs.add_force(verb);
}

void add_triage(Verbs& verbs) {
  auto [verb, options] = verbs.add(
      "triage", "Minimize, explain, report and rank a campaign's findings", triage_command);
  verb.add_option("folder", options.folder, "The campaign's folder")->required();
  add_time(verb, options.seconds, "Seconds for minimizing one finding");
  add_json(verb, options.json);
  verbs.add_no_mute(verb);
  verbs.add_replay_options(verb);
  verbs.add_force(verb);
}

void add_explain(Verbs& verbs) {
  auto [verb, options] =
      verbs.add("explain", "Name the field that makes a file fail", explain_command);
  add_inputs(verb, options.inputs, "Files, findings, cases or campaigns");
  verb.add_option("--ancestor", options.ancestor, "The valid file that it was made from");
  verb.add_option("-o,--output", options.output, "Write the mended file here");
  add_time(verb, options.seconds, "Seconds after which to give a file up");
  add_json(verb, options.json);
  verbs.add_target(verb);
  verbs.add_cases(verb);
  verbs.add_replay_options(verb);
  verbs.add_force(verb);
}

void add_verify(Verbs& verbs) {
  auto [verb, options] = verbs.add("verify", "Check that a patch is a whole fix", verify_command);
  add_inputs(verb, options.inputs, "Files, findings, cases or campaigns");
  verb.add_option("--out", options.out, "The folder for files that prove it is not")
      ->default_str("evidence");
  add_time(verb, options.seconds, "Seconds of fuzzing near each fault");
  verb.add_option("--since", options.since, "Say which commit after this one fixed each finding");
  verbs.add_subject_options(verb, options.json);
  verbs.add_force(verb);
}

void add_bugs(Verbs& verbs) {
  auto [verb, options] =
      verbs.add("bugs", "List the bugs of campaigns, and keep their states", bugs_command);
  verb.add_option("folders", options.folders, "The campaigns' folders")->required();
  CLI::Option* mark = verb.add_option("--mark", options.bug, "The id of the bug to give a state");
  mark->needs(verb.add_option("--as", options.state, "That state")
                  ->transform(CLI::IsMember(bug_states, CLI::ignore_case))
                  ->needs(mark));
  verb.add_option("--ref", options.ref, "Where it was reported, fixed or published")->needs(mark);
  add_json(verb, options.json);
  verbs.add_no_mute(verb);
}

void add_bisect(Verbs& verbs) {
  auto [verb, options] =
      verbs.add("bisect", "Find the commit that fixed or brought a fault", bisect_command);
  verb.add_option("path", options.path, "A file, a finding or a case")->required();
  verb.add_option("--from", options.from, "The older commit")->required();
  verb.add_option("--to", options.to, "The newer commit")->required();
  verbs.add_subject_options(verb, options.json);
}

void add_export(Verbs& verbs) {
  auto [verb, options] = verbs.add(
      "export", "Write a test for the library's own suite, or a campaign's private reports",
      export_command);
  verb.add_option("path", options.path, "A file, a finding, a case or a campaign")->required();
  verb.add_option("-o,--output", options.output, "The folder to write into")->required();
  verb.add_option("--name", options.name, "The test's name");
  verbs.add_subject_options(verb, options.json);
  verbs.add_force(verb);
}

void add_stress(Verbs& verbs) {
  auto [verb, options] = verbs.add(
      "stress", "Damage valid files field by field and replay the variants", stress_command);
  add_inputs(verb, options.inputs);
  verbs.add_target(verb);
  verb.add_option("--time", options.seconds,
                  "Wall seconds after which to start no more; 0 tries every variant")
      ->check(seconds_from(0.0, 1e9));
  verb.add_option("--out", options.out, "Keep the failing variants in this folder");
  verb.add_flag("--io", options.io,
                "Instead make each of the reader's reads of {} and writes of {out} fail in turn");
  add_json(verb, options.json);
  verbs.add_replay_options(verb);
}

void add_report(Verbs& verbs) {
  auto [verb, options] = verbs.add("report", "Write a campaign's report.html", report_command);
  verb.add_option("folder", options.folder, "The campaign's folder")->required();
  verbs.add_no_mute(verb);
  verbs.add_force(verb);
}

void add_add(Verbs& verbs) {
  auto [verb, options] = verbs.add("add", "Make a regression case of a finding", add_command);
  verb.add_option("finding", options.finding, "The finding's folder")->required();
  verb.add_option("--name", options.name, "The case's name");
  verb.add_option("--public", options.published_at, "Where this memory error has been published");
  verb.add_option_function<Arguments>(
          "--private",
          [&chosen = options](const Arguments& folder) {
            chosen.is_private = true;
            chosen.private_folder = folder.empty() ? "" : folder[0];
          },
          "Write outside the project, into this folder or --cases, without the disclosure check")
      ->expected(0, 1)
      ->type_name("[DIR]")
      ->excludes("--public");
  verbs.add_cases(verb);
  verbs.add_replay_options(verb);
}

void add_test(Verbs& verbs) {
  auto [verb, options] = verbs.add("test", "Replay the regression cases", test_command);
  verb.add_option("names", options.names, "Only these cases");
  verb.add_flag("--no-seeds", options.no_seeds, "Do not check that the valid seeds are still read");
  verb.add_flag("--record", options.records, "Record the fixes, so that undoing one fails");
  verb.add_option("--junit", options.junit, "Also write JUnit XML to this file");
  verbs.add_cases(verb);
  verbs.add_replay_options(verb);
  verbs.add_force(verb);
}

}  // namespace

void add_fault_verbs(Verbs& verbs) {
  for (const auto add :
       {add_fuzz, add_run, add_minimize, add_triage, add_explain, add_verify, add_bugs, add_bisect,
        add_export, add_stress, add_report, add_add, add_test})
    add(verbs);
}

}  // namespace scifuzz::repro
