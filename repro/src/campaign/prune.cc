#include "campaign/prune.h"

#include <algorithm>
#include <set>

#include "campaign/corpus.h"
#include "engines/cover.h"
#include "io/json.h"
#include "io/text.h"

namespace scifuzz::repro {
namespace {

constexpr int format_version = 1;

}  // namespace

void prune_if_due(const Build& build, const Layout& layout, const std::string& target,
                  std::size_t entries_to_spare) {
  const fs::path corpus = layout.corpus(target);
  const fs::path record = layout.pruning() / (target + ".json");
  const auto is_due = [&] {
    const auto count = [](const Json& stored) { return stored.at("kept").get<std::size_t>(); };
    try {
      const std::size_t kept = fs::exists(record) ? read_stored(record, format_version, count) : 0;
      return list_folder(corpus).size() > 2 * kept + entries_to_spare;
    } catch (const std::runtime_error& error) {
      leave_out(record,
                std::string("the corpus is not pruned until it is removed: ") + error.what());
      return false;
    }
  };
  if (!is_due()) return;
  fs::create_directories(layout.pruning());
  const Descriptor lock = try_to_lock_file(layout.pruning() / ('.' + target + ".lock"));
  if (!lock || !is_due()) return;

  const ScratchFolder scratch;
  const std::vector<fs::path> names = copy_files(corpus, scratch / "all");
  std::set<std::string> wanted = worth_keeping(build, target, scratch);
  std::size_t kept = names.size();
  if (!wanted.empty()) {
    for (const fs::path& name : names) {
      const bool is_wanted = wanted.erase(fingerprint(read_file(scratch / "all" / name))) != 0;
      if (is_wanted || name.string().starts_with(seed_prefix)) continue;
      fs::remove(corpus / name);
      --kept;
    }
    tell(fmt::format("{}: pruned the corpus from {} entries to {}", target, names.size(), kept));
  }
  write_file(record, to_text({{"format_version", format_version}, {"kept", kept}}) + '\n');
}

}  // namespace scifuzz::repro
