// What the libraries' folders declare, as the manifests tell it. It is the same in every flavour,
// also in one that lacks a library.
#pragma once

#include <deque>

#include "formats/registry.h"
#include "process/spawn.h"

namespace scifuzz::repro {

// A library's library.cmake. cmake/Declarations.cmake explains the fields.
struct Declaration {
  std::string name;
  fs::path folder;  // with its C templates and known faults
  std::string needs;
  bool has_source = false;  // and is not our own code
  Arguments tool_verbs;
  Arguments version_headers;
  Arguments version_follows;
  Arguments stock_commands;
  Environment environment;
  std::string link_flags;
  std::string test_file;
  std::string test_data;
  Arguments test_flags;
  Arguments test_generated_headers;
  std::string newest_version;  // in the set of that name
  std::string number_readers;

  [[nodiscard]] bool has_tool_for(const std::string& verb) const;
};

// A target with the format of its inputs. One that is not declared still works, with --target and
// the general minimizer.
struct TargetFormat : Format {
  std::string target = {};
  std::string library = {};
  bool takes_recipes = false;
  std::string test_folder = {};
  bool runs_programs = false;
  std::size_t shares = 1;

  // Of a rule's id: whether it is this format's, and not that of the format that it builds on.
  [[nodiscard]] bool is_own_convention(std::string_view rule) const;
  [[nodiscard]] bool tolerates(std::string_view rule) const;
};

// Adds what the manifest in this folder declares. That beside repro is always known. Call it before
// any thread has started.
void learn_declarations(const fs::path& folder);

const std::deque<Declaration>& declared_libraries();
// The library, and then those that it builds on. Empty for an unknown name.
std::vector<const Declaration*> library_and_its_needs(const std::string& name);
// For the programs that we run on a library's files.
Environment environment_of(const std::string& library);

const TargetFormat& format_of(std::string_view target);

// Whether its library's tool has this verb.
bool has_tool_for(std::string_view target, const std::string& verb);
// The first target of a format. Throws, naming the formats that there are.
const TargetFormat& target_of_format(const std::string& format);

// It, and the others that give files of its family straight to a library.
std::vector<std::string> related_targets(const std::string& target);

// For each format that this content has, its first target. Empty when nothing recognizes it.
std::vector<std::string> formats_of(Bytes content);
// The same, but a witness goes to its round trip. Throws for a damaged one.
std::vector<std::string> targets_for(Bytes content);

}  // namespace scifuzz::repro
