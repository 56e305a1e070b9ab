#include "builds/catalogue.h"

#include <algorithm>
#include <set>

#include "builds/manifest.h"
#include "io/text.h"
#include "protocol/witness.h"
#include "verdict/signature.h"

namespace scifuzz::repro {
namespace {

struct Catalogue {
  std::deque<Declaration> libraries;
  std::deque<TargetFormat> targets;

  explicit Catalogue(const Manifest& manifest) { learn(manifest); }

  [[nodiscard]] const Declaration* find(const std::string& name) const {
    for (const Declaration& library : libraries) {
      if (library.name == name) return &library;
    }
    return nullptr;
  }

  void learn(const Manifest& manifest) {
    for (const Json& entry : manifest.root().at("declarations")) {
      if (find(manifest.text(entry, "name")) == nullptr) learn_library(manifest, entry);
    }
  }

  void learn_library(const Manifest& manifest, const Json& entry) {
    const auto text = [&](const char* key) { return manifest.text(entry, key); };

    Environment environment;
    for (const std::string& setting : split(text("environment"), '|')) {
      environment[setting.substr(0, setting.find('='))] = setting.substr(setting.find('=') + 1);
    }
    libraries.push_back(
        {text("name"), text("folder"), text("needs"), !text("has_source").empty(),
         split(manifest.text_if_any(entry, "tool_verbs"), '|'), split(text("version_headers"), '|'),
         split(text("version_follows"), '|'), split(text("stock_tool"), '|'), environment,
         text("link_flags"), text("test_file"), text("test_data"), split(text("test_flags"), '|'),
         split(text("test_generated_headers"), '|'), manifest.text_if_any(entry, "newest_version"),
         manifest.text_if_any(entry, "number_readers")});
    if (!text("helpers").empty()) declare_helpers(text("helpers"));
    for (const Json& target : entry.at("targets")) {
      const std::string shares = manifest.text_if_any(target, "shares");
      targets.push_back({format_named(manifest.text(target, "format")),
                         manifest.text(target, "name"), text("name"), target.at("recipes"),
                         manifest.text(target, "test_folder"),
                         manifest.text_if_any(target, "runs_programs") == "TRUE",
                         shares.empty() ? 1 : std::stoul(shares)});
    }
  }
};

Catalogue& catalogue() {
  static Catalogue known{Manifest{own_folder()}};
  return known;
}

}  // namespace

bool Declaration::has_tool_for(const std::string& verb) const {
  return std::count(tool_verbs.begin(), tool_verbs.end(), verb) != 0;
}

bool TargetFormat::is_own_convention(std::string_view rule) const {
  return family() != name && rule.starts_with(std::string(name) + '.');
}

bool TargetFormat::tolerates(std::string_view rule) const {
  const auto is_it = [&](const Rule& one) {
    return one.id == rule && one.severity == Severity::tolerated;
  };
  return std::ranges::any_of(rules, is_it) ||
         std::ranges::any_of(format_named(builds_on).rules, is_it);
}

void learn_declarations(const fs::path& folder) { catalogue().learn(Manifest{folder}); }

const std::deque<Declaration>& declared_libraries() { return catalogue().libraries; }

std::vector<const Declaration*> library_and_its_needs(const std::string& name) {
  std::vector<const Declaration*> chain;
  for (const Declaration* next = catalogue().find(name); next != nullptr;
       next = catalogue().find(next->needs)) {
    chain.push_back(next);
  }
  return chain;
}

Environment environment_of(const std::string& library) {
  Environment variables;
  for (const Declaration* declared : library_and_its_needs(library)) {
    variables.insert(declared->environment.begin(), declared->environment.end());
  }
  return variables;
}

const TargetFormat& format_of(std::string_view target) {
  static const TargetFormat unknown{};
  for (const TargetFormat& format : catalogue().targets) {
    if (format.target == target) return format;
  }
  return unknown;
}

bool has_tool_for(std::string_view target, const std::string& verb) {
  const Declaration* library = catalogue().find(format_of(target).library);
  return library != nullptr && library->has_tool_for(verb);
}

const TargetFormat& target_of_format(const std::string& format) {
  std::set<std::string> names;
  for (const TargetFormat& target : catalogue().targets) {
    if (target.name.empty()) continue;
    if (target.name == format) return target;
    names.emplace(target.name);
  }
  fail("there is no format '{}'; choose from {}", format, joined(names, ", "));
}

std::vector<std::string> related_targets(const std::string& target) {
  std::vector<std::string> targets{target};
  for (const TargetFormat& other : catalogue().targets) {
    if (other.target != target && !other.name.empty() && !other.runs_programs &&
        other.family() == format_of(target).family()) {
      targets.push_back(other.target);
    }
  }
  return targets;
}

std::vector<std::string> targets_for(Bytes content) {
  if (is_witness(content)) return {parse_witness(content).text("target")};
  return formats_of(content);
}

std::vector<std::string> formats_of(Bytes content) {
  std::vector<std::string> targets;
  std::set<std::string_view> formats;
  for (const TargetFormat& format : catalogue().targets) {
    if (format.recognizes != nullptr && formats.insert(format.name).second &&
        format.recognizes(content))
      targets.push_back(format.target);
  }
  return targets;
}

}  // namespace scifuzz::repro
