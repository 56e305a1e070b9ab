// The commits of the user's source tree, built in a clone.
#pragma once

#include "commands/changes.h"
#include "fixes/work_tree.h"

namespace scifuzz::repro {

class OwnHistory {
 public:
  // Throws unless the options, or else the subject, name just one tree.
  OwnHistory(const CommonOptions& common, const Subject& subject);

  [[nodiscard]] const WorkTree& tree() const { return *tree_; }
  void check_out(const std::string& commit) const;

  // The subject's flavour, with the clone in the place of that tree.
  [[nodiscard]] FlavourOptions flavour(const Subject& subject) const;

  // HEAD and its first parents, back to the revision or to where HEAD's line has merged it in.
  [[nodiscard]] Arguments commits_back_to(const std::string& revision) const;

  struct Fix {
    std::string commit;  // empty where no one commit can be named
    std::string words;
  };
  // For subjects that are gone in the user's tree: the commit since which each has stayed away.
  [[nodiscard]] std::vector<Fix> find_fixes(const std::vector<Subject>& subjects,
                                            const Arguments& commits) const;

 private:
  const CommonOptions& common_;
  std::string variable_;
  std::optional<WorkTree> tree_;
};

}  // namespace scifuzz::repro
