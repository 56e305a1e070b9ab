#include "builds/manifest.h"

#include <functional>

#include "io/text.h"

namespace scifuzz::repro {
namespace {

constexpr int format_version = 2;

}  // namespace

Manifest::Manifest(const fs::path& folder)
    : folder_(fs::absolute(folder)),
      root_(read_stored(folder / "manifest.json", format_version, std::identity{})) {
  if (root_.at("format_version") != format_version) {
    fail("the programs in {} are of an older scifuzz: build them again", folder.string());
  }
}

std::string Manifest::text(const Json& object, const char* key) const {
  if (!object.contains(key) || !object[key].is_string()) {
    fail("{} is damaged: it lacks '{}'", (folder_ / "manifest.json").string(), key);
  }
  return replace_all(object[key].get<std::string>(), "<bin>", folder_.string());
}

}  // namespace scifuzz::repro
