#include "findings/case.h"

#include <algorithm>

#include "io/json.h"
#include "io/text.h"
#include "verdict/signature.h"

namespace scifuzz::repro {
namespace {

constexpr int format_version = 1;

Behaviour behaviour_from(const Json& stored) {
  return {verdict_named(stored.at("verdict").get<std::string>()), stored.at("signature")};
}

Json json_of(const Behaviour& behaviour) {
  return {{"verdict", name_of(behaviour.verdict)}, {"signature", behaviour.signature}};
}

}  // namespace

std::string Behaviour::group() const { return group_of(verdict, signature); }

std::string Behaviour::describe() const {
  return is_finding(verdict) ? signature : std::string(name_of(verdict));
}

const Behaviour* Case::recorded_for(const std::string& flavour, bool has_own_tree) const {
  auto record = has_own_tree ? recorded.find(flavour + own_tree_suffix) : recorded.end();
  if (record == recorded.end()) record = recorded.find(flavour);
  return record == recorded.end() ? nullptr : &record->second;
}

std::optional<Buffer> Case::read_input() const {
  Buffer content = read_file(input());
  if (!input_hash.empty() && fingerprint(content) != input_hash) return {};
  return content;
}

Case read_case(const fs::path& folder) {
  return read_stored(folder / "case.json", format_version, [&](const Json& stored) {
    Case regression{folder,
                    stored.at("target"),
                    behaviour_from(stored.at("found")),
                    {stored.at("memory_limit"), Seconds{stored.at("time_limit").get<double>()}},
                    stored.at("published_at"),
                    {},
                    stored.value("input_hash", "")};
    for (const auto& entry : stored.at("recorded").items()) {
      regression.recorded[entry.key()] = behaviour_from(entry.value());
    }
    return regression;
  });
}

std::vector<Case> read_cases(const fs::path& folder) {
  std::vector<Case> cases;
  for (const fs::path& entry : list_folder(folder)) {
    if (fs::is_directory(entry)) cases.push_back(read_case(entry));
  }
  return cases;
}

void record_behaviour(const Case& regression, const std::string& key, const Behaviour& behaviour) {
  const fs::path file = regression.folder / "case.json";
  Json stored = read_stored(file, format_version, std::identity{});
  stored["recorded"][key] = json_of(behaviour);
  write_file(file, to_text(stored, 2) + '\n');
}

void write_case(const Case& regression, Bytes input) {
  Json recorded = Json::object();
  for (const auto& [flavour, behaviour] : regression.recorded)
    recorded[flavour] = json_of(behaviour);
  const Json stored{
      {"format_version", format_version},         {"target", regression.target},
      {"input_hash", fingerprint(input)},         {"found", json_of(regression.found)},
      {"memory_limit", regression.limits.memory}, {"time_limit", regression.limits.time.count()},
      {"published_at", regression.published_at},  {"recorded", recorded}};
  const ScratchFolder staged{regression.folder.parent_path()};
  write_file(staged / "input", input);
  write_file(staged / "case.json", to_text(stored, 2) + '\n');
  if (!staged.publish(regression.folder)) fail("{} exists already", regression.folder.string());
}

}  // namespace scifuzz::repro
