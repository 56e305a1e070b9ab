#include "campaign/triage.h"

#include <algorithm>
#include <utility>

#include "campaign/corpus.h"
#include "campaign/refine.h"
#include "explain/ancestor.h"
#include "explain/explain.h"
#include "findings/diagnose.h"
#include "findings/layout.h"
#include "report/markdown.h"

namespace scifuzz::repro {
namespace {

// The campaign's seeds include the user's own files.
Buffer ancestor_of(const Finding& finding, const fs::path& folder, const Build& build,
                   Bytes input) {
  if (fs::exists(folder / "ancestor")) return read_file(folder / "ancestor");
  std::vector<fs::path> valid_files =
      seeds_in(Layout{folder.parent_path().parent_path()}, finding.target);
  if (valid_files.empty()) valid_files = valid_files_for(build, finding.target);
  return nearest_of(valid_files, input);
}

// Where no ancestor is like the input, the minimizer may have taken away its other damage.
CauseSearch explain_minimized(Fault fault, const fs::path& folder, std::span<Executor> executors,
                              Seconds time) {
  const Buffer original = std::exchange(fault.input, read_file(folder / "minimized"));
  if (fault.input == original || !fault.reproduce(executors[0])) return {};
  return explain(fault, executors, {time});
}

void keep_files(const CauseSearch& search, const fs::path& folder) {
  if (search.valid_file || search.unmended) {
    write_file(folder / "explained",
               search.valid_file ? *search.valid_file : search.unmended->failing);
    fs::remove(folder / "mended");
  } else if (search.found) {
    write_file(folder / "explained", search.found->failing);
    write_file(folder / "mended", search.found->mended);
  }
}

void store_diagnosis(FindingStore& store, const std::string& id, const Diagnosis& diagnosis) {
  store.update(id, [&](Finding& stored) {
    const fs::path folder = store.folder_of(id);
    stored.diagnosis = diagnosis;
    // An earlier release kept the evidence nowhere but in the report.
    if (stored.evidence || !stored.minimized)
      write_file(folder / "report.md", markdown_report(stored, read_file(folder / "minimized")));
  });
}

// The inputs that have nothing wrong with them but what the fault needs.
std::vector<Buffer> plain_inputs(Fault fault, const fs::path& folder, Executor& own) {
  fault.input = read_file(folder / "minimized");
  fault.prefer_recipe(own);
  if (!fs::exists(folder / "explained")) return {fault.input};
  return {read_file(folder / "explained"), fault.input};
}

bool has_seen(const Diagnosis& diagnosis, const Build& build) {
  return std::any_of(diagnosis.sightings.begin(), diagnosis.sightings.end(),
                     [&](const Sighting& one) { return one.flavour == build.flavour(); });
}

}  // namespace

Fault stored_fault(const Finding& finding, const fs::path& folder) {
  return {finding.target, read_file(folder / "original"), finding.result, finding.limits};
}

std::optional<Finding> explain_finding(FindingStore& store, const Finding& finding,
                                       std::span<Executor> executors, Seconds time) {
  const fs::path folder = store.folder_of(finding.id);
  const Build& build = executors[0].build();
  Fault fault = stored_fault(finding, folder);
  const bool repeats = fault.reproduce(executors[0]);
  const Buffer ancestor =
      fault.is_of_a_damaged_file() ? ancestor_of(finding, folder, build, fault.input) : Buffer{};
  if (!ancestor.empty()) write_file(folder / "ancestor", ancestor);

  CauseSearch search;
  if (repeats) search = explain(fault, executors, {time, ancestor, true});
  if (repeats && !search.found && !search.valid_file && finding.minimized) {
    if (CauseSearch second = explain_minimized(fault, folder, executors, time);
        second.found || second.valid_file)
      search = std::move(second);
  }
  keep_files(search, folder);
  Diagnosis diagnosis = diagnose(fault, search, build);
  diagnosis.repeats = repeats;
  if (finding.diagnosis) diagnosis.sightings = finding.diagnosis->sightings;
  store_diagnosis(store, finding.id, diagnosis);
  return store.find(finding.id);
}

bool is_finished(const Finding& finding, std::span<const Build* const> others) {
  if (!finding.diagnosis) return false;
  if (!finding.diagnosis->repeats) return true;
  return finding.minimized && finding.evidence &&
         std::all_of(others.begin(), others.end(),
                     [&](const Build* other) { return has_seen(*finding.diagnosis, *other); });
}

void finish_finding(FindingStore& store, const Finding& finding, Executor& own,
                    std::span<Executor* const> others, Seconds time) {
  const Seconds explaining = std::min(time, explaining_time);
  std::optional<Finding> current =
      finding.diagnosis ? finding : explain_finding(store, finding, {&own, 1}, explaining);
  if (!current || !current->diagnosis->repeats) return;
  Diagnosis diagnosis = *current->diagnosis;
  const fs::path folder = store.folder_of(finding.id);
  if (!current->minimized || !current->evidence) {
    diagnosis.repeats = refine_finding(store, *current, {&own, 1}, time) != Refined::not_shown;
  }
  const Fault fault = stored_fault(finding, folder);
  if (diagnosis.repeats && diagnosis.cause.empty() && !diagnosis.is_of_a_valid_file &&
      !current->minimized) {
    if (const CauseSearch search = explain_minimized(fault, folder, {&own, 1}, explaining);
        search.found || search.valid_file) {
      keep_files(search, folder);
      const Diagnosis better = diagnose(fault, search, own.build());
      diagnosis.check_in = better.check_in;
      diagnosis.check = better.check;
      diagnosis.ran_out_of_time = false;
      diagnosis.is_of_a_valid_file = better.is_of_a_valid_file;
      diagnosis.is_mended = better.is_mended;
      diagnosis.cause = better.cause;
      diagnosis.structure = better.structure;
    }
  }
  std::vector<Buffer> inputs;
  for (Executor* other : others) {
    if (has_seen(diagnosis, other->build())) continue;
    if (inputs.empty()) inputs = plain_inputs(fault, folder, own);
    diagnosis.sightings.push_back(look_for(fault, inputs, diagnosis.owner, *other));
  }
  store_diagnosis(store, finding.id, diagnosis);
}

}  // namespace scifuzz::repro
