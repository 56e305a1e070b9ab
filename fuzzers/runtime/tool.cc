#include "runtime/tool.h"

#include <fcntl.h>

#include <cstdio>

#include "base/descriptor.h"

namespace scifuzz {

Buffer content_of(const std::string& path) {
  return read_regular_file(Descriptor{open(path.c_str(), O_RDONLY)}.get(), "the file");
}

void emit(std::string_view text) { std::fwrite(text.data(), 1, text.size(), stdout); }

void remark(std::string_view object, std::string_view text) {
  emit_event(Event::remark, {std::string(object).append(": ").append(text)});
}

}  // namespace scifuzz
