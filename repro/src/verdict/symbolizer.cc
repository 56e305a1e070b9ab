#include "verdict/symbolizer.h"

#include <sys/socket.h>

#include <array>

#include "io/error.h"
#include "io/pattern.h"
#include "io/text.h"
#include "verdict/function_name.h"

namespace scifuzz::repro {
namespace {

bool belongs_to_library(const std::string& module_name, const std::string& function,
                        const std::string& file) {
  static const Pattern system_module{
      R"(^(libc|libm|libstdc\+\+|libc\+\+|libgcc_s|libpthread|ld-|lib[a-z]*san|libclang_rt)[-.l])"};
  static const Pattern runtime_or_harness{
      "^/scifuzz/fuzzers/|/include/c\\+\\+/|^/usr/include/|compiler-rt|libsanitizer"};
  if (function == "??" || system_module.find_in(module_name)) return false;
  // In a program, code without line tables is the sanitizer's, the engine's or zlib's.
  if (!contains(file, "/")) {
    return contains(module_name, ".so");
  }
  return !runtime_or_harness.find_in(file);
}

}  // namespace

const Stack& Symbolizer::resolve(const std::string& module, std::uint64_t offset) {
  const std::scoped_lock lock{mutex_};
  if (const auto found = known_.find({module, offset}); found != known_.end()) return found->second;

  const std::string module_name = fs::path(module).filename();
  std::error_code unreadable;
  // The name comes from a child's output, and a pipe or a quote would stall the symbolizer.
  const bool askable = fs::is_regular_file(module, unreadable) && !contains(module, "\"");
  const std::string answer =
      askable ? ask(fmt::format("\"{}\" {:#x}\n", module, offset)) : "??\n??:0:0\n";
  const std::vector<std::string_view> lines = split_lines(answer);
  Stack frames;
  for (std::size_t line = 0; line + 1 < lines.size(); line += 2) {
    const std::string function{lines[line]};
    const std::string file{lines[line + 1]};
    frames.push_back({plain_name(function),
                      contains(file, "/") ? shorten(file.substr(0, file.rfind(':'))) : module_name,
                      belongs_to_library(module_name, function, file), former_name(function)});
  }
  return known_[{module, offset}] = std::move(frames);
}

std::string Symbolizer::ask(const std::string& question) {
  if (!process_) {
    process_ = std::make_unique<Helper>(Arguments{program_, "--inlines", "--demangle"},
                                        Environment{{"DEBUGINFOD_URLS", ""}}, SOCK_STREAM);
  }
  send(process_->socket(), question.data(), question.size(), MSG_NOSIGNAL);
  std::string answer;
  while (!answer.ends_with("\n\n")) {
    std::array<char, 4096> block;
    const ssize_t size = TEMP_FAILURE_RETRY(read(process_->socket(), block.data(), block.size()));
    if (size <= 0) fail("{} stopped answering", program_.string());
    answer.append(block.data(), static_cast<std::size_t>(size));
  }
  return answer;
}

std::string Symbolizer::shorten(std::string file) const {
  for (const auto& [folder, name] : short_names_) {
    if (file.starts_with(folder + '/')) return file.replace(0, folder.size(), name);
  }
  return file;
}

}  // namespace scifuzz::repro
