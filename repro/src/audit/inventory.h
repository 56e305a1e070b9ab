#pragma once

#include <deque>
#include <optional>
#include <set>

#include "audit/database.h"
#include "audit/row.h"
#include "replay/inputs.h"

namespace scifuzz::repro {

// The files that the paths and the list stand for, each once. A symbolic link in a folder is
// followed only to a file within the folders that were given.
class Inventory {
 public:
  struct Entry {
    std::string absolute;
    std::string path;  // as it was given
    std::uint64_t size = 0;
    std::string stamp = {};  // which changes with the file
    std::optional<AuditRow::Remark> obstacle = {};
  };

  // Throws for a path on the command line that does not exist, and when there is no file at all.
  explicit Inventory(const InputOptions& options);

  // In the order of their paths.
  std::optional<Entry> next();

  [[nodiscard]] bool holds(const fs::path& path) const;
  [[nodiscard]] bool has_file(const fs::path& path);

  std::set<fs::path> folders;  // canonical
  std::uint64_t files = 0;
  std::uint64_t bytes = 0;
  std::string identity;  // the same whenever the same paths are given

 private:
  void add_folder(const fs::path& folder);
  void add_member(const fs::directory_entry& member);
  void add_file(const fs::path& path, const std::string& kind = {}, const std::string& cause = {});

  Database database_{{}};
  std::deque<Entry> batch_;
  std::string last_;
};

}  // namespace scifuzz::repro
