#include <fmt/format.h>

#include <fstream>
#include <future>

#include "audit/auditor.h"
#include "audit/record.h"
#include "audit/tally.h"
#include "commands/commands.h"
#include "gates/states.h"
#include "io/error.h"
#include "io/output.h"
#include "io/text.h"
#include "process/interrupt.h"
#include "process/machine.h"

namespace scifuzz::repro {
namespace {

bool has_changed_since(const fs::path& folder, fs::file_time_type time) {
  return std::any_of(fs::recursive_directory_iterator{folder}, {},
                     [&](const fs::directory_entry& one) { return one.last_write_time() >= time; });
}

// Asking the build system takes as long as a thousand small files, so its answer is kept for as
// long as nothing has changed that the tools are made from.
Build usual_optimized_build(const FlavourOptions& flavour) {
  const Build own = Build::load(own_folder());
  const fs::path note = own.folder / "optimized-tools.txt";
  std::error_code absent;
  const fs::file_time_type noted = fs::last_write_time(note, absent);
  const bool can_be_kept =
      own.own_trees().empty() && own.more_libraries.empty() && !own.is_installed();
  if (can_be_kept && !absent && fs::exists(fs::path(read_text(note)) / "manifest.json") &&
      !has_changed_since(own.folder, noted + std::chrono::nanoseconds{1}) &&
      !has_changed_since(own.checkout / "fuzzers", noted) &&
      !has_changed_since(own.checkout / "cmake", noted))
    return Build::load(read_text(note));
  Build build = choose_build(flavour, {"tools_audit"});
  std::ofstream{note} << build.folder.string();
  return build;
}

// The optimized flavour, unless the user has named another.
Build build_for_audit(const CommonOptions& common) {
  FlavourOptions flavour = common.single_flavour();
  const bool is_a_checkout = fs::exists(Build::load(own_folder()).checkout / "scripts/build.sh");
  const bool is_usual = is_a_checkout && flavour.bin.empty() && flavour.variables.empty();
  if (is_a_checkout && flavour.bin.empty())
    flavour.variables.insert({{"SANITIZER", "plain"}, {"ENGINE", "libfuzzer"}, {"ASSERTS", ""}});
  Build build = is_usual ? usual_optimized_build(flavour) : choose_build(flavour, {"tools_audit"});
  build.prefers_plain_tools = !common.flavour.variables.contains("SANITIZER");
  bool is_slow = false;
  for (const Declaration& library : declared_libraries()) {
    if (!library.has_tool_for("audit") || build.library(library.name) == nullptr) continue;
    is_slow |=
        !build.tool(library.name).string().ends_with("_plain_tool") && build.sanitizer != "plain";
  }
  require_generous_ulimits(common.limits_or(archive_limits), is_slow);
  if (is_slow) tell("repro: these libraries have a sanitizer, and read many times more slowly");
  return build;
}

std::string libraries_of(const Build& build) {
  std::string text = build.version + ' ' + build.libs;
  for (const Library& library : build.libraries) text += ' ' + library.version;
  return text;
}

fs::path usual_state(const Inventory& inventory) {
  for (const auto& [variable, below] :
       {std::pair{"XDG_STATE_HOME", "."}, {"HOME", ".local/state"}}) {
    const char* root = std::getenv(variable);
    if (root != nullptr && *root != '\0')
      return (fs::path(root) / below / "scifuzz" / ("audit-" + inventory.identity + ".db"))
          .lexically_normal();
  }
  return {};
}

class Audit {
 public:
  Audit(const CommonOptions& common, const AuditOptions& options)
      : options_(options), inventory_(options.inputs), tally_(inventory_.files, inventory_.bytes) {
    for (const std::string& output : {options.csv, options.state}) {
      if (!output.empty() && (inventory_.holds(output) || inventory_.has_file(output)))
        fail("{} is part of what is audited, and nothing is written there", output);
    }
    const std::optional<Output> csv = output_if_named(options.csv, Output::Kind::csv, common.force,
                                                      {options.inputs.list, options.state});
    build_ = build_for_audit(common);
    using enum AuditRecord::Reuse;
    record_.emplace(claim_state(), libraries_of(build_),
                    options.restarts          ? nothing
                    : options.skips_unchanged ? unchanged_files
                                              : unfinished_run);
    if (record_->resumes())
      tell("Resuming the run that was interrupted; --restart would begin anew.");
    while (auditors_.size() < std::min<std::uint64_t>(common.jobs, inventory_.files))
      auditors_.emplace_back(build_, inventory_.folders, common.limits_or(archive_limits));
    tally_ = {inventory_.files, inventory_.bytes};
    if (!csv) return;
    csv_ = csv->open();
    write_all(csv_.get(), as_bytes(AuditRow::csv_heading()), options.csv);
  }

