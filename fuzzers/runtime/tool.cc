#include "runtime/tool.h"

#include <fcntl.h>

#include <cstdio>

#include "base/descriptor.h"
#include "base/text.h"
#include "protocol/markers.h"

namespace scifuzz {

Buffer content_of(const std::string& path) {
  return read_regular_file(Descriptor{open(path.c_str(), O_RDONLY)}.get(), "the file");
}

void emit(std::string_view text) { std::fwrite(text.data(), 1, text.size(), stdout); }

void emit_line(std::initializer_list<std::string_view> fields) {
  std::vector<std::string> shown;
  for (const std::string_view field : fields) shown.push_back(printable(field));
  emit(joined(shown, "\t") + '\n');
}

void remark(std::string_view object, std::string_view text) {
  const std::string line = std::string(remark_marker).append(object).append(": ").append(text);
  std::fprintf(stderr, "%s\n", printable(line).c_str());
}

}  // namespace scifuzz
