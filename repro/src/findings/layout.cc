#include "findings/layout.h"

#include <fmt/format.h>

#include <functional>
#include <mutex>
#include <set>

#include "io/error.h"
#include "io/pattern.h"
#include "io/progress.h"

namespace scifuzz::repro {
namespace {

std::mutex mutex;
std::set<fs::path> left_out;

// One that another campaign has just removed was no stray.
bool is_input(const fs::path& path) {
  std::error_code gone;
  return fs::file_size(path, gone) <= max_input_size || !fs::exists(fs::symlink_status(path, gone));
}

// The engines name an input after the way it failed.
bool is_pending(const fs::path& path) {
  const std::string name = path.filename();
  return is_input(path) && (name.starts_with("crash-") || name.starts_with("timeout-") ||
                            name.starts_with("oom-") || name.starts_with("leak-"));
}

void name_unless(const fs::path& folder, const std::function<bool(const fs::path&)>& belongs) {
  if (!fs::is_directory(folder)) return;
  for (const fs::path& path : list_folder(folder)) {
    if (!belongs(path)) leave_out(path, "it is no part of a campaign");
  }
}

}  // namespace

std::vector<fs::path> Layout::pending_inputs(const std::string& target) const {
  std::vector<fs::path> inputs = list_folder(pending(target));
  const std::scoped_lock lock{mutex};
  std::erase_if(inputs, [](const fs::path& path) {
    return !is_pending(path) || path.extension() == ".log" ||
           (left_out.contains(path) && !is_named_by_an_engine(path));
  });
  return inputs;
}

void Layout::require_campaign() const {
  if (!is_a_campaign())
    fail("{} is not a campaign: it has neither history/ nor findings/", root.string());
}

void Layout::name_strays() const {
  const std::set<fs::path> own{"corpus",    "findings",    "pending", "unswept",
                               "pruning",   "coverage",    "history", "report.html",
                               "libraries", "unconfirmed", "judged",  "bugs.json"};
  name_unless(root, [&](const fs::path& path) { return own.contains(path.filename()); });
  name_unless(pruning(), [](const fs::path& path) { return path.extension() == ".json"; });
  for (const std::string part : {"corpus", "unswept", "pending"}) {
    name_unless(root / part, [&](const fs::path& of_target) {
      if (!fs::is_directory(of_target)) return false;
      name_unless(of_target, part == "pending" ? is_pending : is_input);
      return true;
    });
  }
}

bool is_named_by_an_engine(const fs::path& input) {
  static const Pattern kind_and_hash{"[a-z]+-[0-9a-f]{16,40}"};
  return kind_and_hash.matches(input.filename());
}

void leave_out(const fs::path& path, const std::string& reason) {
  const std::scoped_lock lock{mutex};
  if (left_out.insert(path).second)
    tell(fmt::format("repro: leaving out {}: {}", path.string(), reason));
}

}  // namespace scifuzz::repro
