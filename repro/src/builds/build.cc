#include "builds/build.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cstring>
#include <set>

#include "builds/catalogue.h"
#include "builds/manifest.h"
#include "io/pattern.h"
#include "io/text.h"

namespace scifuzz::repro {
namespace {

// A tree of one's own can change after the manifest was written, so its header is asked.
std::string version_in_header(const fs::path& include, const Library& library) {
  const Declaration& declared = *library_and_its_needs(library.name).at(0);
  std::string text;
  for (const std::string& header : declared.version_headers) {
    if (fs::exists(include / header)) text = read_text(include / header);
  }
  Arguments numbers;
  for (const std::string& before : declared.version_follows) {
    const std::optional<std::string> number = Pattern{before + R"((\d[^"\s]*))"}.find_in(text);
    if (number) numbers.push_back(*number);
  }
  return numbers.empty() ? "unknown" : joined(numbers, ".");
}

Target target_from(const Manifest& manifest, const Json& entry, const Build& build) {
  Target target{manifest.text(entry, "name"),
                manifest.text(entry, "family"),
                {manifest.text(entry, "seeds")}};
  const fs::path newer = manifest.text_if_any(entry, "newer_seeds");
  const Library* library = build.library(target.family);
  if (newer.empty() || library == nullptr) return target;
  if (const std::string since = manifest.text(entry, "newer_since");
      is_older(library->version, since)) {
    target.skipped_seeds =
        fmt::format("skipping seeds/{}: they need {} {}, and this is {}", newer.filename().string(),
                    library->name, since, library->version);
  } else {
    target.seed_folders.push_back(newer);
  }
  return target;
}

Build from_manifest(const Manifest& manifest, const fs::path& folder) {
  const auto text = [&](const Json& object, const char* key) { return manifest.text(object, key); };
  Build build;
  build.folder = folder;
  build.version = manifest.text("version");
  build.checkout = fs::path(manifest.text("checkout")).lexically_normal();
  build.libs = manifest.text("libs");
  build.sets = split(manifest.text("sets"), ',');
  build.more_libraries = manifest.text("more_libraries");
  build.engine = manifest.text("engine");
  build.sanitizer = manifest.text("sanitizer");
  build.flags = manifest.text("flags");
  build.compiler = manifest.text("compiler");
  build.compiler_version = manifest.text("compiler_version");
  build.link_flags = manifest.text_if_any(manifest.root(), "link_flags");
  fs::path debug_files;
  if (build.is_installed()) debug_files = fs::path(build.libs) / "lib/debug";
  std::map<std::string, std::string> short_names{{"/scifuzz", "scifuzz"}};
  for (const Json& entry : manifest.root().at("libraries")) {
    Library library{text(entry, "name"), text(entry, "version"), text(entry, "prefix"),
                    text(entry, "source"), split(text(entry, "link_flags"), '|')};
    library.is_own_tree = library.version == "unpinned" && !library.source.empty();
    if (library.version.find_first_of("0123456789") != 0) {
      const char* origin = library.source.empty() ? " (installed)"
                           : library.is_own_tree  ? " (own tree)"
                                                  : "";
      library.version = version_in_header(text(entry, "include"), library) + origin;
    }
    if (library.is_own_tree && fs::exists(build.commit_file(library.name)))
      library.commit = read_text(build.commit_file(library.name));
    build.libraries.push_back(library);
    if (library.source.empty()) continue;
    short_names[library.source] = library.name;
    short_names[library.prefix.string() + ".build"] = library.name;  // Generated sources.
  }
  for (const Json& entry : manifest.root().value("plugin_trees", Json::array())) {
    build.plugin_trees.push_back(
        {text(entry, "name"), text(entry, "version"), {}, text(entry, "source"), {}});
    short_names[text(entry, "source")] = text(entry, "name");
  }
  for (const Json& entry : manifest.root().at("targets"))
    build.targets.push_back(target_from(manifest, entry, build));
  build.symbolizer =
      std::make_shared<Symbolizer>(manifest.text("symbolizer"), short_names, debug_files);
  return build;
}

fs::path if_built(fs::path program) {
  if (!fs::exists(program)) fail("{} is not built yet: run make", program.string());
  return program;
}

}  // namespace

// It takes runs of digits as numbers.
bool is_older(const std::string& version, const std::string& other) {
  return strverscmp(version.substr(0, version.find(' ')).c_str(),
                    other.substr(0, other.find(' ')).c_str()) < 0;
}

std::vector<fs::path> Target::seeds() const {
  std::vector<fs::path> files;
  for (const fs::path& folder : seed_folders) {
    for (fs::path& file : list_folder(folder)) files.push_back(std::move(file));
  }
  return files;
}

Build Build::load(const fs::path& folder) {
  learn_declarations(folder);
  return from_manifest(Manifest{folder}, fs::absolute(folder));
}

bool Build::has_asserts() const { return !contains(flags, "-DNDEBUG"); }

std::string flavour_name(const std::string& libs, const std::string& sanitizer, bool asserts) {
  return libs + (sanitizer == "address" ? "" : '+' + sanitizer) + (asserts ? "+asserts" : "");
}

std::string Build::flavour() const { return flavour_name(libs, sanitizer, has_asserts()); }

std::map<std::string, std::string> Build::own_trees() const {
  std::map<std::string, std::string> trees;
  for (const Library& one : libraries) {
    if (one.is_own_tree) trees[one.name] = one.source;
  }
  return trees;
}

const Library* Build::library(std::string_view name) const {
  for (const std::vector<Library>* list : {&libraries, &plugin_trees}) {
    for (const Library& candidate : *list) {
      if (candidate.name == name) return &candidate;
    }
  }
  return nullptr;
}

const Target& Build::target(const std::string& name) const {
  std::vector<std::string> names;
  for (const Target& candidate : targets) {
    if (candidate.name == name) return candidate;
    names.push_back(candidate.name);
  }
  fail("there is no target '{}'; choose from {}", name, fmt::join(names, ", "));
}

std::vector<Target> Build::family_or_target(const std::string& name) const {
  std::vector<Target> chosen;
  if (contains(name, ",")) {
    for (const std::string& one : split(name, ',')) {
      if (!one.empty()) chosen.push_back(target(one));
    }
  }
  std::set<std::string> names;
  for (const Target& candidate : targets) {
    if (name == "all" || candidate.family == name || candidate.name == name) {
      chosen.push_back(candidate);
    }
    names.insert({candidate.family, candidate.name});
  }
  if (chosen.empty()) {
    fail("there is no family or target '{}'; choose from all, {}", name, fmt::join(names, ", "));
  }
  return chosen;
}

fs::path Build::program(const std::string& name, const std::string& kind) const {
  if (is_a_harness() && kind == "fuzzer") return harness();
  return if_built(folder / fmt::format("{}_{}", target(name).name, kind));
}

fs::path Build::tool(const std::string& family) const {
  const fs::path plain = folder / (family + "_plain_tool");
  return prefers_plain_tools && fs::exists(plain) ? plain : if_built(folder / (family + "_tool"));
}

}  // namespace scifuzz::repro
