#include "commands/common.h"

#include <set>

#include "base/text.h"
#include "builds/catalogue.h"
#include "io/error.h"
#include "io/text.h"

namespace scifuzz::repro {

std::vector<FlavourOptions> CommonOptions::flavours() const {
  if (sets.empty()) return {flavour};
  std::vector<FlavourOptions> all(sets.size(), flavour);
  for (std::size_t index = 0; index < sets.size(); ++index)
    all[index].variables["LIBS"] = sets[index];
  return all;
}

FlavourOptions CommonOptions::single_flavour() const {
  if (sets.size() > 1) fail("this verb takes one library set");
  return flavours().front();
}

std::string CommonOptions::flags() const {
  std::string text;
  const auto add = [&](const std::string& flag, const std::string& value) {
    if (!value.empty()) text += fmt::format(" --{} {}", flag, shell_word(value));
  };
  Arguments libraries = sets;
  std::erase_if(libraries, is_harness);
  add("libs", joined(libraries, ","));
  for (const auto& [variable, value] : flavour.variables) {
    if (variable == "ASSERTS") text += " --asserts";
    if (variable == "SANITIZER" || variable == "ENGINE")
      add(variable == "ENGINE" ? "engine" : "sanitizer", value);
  }
  for (const Declaration& library : declared_libraries()) {
    const auto tree = flavour.variables.find(source_variable(library.name));
    if (tree != flavour.variables.end()) add(library.name + "-src", tree->second);
  }
  add("bin", flavour.bin);
  add("cases", cases);
  if (memory) add("memory", fmt::format("{}M", *memory / mebibyte));
  if (timeout) add("timeout", fmt::format("{:g}", timeout->count()));
  return text + (no_mute ? " --no-mute" : "");
}

ReaderCommand CommonOptions::reader_command() const {
  if (reader.empty()) return {};
  if (!sets.empty() || !flavour.variables.empty())
    fail("--reader brings its own libraries, so it takes no other flavour");
  return command_of(reader);
}

ReaderCommand CommonOptions::command_of(const std::string& a_reader) const {
  ReaderCommand command = reader_options;
  command.words = parse_reader(a_reader, command.is_persistent);
  return command;
}

Arguments CommonOptions::targets_for(Bytes content) const {
  Arguments targets = target.empty() ? repro::targets_for(content) : Arguments{target};
  if (!reader.empty()) targets.resize(1, "unknown");
  return targets;
}

Arguments CommonOptions::goals_for(const std::vector<fs::path>& files, bool compares_values) const {
  std::set<std::string> names;
  if (!target.empty()) names.insert(target);
  for (const fs::path& file : target.empty() ? files : std::vector<fs::path>{}) {
    try {
      for (const std::string& name : repro::targets_for(read_file(file))) names.insert(name);
    } catch (const std::runtime_error&) {
      // Its replay will say why it cannot be read.
    }
  }
  if (!reader_command()) return replayers_of({names.begin(), names.end()});
  return compares_values ? tools_for("describe", {names.begin(), names.end()}) : Arguments{};
}

fs::path cases_folder(const CommonOptions& common) {
  return common.cases.empty() ? Build::load(own_folder()).checkout / "repro/cases"
                              : fs::path(common.cases);
}

}  // namespace scifuzz::repro
