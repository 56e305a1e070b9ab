#include <stdexcept>

#include "base/mapped_file.h"
#include "scifuzz/validate.h"
#include "validate/validation.h"

namespace scifuzz {
namespace {

scifuzz_validation outcome(scifuzz_state state, std::string_view format,
                           std::string_view unchecked) {
  scifuzz_validation result{state, {}, {}};
  format.copy(result.format, sizeof result.format - 1);
  unchecked.copy(result.unchecked, sizeof result.unchecked - 1);
  return result;
}

void pass_on(Bytes file, const Breach& breach, scifuzz_breach_handler handler, void* context) {
  using std::string;
  const Rule& rule = *breach.rule;
  const std::array texts{string(rule.id),           string(rule.severity_name()),
                         string(rule.says),         string(breach.field.structure),
                         string(breach.field.name), value_text(file, breach.field),
                         breach.expected()};
  const scifuzz_breach told{texts[0].c_str(), texts[1].c_str(), texts[2].c_str(),
                            texts[3].c_str(), texts[4].c_str(), breach.field.offset,
                            texts[5].c_str(), texts[6].c_str()};
  handler(&told, context);
}

}  // namespace
}  // namespace scifuzz

using namespace scifuzz;

scifuzz_validation scifuzz_validate(const void* data, size_t size, unsigned flags,
                                    scifuzz_breach_handler handler, void* context) try {
  const Bytes file{static_cast<const std::uint8_t*>(data), size};
  const Validation found = validate(file);
  for (const Breach& breach : found.breaches) {
    if (handler != nullptr) pass_on(file, breach, handler, context);
  }
  return outcome(static_cast<scifuzz_state>(found.state((flags & SCIFUZZ_STRICT) != 0)),
                 found.format, found.unchecked);
} catch (const std::bad_alloc&) {
  return outcome(SCIFUZZ_UNKNOWN, {}, "its metadata needs more memory than there is");
}

scifuzz_validation scifuzz_validate_file(const char* path, unsigned flags,
                                         scifuzz_breach_handler handler, void* context) try {
  const MappedFile file{path};
  return scifuzz_validate(file.bytes().data(), file.bytes().size(), flags, handler, context);
} catch (const std::runtime_error& error) {
  return outcome(SCIFUZZ_UNKNOWN, {}, error.what());
}