  int run() {
    auto work = std::async(std::launch::async, [this] {
      for_each_in_parallel(
          auditors_.size(), static_cast<unsigned>(auditors_.size()),
          [this](unsigned /*thread*/, std::size_t index) { work_off(auditors_[index]); });
    });
    while (work.wait_for(Seconds{0.2}) != std::future_status::ready) show_status();
    try {
      work.get();
    } catch (const Interrupted&) {
      record_->close(false);
      fail("interrupted{}", record_->is_kept() ? "; the same command resumes" : "");
    }
    record_->close(true);
    const std::string summary = tally_.summary();
    if (!options_.json) print('\n' + summary);
    for (const std::string_view line :
         options_.json ? split_lines(summary) : std::vector<std::string_view>{})
      tell(std::string(line));
    return answers_.exit_status();
  }

 private:
  // The state is a convenience. A run is refused only where another is using the one that it names.
  fs::path claim_state() {
    fs::path path = options_.state.empty() ? usual_state(inventory_) : fs::path(options_.state);
    bool is_in_use = false;
    try {
      if (path.empty() || inventory_.holds(path))
        fail("there is no place for its state outside the archive");
      fs::create_directories(fs::absolute(path).parent_path());
      lock_ = try_to_lock_file(path);
      is_in_use = !lock_;
      if (is_in_use) fail("another audit is using {}", path.string());
      return path;
    } catch (const std::runtime_error& error) {
      if (is_in_use && !options_.state.empty()) throw;
      tell(fmt::format("repro: {}this run cannot be resumed: {}",
                       options_.state.empty() ? "without --state " : "", error.what()));
      return {};
    }
  }

  void work_off(Auditor& auditor) try {
    for (std::unique_lock lock{mutex_};
         const std::optional<Inventory::Entry> entry = inventory_.next();) {
      if (stop_requested()) throw Interrupted{};
      std::optional<AuditRow> row = record_->find(*entry);
      const bool is_from_before = row.has_value();
      if (!row) {
        lock.unlock();
        row = auditor.audit(*entry);
        lock.lock();
        record_->add(*entry, *row);
      }
      tally_.add(*row, is_from_before);
      if (row->state() != AuditRow::State::other) answers_.add(damage_in(*row));
      print(options_.json ? json_line_of(row->json()) : row->plain_lines());
      if (csv_) write_all(csv_.get(), as_bytes(row->csv_line()), options_.csv);
    }
  } catch (const Interrupted&) {
    throw;
  } catch (...) {
    request_stop();
    throw;
  }

  void show_status() {
    std::uint64_t under_way = 0;
    for (const Auditor& auditor : auditors_) under_way += auditor.bytes_done;
    const std::scoped_lock lock{mutex_};
    record_->save_if_due();
    show_progress(tally_.progress(under_way));
  }

  const AuditOptions& options_;
  Inventory inventory_;
  Tally tally_;
  Answers answers_{"no file is in a format that audit reads, so nothing was judged"};
  Build build_;
  Descriptor lock_;
  std::optional<AuditRecord> record_;
  Descriptor csv_;
  std::deque<Auditor> auditors_;
  std::mutex mutex_;
};

}  // namespace

int audit_command(const CommonOptions& common, const AuditOptions& options) {
  return Audit{common, options}.run();
}

}  // namespace scifuzz::repro
