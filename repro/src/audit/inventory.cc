#include "audit/inventory.h"

#include <fmt/format.h>
#include <sys/stat.h>

#include "base/paths.h"
#include "io/error.h"
#include "io/progress.h"
#include "io/text.h"
#include "process/interrupt.h"

namespace scifuzz::repro {
namespace {

// After a link, ".." leads elsewhere than it seems to.
std::string key_of(const fs::path& path) {
  fs::path key;
  for (const fs::path& part : fs::absolute(path)) {
    std::error_code absent;
    if (part == ".." && fs::is_symlink(key, absent)) {
      const fs::path real = fs::canonical(key, absent);
      if (absent) return fs::absolute(path);
      key = real;
    }
    key = part == ".." ? key.parent_path() : part == "." ? key : key / part;
  }
  return key;
}

std::string inode_of(const struct stat& info) {
  return fmt::format("{} {}", info.st_dev, info.st_ino);
}

}  // namespace

Inventory::Inventory(const InputOptions& options) {
  database_.run(
      "CREATE TABLE files (absolute PRIMARY KEY, path, size, stamp, kind, cause, inode) WITHOUT "
      "ROWID");
  database_.run("BEGIN");
  for (const std::string& path : options.paths) {
    std::error_code error;
    if (fs::symlink_status(path, error).type() == fs::file_type::not_found)
      fail("cannot read {}: {}", path, error.message());
  }
  std::vector<fs::path> given;
  for_each_listed_path(options, [&](const std::string& path) {
    identity = fingerprint(as_bytes(identity + key_of(path)));
    if (std::error_code error; !fs::is_directory(path, error)) return add_file(path);
    if (folders.insert(fs::canonical(path)).second) given.emplace_back(path);
  });
  for (const fs::path& folder : given) add_folder(folder);
  const Database::Rows totals = database_.run("SELECT count(*), coalesce(sum(size), 0) FROM files");
  files = std::stoull(totals[0][0]);
  bytes = std::stoull(totals[0][1]);
  if (files == 0) fail("there are no input files");
}

bool Inventory::holds(const fs::path& path) const {
  const fs::path real = fs::weakly_canonical(fs::absolute(path));
  return std::any_of(folders.begin(), folders.end(),
                     [&](const fs::path& folder) { return lies_within(real, folder); });
}

bool Inventory::has_file(const fs::path& path) {
  struct stat info {};
  const std::string inode = stat(path.c_str(), &info) == 0 ? inode_of(info) : "";
  return !database_
              .run("SELECT 1 FROM files WHERE absolute = ? OR inode = ?", {key_of(path), inode})
              .empty();
}

void Inventory::add_folder(const fs::path& folder) {
  std::error_code error;
  for (fs::directory_iterator member{folder, error}; !error && member != fs::directory_iterator{};
       member.increment(error))
    add_member(*member);
  if (error) {
    add_file(folder, error == std::errc::permission_denied ? "permission" : "system error",
             "the folder cannot be listed: " + error.message());
  }
}

void Inventory::add_member(const fs::directory_entry& member) {
  std::error_code error;
  const bool is_folder = member.is_directory(error);
  if (!member.is_symlink(error)) return is_folder ? add_folder(member) : add_file(member);
  if (member.exists(error) && !holds(member)) {
    add_file(member, "outside", "it is a link that leads out of the folders that were given");
  } else if (!is_folder) {  // One within them is read under its own name.
    add_file(member);
  }
}

void Inventory::add_file(const fs::path& path, const std::string& kind, const std::string& cause) {
  if (stop_requested()) throw Interrupted{};
  struct stat info {};
  if (!kind.empty() || stat(path.c_str(), &info) != 0) info = {};
  const std::string stamp =
      fmt::format("{} {}.{} {}.{}", info.st_size, info.st_mtim.tv_sec, info.st_mtim.tv_nsec,
                  info.st_ctim.tv_sec, info.st_ctim.tv_nsec);
  database_.run("INSERT OR IGNORE INTO files VALUES (?, ?, ?, ?, ?, ?, ?)",
                {key_of(path), path.string(), info.st_size, stamp, kind, cause, inode_of(info)});
  if (++files % 256 == 0) show_progress(fmt::format("listing: {} files", files));
}

std::optional<Inventory::Entry> Inventory::next() {
  if (batch_.empty()) {
    for (const auto& row : database_.run(
             "SELECT * FROM files WHERE absolute > ? ORDER BY absolute LIMIT 256", {last_})) {
      Entry& entry = batch_.emplace_back(Entry{row[0], row[1], std::stoull(row[2]), row[3]});
      if (!row[4].empty()) entry.obstacle = {row[4], "", row[5]};
      last_ = row[0];
    }
  }
  if (batch_.empty()) return {};
  Entry entry = std::move(batch_.front());
  batch_.pop_front();
  return entry;
}

}  // namespace scifuzz::repro
