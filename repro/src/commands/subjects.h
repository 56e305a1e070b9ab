#pragma once

#include <functional>
#include <optional>
#include <span>

#include "commands/common.h"
#include "explain/cause.h"
#include "findings/case.h"
#include "findings/finding.h"
#include "findings/layout.h"
#include "replay/fault.h"
#include "replay/inputs.h"
#include "verdict/answer.h"

namespace scifuzz::repro {

// What a verb about one fault is given: a file, a finding or a case.
struct Subject {
  fs::path path;
  fs::path file;  // that holds its input
  std::optional<Finding> finding = {};
  std::optional<Case> regression = {};

  // Those that may show the fault. Throws where there is none.
  [[nodiscard]] Arguments targets(const CommonOptions& common) const;

  // What this build makes of it. Empty where it does not fail, or not as it is stored.
  [[nodiscard]] std::optional<Fault> fault_on(Executor& executor,
                                              const CommonOptions& common) const;

  // As it is stored. Empty for a file.
  [[nodiscard]] std::optional<Fault> stored_fault(const CommonOptions& common) const;

  // What a finding's `explain` has stored, or else what can be found now.
  [[nodiscard]] std::optional<Explanation> explanation(const Fault& fault,
                                                       std::span<Executor> executors) const;

  // The options, completed with the flavour that a finding was found with.
  [[nodiscard]] FlavourOptions flavour(const FlavourOptions& given) const;

  // A finding's flavour with each set of --libs in place of its own libraries.
  [[nodiscard]] std::vector<FlavourOptions> other_sets(const CommonOptions& common) const;

  // The one that a finding lies in.
  [[nodiscard]] Layout campaign() const {
    return {fs::canonical(path).parent_path().parent_path()};
  }

  // What to build so that its fault can be looked for.
  [[nodiscard]] Arguments goals(const CommonOptions& common) const;
};

// A campaign stands for its findings, the most urgent first, and any other folder for what is in
// it. A case may be given by its name.
std::vector<Subject> collect_subjects(const CommonOptions& common, const InputOptions& options);
Subject single_subject(const CommonOptions& common, const std::string& path);

// Does the work for each, and returns the exit status. One that cannot be worked on is
// named, and the rest go on.
int for_each_subject(const std::vector<Subject>& subjects,
                     const std::function<Answer(const Subject&)>& work);

// On the first target that fails; a library comes before those that build on it. A reader that
// takes the file has its values compared. Throws for none.
Fault first_fault(const fs::path& file, Executor& executor, const CommonOptions& common);

// The options without the user's source trees: the libraries before a patch.
FlavourOptions without_trees(FlavourOptions options);

// The libraries that the options name a source tree for.
Arguments libraries_with_trees(const FlavourOptions& options);

}  // namespace scifuzz::repro
