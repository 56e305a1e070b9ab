#include "builds/build.h"

#include <fmt/format.h>

#include <cctype>
#include <regex>
#include <set>

#include "io/json.h"
#include "io/text.h"

namespace scifuzz::repro {
namespace {

constexpr int manifest_version = 1;

// A tree of one's own can change after the manifest was written, so its header is asked.
std::string installed_version(const fs::path& include, const Library& library) {
  static const std::regex definition{
      R"re((?:#define +(?:H5|NC)_VERSION +"|// SuiteSparse:GraphBLAS )(\d[^"\s]*))re"};
  const Arguments headers = library.name == "hdf5" ? Arguments{"H5pubconf.h"}
                            : library.name == "netcdf"
                                ? Arguments{"netcdf_meta.h"}
                                : Arguments{"GraphBLAS.h", "suitesparse/GraphBLAS.h"};
  std::string text;
  for (const std::string& header : headers) {
    if (fs::exists(include / header)) text = read_text(include / header);
  }
  std::smatch match;
  return fmt::format("{} ({})",
                     std::regex_search(text, match, definition) ? match.str(1) : "unknown",
                     library.source.empty() ? "installed" : "own tree");
}

Build from_manifest(const Json& manifest, const fs::path& folder) {
  const auto text = [&](const Json& object, const char* key) {
    return replace_all(object.at(key).get<std::string>(), "<bin>", folder.string());
  };
  Build build;
  build.folder = folder;
  build.version = text(manifest, "version");
  build.checkout = fs::path(text(manifest, "checkout")).lexically_normal();
  build.libs = text(manifest, "libs");
  build.engine = text(manifest, "engine");
  build.sanitizer = text(manifest, "sanitizer");
  build.flags = text(manifest, "flags");
  build.compiler = text(manifest, "compiler");
  build.compiler_version = text(manifest, "compiler_version");
  for (const Json& entry : manifest.at("targets")) {
    build.targets.push_back({text(entry, "name"), text(entry, "family"), text(entry, "seeds")});
  }
  std::map<std::string, std::string> short_names{{"/scifuzz", "scifuzz"}};
  for (const Json& entry : manifest.at("libraries")) {
    Library library{text(entry, "name"), text(entry, "version"), text(entry, "prefix"),
                    text(entry, "source"), split(text(entry, "link_flags"), '|')};
    library.is_own_tree = library.version == "unpinned" && !library.source.empty();
    if (library.version == "unpinned")
      library.version = installed_version(text(entry, "include"), library);
    build.libraries.push_back(library);
    if (library.source.empty()) continue;
    short_names[library.source] = library.name;
    short_names[library.prefix.string() + ".build"] = library.name;  // Generated sources.
  }
  build.symbolizer = std::make_shared<Symbolizer>(text(manifest, "symbolizer"), short_names);
  return build;
}

// The make variables that gave this build.
Environment variables_of(const Build& build) {
  Environment variables{{"LIBS", build.libs},
                        {"ENGINE", build.engine},
                        {"SANITIZER", build.sanitizer},
                        {"ASSERTS", build.has_asserts() ? "1" : ""}};
  for (const char* name : {"hdf5", "netcdf", "graphblas"}) {
    const Library* library = build.library(name);
    variables[source_variable(name)] =
        library != nullptr && library->is_own_tree ? library->source : "";
  }
  return variables;
}

fs::path if_built(fs::path program) {
  if (!fs::exists(program)) fail("{} is not built yet: run make", program.string());
  return program;
}

}  // namespace

Build Build::load(const fs::path& folder) {
  return read_stored(folder / "manifest.json", manifest_version, [&](const Json& stored) {
    return from_manifest(stored, fs::absolute(folder));
  });
}

bool Build::has_asserts() const { return !contains(flags, "-DNDEBUG"); }

std::string Build::flavour() const {
  return libs + (sanitizer == "address" ? "" : '+' + sanitizer) + (has_asserts() ? "+asserts" : "");
}

const Library* Build::library(std::string_view name) const {
  for (const Library& candidate : libraries) {
    if (candidate.name == name) return &candidate;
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
  return if_built(folder / fmt::format("{}_{}", target(name).name, kind));
}

fs::path Build::tool(const std::string& family) const {
  return if_built(folder / (family + "_tool"));
}

std::string source_variable(std::string library) {
  for (char& letter : library) letter = static_cast<char>(std::toupper(letter));
  return library + "_SRC";
}

Build choose_build(const FlavourOptions& options, const Arguments& goals) {
  Build own = Build::load(options.bin.empty() ? own_folder() : fs::path(options.bin));
  if (options.variables.empty()) return own;

  // What is not given stays as in this build, whatever the caller's environment holds.
  Environment variables = options.variables;
  const bool names_libraries = variables.contains("LIBS");
  const Environment usual = variables_of(own);
  for (const auto& [name, value] : usual) {
    variables.emplace(name, names_libraries && name.ends_with("_SRC") ? "" : value);
  }
  Arguments command{own.checkout / "scripts/build.sh"};
  if (!fs::exists(command[0])) {
    if (variables == usual) return own;
    fail("this scifuzz is installed, with only {} and {}; another flavour needs a checkout",
         own.flavour(), own.engine);
  }
  if (contains(variables["LIBS"], "/")) {
    command.emplace_back("fuzzers_all");  // Whichever the prefix has the libraries for.
  } else {
    command.insert(command.end(), goals.begin(), goals.end());
  }
  const Descriptor output = memory_file({});
  if (!run_in_foreground(command, variables, output.get())) {
    throw BuildFailed(
        fmt::format("the targets could not be built with LIBS={}", variables["LIBS"]));
  }
  const Buffer folder = read_regular_file(output.get(), "the build's output");
  return Build::load(fs::path(trim(as_text(folder))) / "bin");
}

Environment sanitizer_environment(std::uint64_t memory_limit) {
  const std::string megabytes = std::to_string(memory_limit / mebibyte);
  const std::string common = "symbolize=0:handle_abort=1:handle_sigill=1:color=never";
  return {{"ASAN_OPTIONS", common + ":allocator_may_return_null=1:quarantine_size_mb=16" +
                               ":max_allocation_size_mb=" + megabytes},
          {"UBSAN_OPTIONS", common + ":halt_on_error=1:print_stacktrace=1:report_error_type=1"},
          {"LSAN_OPTIONS", ""}};
}

}  // namespace scifuzz::repro
