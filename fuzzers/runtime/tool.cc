#include "runtime/tool.h"

#include <cstdio>

#include "base/text.h"

namespace scifuzz {

void emit(std::string_view text) { std::fwrite(text.data(), 1, text.size(), stdout); }

void emit_line(std::initializer_list<std::string_view> fields) {
  std::vector<std::string> shown;
  for (const std::string_view field : fields) shown.push_back(printable(field));
  emit(joined(shown, "\t") + '\n');
}

}  // namespace scifuzz
