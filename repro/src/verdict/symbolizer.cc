#include "verdict/symbolizer.h"

#include <sys/socket.h>

#include <array>

#include "io/error.h"
#include "io/pattern.h"
#include "io/text.h"
#include "verdict/function_name.h"

namespace scifuzz::repro {
namespace {

bool is_of_the_system(const std::string& module_name) {
  static const Pattern system_module{
      R"(^((libc|libm|libstdc\+\+|libc\+\+|libgcc_s|libpthread|ld-|lib[a-z]*san|libclang_rt)[-.l])"
      "|vgpreload_)"};
  return system_module.find_in(module_name).has_value();
}

bool is_shared_library(const std::string& module_name) {
  return contains(module_name, ".so") && !is_of_the_system(module_name);
}

bool belongs_to_library(const std::string& module_name, const std::string& function,
                        const std::string& file) {
  static const Pattern runtime_or_harness{
      "^/scifuzz/fuzzers/|/include/c\\+\\+/|^/usr/include/|compiler-rt|libsanitizer"};
  if (function == "??" || is_of_the_system(module_name)) return false;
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
    std::string function{lines[line]};
    const std::string file{lines[line + 1]};
    if (function == "??" && askable && is_shared_library(module_name))
      function = name_by_start(module, offset);
    frames.push_back({plain_name(function), locate(module_name, file),
                      belongs_to_library(module_name, function, file), function});
  }
  return known_[{module, offset}] = std::move(frames);
}

std::string Symbolizer::ask(const std::string& question) {
  if (!process_) {
    Arguments command{program_, "--inlines", "--demangle", "--debug-file-directory=/usr/lib/debug"};
    if (!debug_files_.empty()) command.push_back("--debug-file-directory=" + debug_files_.string());
    process_ = std::make_unique<Helper>(command, Environment{{"DEBUGINFOD_URLS", ""}}, SOCK_STREAM);
  }
  send(process_->socket(), question.data(), question.size(), MSG_NOSIGNAL);
  std::string answer;
  while (!answer.ends_with("\n\n")) {
    std::array<char, 4096> block;
    const ssize_t size = TEMP_FAILURE_RETRY(read(process_->socket(), block.data(), block.size()));
    if (size <= 0) {
      process_.reset();  // The next question starts another.
      fail("{} stopped answering", program_.string());
    }
    answer.append(block.data(), static_cast<std::size_t>(size));
  }
  return answer;
}

// Were these frames left out, all the faults beneath one exported function would be one group.
std::string Symbolizer::name_by_start(const std::string& module, std::uint64_t offset) {
  const fs::path dumper = fs::canonical(program_).replace_filename("llvm-dwarfdump");
  const auto start = stripped_.try_emplace(module, dumper, module).first->second.start_of(offset);
  return start ? fmt::format("{}{:x}", unnamed_prefix, *start) : "??";
}

std::string Symbolizer::locate(const std::string& module_name, std::string file) const {
  if (!contains(file, "/")) return module_name;
  file.erase(std::min(file.rfind(':'), file.size()));  // The column.
  for (const auto& [folder, name] : short_names_) {
    if (file.starts_with(folder + '/')) return file.replace(0, folder.size(), name);
  }
  // An installed library's sources were on another machine, and do not say whose they are.
  const bool is_installed = !debug_files_.empty() && is_shared_library(module_name);
  return is_installed ? module_name + file.substr(file.rfind('/')) : file;
}

}  // namespace scifuzz::repro
