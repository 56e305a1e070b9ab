#include "builds/flavour.h"

#include <algorithm>
#include <cctype>
#include <set>

#include "builds/catalogue.h"
#include "io/error.h"
#include "io/text.h"

namespace scifuzz::repro {
namespace {

// The make variables that gave this build.
Environment variables_of(const Build& build) {
  Environment variables{{"LIBS", build.libs},
                        {"MORE_LIBRARIES", build.more_libraries},
                        {"ENGINE", build.engine},
                        {"SANITIZER", build.sanitizer},
                        {"ASSERTS", build.has_asserts() ? "1" : ""}};
  for (const Declaration& declared : declared_libraries()) {
    if (!declared.has_source) continue;
    const Library* library = build.library(declared.name);
    variables[source_variable(declared.name)] =
        library != nullptr && library->is_own_tree ? library->source : "";
  }
  return variables;
}

Build build_at_hand(const FlavourOptions& options) {
  return Build::load(options.bin.empty() ? own_folder() : fs::path(options.bin));
}

// It keeps our targets' names, seeds and dictionaries, and brings its own libraries.
Build with_harness(Build build, const Environment& variables) {
  build.libs = variables.at("LIBS");
  if (!find_program(fs::absolute(build.harness())))
    fail("the harness {} is not a program that can be run", build.harness().string());
  build.libs = std::string(harness_mark) += fs::absolute(build.harness()).lexically_normal();
  build.engine = "libfuzzer";
  build.sanitizer = "address";
  build.flags = "-DNDEBUG";
  build.compiler_version.clear();
  build.libraries.clear();
  Environment usual = variables_of(build);
  for (const auto& [name, value] : variables) {
    if (name != "LIBS" && value != usual[name])
      fail("a harness is built already, so {} cannot change it", name);
  }
  return build;
}

bool lacks_a_program(const Build& build, const Arguments& goals) {
  return std::any_of(goals.begin(), goals.end(), [&](const std::string& goal) {
    return (goal.ends_with("_replay") || goal.ends_with("_tool")) &&
           !fs::exists(build.folder / goal);
  });
}

}  // namespace

Arguments replayers_of(Arguments targets) {
  // The verb says what there is to choose from.
  std::erase_if(targets, [](const std::string& name) { return format_of(name).library.empty(); });
  for (std::string& target : targets) target += "_replay";
  return targets;
}

Arguments tools_for(const std::string& verb, const Arguments& targets) {
  std::set<std::string> tools;
  for (const std::string& target : targets) {
    if (has_tool_for(target, verb)) tools.insert(format_of(target).library + "_tool");
  }
  return {tools.begin(), tools.end()};
}

std::string value_in(const FlavourOptions& options, const std::string& variable) {
  const auto given = options.variables.find(variable);
  return given != options.variables.end() ? given->second
                                          : variables_of(build_at_hand(options))[variable];
}

bool would_be_instrumented(const FlavourOptions& options) {
  return !is_prefix(value_in(options, "LIBS")) && !only_replays(value_in(options, "SANITIZER"));
}

std::string source_variable(std::string library) {
  for (char& letter : library) letter = static_cast<char>(std::toupper(letter));
  return library + "_SRC";
}

Build choose_build(const FlavourOptions& options, const Arguments& goals) {
  Build own = build_at_hand(options);
  if (options.variables.empty() && (!options.bin.empty() || !lacks_a_program(own, goals)))
    return own;
  if (options.variables.contains("LIBS") && is_harness(options.variables.at("LIBS")))
    return with_harness(std::move(own), options.variables);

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
  command.insert(command.end(), goals.begin(), goals.end());
  variables["SCIFUZZ_REASON_TO"] = "1";
  const auto [succeeded, output] = output_of(command, variables);
  const std::string answer{last_line(output)};
  if (succeeded) return Build::load(fs::path(trim(output)) / "bin");
  throw BuildFailed(answer.empty() ? "scifuzz does not build with LIBS=" + variables["LIBS"]
                                   : answer);
}

}  // namespace scifuzz::repro
