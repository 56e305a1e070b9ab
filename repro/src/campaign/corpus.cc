#include "campaign/corpus.h"

#include <fmt/format.h>

#include <algorithm>

#include "builds/catalogue.h"
#include "exec/recipes.h"
#include "io/progress.h"
#include "io/text.h"
#include "mutate/breakers.h"
#include "process/parallel.h"
#include "replay/inputs.h"

namespace scifuzz::repro {
namespace {

void add_seed(const Layout& layout, const std::string& target, Bytes content) {
  const std::string name = seed_name(content);
  if (fs::exists(layout.corpus(target) / name)) return;
  if (format_of(target).takes_recipes || !format_of(target).map(content).fields.empty()) {
    fs::create_directories(layout.unswept(target));
    write_file(layout.unswept(target) / name, content);
  }
  write_file(layout.corpus(target) / name, content);
}

void add_user_files(const Layout& layout, const std::vector<Target>& targets,
                    const std::vector<fs::path>& files) {
  std::size_t too_large = 0;
  std::size_t foreign = 0;
  for (const fs::path& file : files) {
    std::error_code unreadable;
    if (fs::file_size(file, unreadable) > max_seed_size && !unreadable) {
      ++too_large;
      continue;
    }
    Buffer content;
    try {
      content = read_file(file);
    } catch (const std::runtime_error& error) {
      tell(fmt::format("repro: {}", error.what()));
    }
    bool used = false;
    for (const Target& target : targets) {
      // With a single target there is no doubt, and some formats have no signature.
      const auto recognizes = format_of(target.name).recognizes;
      const bool suits = recognizes != nullptr ? recognizes(content)
                                               : targets.size() == 1 && formats_of(content).empty();
      if (suits) add_seed(layout, target.name, content);
      used = used || suits;
    }
    if (!used) ++foreign;
  }
  tell(
      fmt::format("Seeding with {} of your {}: {} unreadable or in another format, {} above {} MiB",
                  files.size() - too_large - foreign, counted(files.size(), "file"), foreign,
                  too_large, max_seed_size / mebibyte));
}

}  // namespace

std::string seed_name(Bytes content) { return std::string(seed_prefix) + fingerprint(content); }

std::vector<fs::path> seeds_in(const Layout& layout, const std::string& target) {
  std::vector<fs::path> seeds = list_folder(layout.corpus(target));
  std::erase_if(seeds, [](const fs::path& path) {
    return !path.filename().string().starts_with(seed_prefix) || !fs::is_regular_file(path);
  });
  return seeds;
}

void seed_with_fixed_cases(const Layout& layout, const std::vector<Target>& targets,
                           const std::vector<Case>& cases, const Build& build) {
  for (const Case& regression : cases) {
    const Behaviour* recorded =
        regression.recorded_for(build.flavour(), !build.own_trees().empty());
    if (recorded == nullptr || is_finding(recorded->verdict)) continue;
    const std::optional<Buffer> input = regression.read_input();
    if (!input) continue;
    for (const Target& target : targets) {
      if (target.name == regression.target)
        add_seed(layout, target.name,
                 format_of(target.name).takes_recipes ? recipe_of(*input) : *input);
    }
  }
}

void seed_with_breakers(const Layout& layout, const std::vector<Target>& targets, unsigned jobs) {
  for_each_in_parallel(targets.size(), jobs, [&](unsigned /*thread*/, std::size_t index) {
    const Target& target = targets[index];
    const fs::path corpus = layout.corpus(target.name);
    if (list_folder(corpus).size() != seeds_in(layout, target.name).size()) return;
    std::vector<Buffer> seeds;
    for (const fs::path& seed : target.seeds()) seeds.push_back(read_file(seed));
    for (const Breaker& breaker : break_each_rule(format_of(target.name), seeds))
      write_file(corpus / fingerprint(breaker.file), breaker.file);
  });
}

void seed_corpus(const Layout& layout, const std::vector<Target>& targets,
                 const std::vector<std::string>& user_paths) {
  std::vector<fs::path> user_files;
  if (!user_paths.empty()) user_files = collect_inputs({user_paths, {}});
  for (const Target& target : targets) {
    fs::create_directories(layout.corpus(target.name));
    for (const fs::path& seed : target.seeds()) add_seed(layout, target.name, read_file(seed));
    if (!target.skipped_seeds.empty()) tell("repro: " + target.skipped_seeds);
  }
  if (!user_files.empty()) add_user_files(layout, targets, user_files);
}

}  // namespace scifuzz::repro
