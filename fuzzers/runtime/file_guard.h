#pragma once

#include <filesystem>
#include <functional>
#include <span>
#include <string>
#include <vector>

namespace scifuzz {

// While it lives, the process can open no file but `allowed`, and read those under `folders`.
// An input can name other files, and a library may have no switch for that. Guards
// nest; the innermost one counts.
class FileGuard {
 public:
  explicit FileGuard(std::string allowed = {}, std::vector<std::filesystem::path> folders = {});
  FileGuard(const FileGuard&) = delete;
  FileGuard& operator=(const FileGuard&) = delete;
  ~FileGuard();

  // `path` counts from the folder that is open as `from`. It sets errno where it refuses.
  static bool permits(int from, const char* path, bool writes);

  // Of the innermost guard.
  static std::string_view allowed();
  static inline void (*on_opening_to_write)() = nullptr;  // that file

  // For work that no input steers, such as the search for a plugin.
  static void lift_for(const std::function<void()>& work);

  // libFuzzer saves a failing input from its signal handler, under the guard. Takes its arguments,
  // which say under what names.
  static void let_the_engine_save(std::span<char* const> arguments);

 private:
  [[nodiscard]] bool is_in_folder(int from, const char* path) const;

  std::string allowed_;
  std::vector<std::filesystem::path> folders_;
  const FileGuard* outer_;
};

}  // namespace scifuzz
