#pragma once

#include "commands/benches.h"
#include "commands/commands.h"
#include "commands/subjects.h"
#include "fixes/valid_files.h"
#include "gates/states.h"

namespace scifuzz::repro {

// Judges a patch by one fault at a time.
class Verifier {
 public:
  Verifier(const CommonOptions& common, const VerifyOptions& options)
      : common_(common), options_(options), benches_(common.jobs) {}

  // The whole search. Throws the reason where the patch cannot be judged.
  State judge(const Subject& subject);

  // Throws unless the fault repeats without the patch. Only what was there can be gone.
  void require_fault_before(const Subject& subject);

  // Throws where no patch is named, or its build could not show that a fault is gone.
  [[nodiscard]] FlavourOptions patched_flavour(const Subject& subject) const;

  struct Builds {
    std::set<std::string> libraries;  // of the subject's targets, and the patched ones
    Bench& after;
    Bench& set;  // the same libraries without the user's trees
  };
  Builds builds_for(const Subject& subject);

 private:
  Bench& unpatched(const Subject& subject, Bench& set);
  const ValidFileCheck& compared(const std::string& library, Bench& before, Bench& after);
  [[nodiscard]] fs::path keep_as_evidence(const std::string& target, Bytes file) const;

  const CommonOptions& common_;
  const VerifyOptions& options_;
  Benches benches_;
  std::map<std::tuple<std::string, fs::path, fs::path>, ValidFileCheck> checks_;
};

// Those of its files that must no longer show the fault, the one with the least other damage last.
std::vector<fs::path> files_to_replay(const Subject& subject, const Fault& fault);

}  // namespace scifuzz::repro
