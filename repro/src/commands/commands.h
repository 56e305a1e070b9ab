#pragma once

// One function for each verb. It returns the exit status, or throws when it cannot do its job.

#include <string>
#include <vector>

#include "commands/common.h"
#include "replay/inputs.h"

namespace scifuzz::repro {

struct RunOptions {
  InputOptions inputs;
  bool json = false;
  bool verbose = false;
  bool gdb = false;
  bool compares = false;
};
int run_command(const CommonOptions& common, const RunOptions& options);

struct FuzzOptions {
  std::string family;
  double seconds = 120;
  std::string out = "campaign";
  std::vector<std::string> corpus;
  bool fail_on_new = false;
  std::string baseline;
  bool triage = false;
  std::string explorer;
  std::string harness;
  std::string format;
};
int fuzz_command(const CommonOptions& common, const FuzzOptions& options);

struct MinimizeCommandOptions {
  std::string input;  // a file, or a finding's folder
  std::string output;
  double seconds = 600;
};
int minimize_command(const CommonOptions& common, const MinimizeCommandOptions& options);

struct ExplainCommandOptions {
  InputOptions inputs;
  std::string ancestor;
  std::string output;
  double seconds = 60;
  bool json = false;
};
int explain_command(const CommonOptions& common, const ExplainCommandOptions& options);

struct TriageOptions {
  std::string folder;
  double seconds = 600;
  bool json = false;
};
int triage_command(const CommonOptions& common, const TriageOptions& options);

struct VerifyOptions {
  InputOptions inputs;
  std::string out = "evidence";
  double seconds = 30;
  std::string since;
  bool json = false;
};
int verify_command(const CommonOptions& common, const VerifyOptions& options);

struct BugsOptions {
  Arguments folders;
  std::string bug;  // to mark
  std::string state;
  std::string ref;
  bool json = false;
};
int bugs_command(const CommonOptions& common, const BugsOptions& options);

struct BisectOptions {
  std::string path;
  std::string from;
  std::string to;
  bool json = false;
};
int bisect_command(const CommonOptions& common, const BisectOptions& options);

struct ExportOptions {
  std::string path;
  std::string output;
  std::string name;
  bool json = false;
};
int export_command(const CommonOptions& common, const ExportOptions& options);
int export_campaign(const CommonOptions& common, const ExportOptions& options);

struct StressOptions {
  InputOptions inputs;
  std::string out;
  double seconds = 0;
  bool json = false;
  bool io = false;
};
int stress_command(const CommonOptions& common, const StressOptions& options);
int stress_io(const CommonOptions& common, const StressOptions& options);

struct ReportOptions {
  std::string folder;
};
int report_command(const CommonOptions& common, const ReportOptions& options);

struct AddOptions {
  std::string finding;
  std::string name;
  std::string published_at;
  bool is_private = false;
  std::string private_folder;
};
int add_command(const CommonOptions& common, const AddOptions& options);

struct TestOptions {
  std::vector<std::string> names;
  std::string junit;
  bool no_seeds = false;
  bool records = false;
};
int test_command(const CommonOptions& common, const TestOptions& options);

struct ConformOptions {
  Arguments readers;
  std::string format;
  Arguments features;
  std::string suite;
  std::string expected_failures;
  bool updates_failures = false;
  bool gives_invalid_files = false;
  std::size_t random = 0;
  std::uint64_t seed = 1;
  std::string out = "conformance-failures";
  bool keeps_all = false;
  double seconds = 20;
  bool json = false;
  std::string junit;
  std::string html;
};
int conform_command(const CommonOptions& common, const ConformOptions& options);

struct AuditOptions {
  InputOptions inputs;
  bool json = false;
  std::string csv;
  std::string state;
  bool skips_unchanged = false;
  bool restarts = false;
};
int audit_command(const CommonOptions& common, const AuditOptions& options);

struct ValidateOptions {
  InputOptions inputs;
  bool json = false;
  bool is_strict = false;
  bool lists_rules = false;
};
int validate_command(const CommonOptions& common, const ValidateOptions& options);

int view_command(const CommonOptions& common, const InputOptions& options);
// Its output has the lines between FILE and END. It tells the tool's remarks, and throws for a file
// that cannot be read.
Result view_of(Executor& executor, const fs::path& file, const Limits& limits);

struct DumpOptions {
  std::string file;
};
int dump_command(const CommonOptions& common, const DumpOptions& options);

struct CompareOptions {
  InputOptions inputs;
  bool json = false;
};
int check_command(const CommonOptions& common, const CompareOptions& options);
int diff_command(const CommonOptions& common, const CompareOptions& options);

}  // namespace scifuzz::repro
