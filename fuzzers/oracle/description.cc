#include "oracle/description.h"

#include "oracle/transcript.h"
#include "runtime/tool.h"

namespace scifuzz::values {

std::string Description::objects() const {
  spelling::Members objects;
  for (const auto& [path, object] : objects_) {
    spelling::Members members = object.members;
    for (const auto& [key, named] : object.named) members[key] = spelling::object(named);
    objects[path] = spelling::object(members);
  }
  return spelling::object(objects);
}

void Description::print(const std::string& library) const {
  spelling::Members whole{{"format_version", "1"}, {"objects", objects()}};
  if (!library.empty()) whole["reader"] = spelling::name(library);
  emit(spelling::object(whole) + '\n');
}

Outcome print_example(
    const std::string& recipe_path, const Versions& versions,
    const std::function<bool(Bytes, const ScratchFile&, Description&)>& write) try {
  const Buffer recipe = content_of(recipe_path);
  const ScratchFile file;
  begin_program();
  begin_run(versions, true);
  Description description;
  if (!write(recipe, file, description)) return Outcome::rejected;
  description.print({});
  emit(as_text(file.content()));
  return {.read = 1};
} catch (const WriteFault&) {
  return Outcome::rejected;  // It is for the round trip's own target to report.
}

}  // namespace scifuzz::values
