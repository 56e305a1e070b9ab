#include "findings/kept_build.h"

#include "io/json.h"

namespace scifuzz::repro {
namespace {

constexpr int format_version = 1;

void copy_whole(const fs::path& file, const fs::path& folder) {
  const ScratchFolder staged{folder};
  fs::copy_file(file, staged / "copy");
  fs::rename(staged / "copy", folder / file.filename());
}

}  // namespace

void keep_build(const Layout& layout, const Build& build, const std::vector<Target>& targets,
                const Limits& limits, bool is_given_as_programs) {
  const bool keeps_programs = is_given_as_programs || !build.own_trees().empty();
  fs::create_directories(layout.libraries());
  if (keeps_programs) {
    copy_whole(build.folder / "manifest.json", layout.libraries());
    for (const Library& library : build.libraries) {
      if (library.is_own_tree)
        write_file(layout.libraries() / build.commit_file(library.name).filename(), library.commit);
    }
    for (const Target& target : targets)
      copy_whole(build.program(target.name, "replay"), layout.libraries());
  }
  const Json stored{{"format_version", format_version}, {"libs", build.libs},
                    {"sanitizer", build.sanitizer},     {"asserts", build.has_asserts()},
                    {"memory_limit", limits.memory},    {"time_limit", limits.time.count()},
                    {"has_programs", keeps_programs}};
  write_file(layout.libraries() / "flavour.json", to_text(stored, 2) + '\n');
}

Limits kept_limits(const Layout& layout) {
  const fs::path record = layout.libraries() / "flavour.json";
  const Limits usual;
  if (!fs::exists(record)) return usual;
  return read_stored(record, format_version, [&](const Json& stored) {
    return Limits{stored.value("memory_limit", usual.memory),
                  Seconds{stored.value("time_limit", usual.time.count())}};
  });
}

std::optional<FlavourOptions> kept_flavour(const Layout& layout) {
  const fs::path record = layout.libraries() / "flavour.json";
  if (!fs::exists(record)) return {};
  return read_stored(record, format_version, [&](const Json& stored) -> FlavourOptions {
    if (stored.at("has_programs")) return {{}, layout.libraries()};
    return {{{"LIBS", stored.at("libs")},
             {"SANITIZER", stored.at("sanitizer")},
             {"ASSERTS", stored.at("asserts") ? "1" : ""}},
            {}};
  });
}

}  // namespace scifuzz::repro
