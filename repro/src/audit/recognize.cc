#include "audit/recognize.h"

#include <fcntl.h>
#include <strings.h>
#include <sys/stat.h>

#include <algorithm>
#include <cstring>

#include "audit/misnamed.h"
#include "io/text.h"

namespace scifuzz::repro {
namespace {

constexpr std::size_t window = 512;

const std::vector<const TargetFormat*>& audited_formats() {
  static const std::vector<const TargetFormat*> formats = [] {
    std::vector<const TargetFormat*> all;
    for (const Format* format : all_formats()) {
      if (format->extensions.empty()) continue;
      const TargetFormat& target = target_of_format(std::string(format->name));
      if (format->rules_cover_values ||
          library_and_its_needs(target.library).at(0)->has_tool_for("audit"))
        all.push_back(&target);
    }
    return all;
  }();
  return formats;
}

bool is_named_like_ours(const fs::path& file) {
  return std::any_of(
      audited_formats().begin(), audited_formats().end(), [&](const TargetFormat* format) {
        const Arguments extensions = split(format->extensions, ' ');
        return std::any_of(extensions.begin(), extensions.end(), [&](const std::string& extension) {
          return strcasecmp(extension.c_str(), file.extension().c_str()) == 0;
        });
      });
}

void note_system_error(AuditRow& row) {
  const int error = errno;
  const std::string cause = std::string("it cannot be read: ") + std::strerror(error);
  if (error == EIO) return row.faults.push_back({"read error", "", cause});
  if ((error == ENOENT || error == ELOOP) && fs::is_symlink(row.file)) {
    // Any other may have led to a whole folder of ours.
    (is_named_like_ours(row.file) ? row.faults : row.lacks)
        .push_back(
            {"missing source", "",
             "it is a link to " + fs::read_symlink(row.file).string() + ", which is missing"});
    return;
  }
  row.lacks.push_back({error == EACCES ? "permission" : "system error", "", cause});
}

void note_missing_signature(AuditRow& row, std::string_view start) {
  // macOS keeps a file's attributes beside it, under its name with ._ in front.
  if (!is_named_like_ours(row.file) || start.starts_with({"\0\5\x16\7", 4})) return;
  if (const std::optional<fs::path> first = first_part_beside(row.file)) {
    row.needs_other_files = true;
    return row.lacks.push_back(
        {"several files", "",
         "it is a part of the set of files that starts with " + first->string()});
  }
  row.faults.push_back({"no signature", "",
                        "it is named like a " + fs::path(row.file).extension().string() +
                            " file, but has no signature: it " + content_in_words(start)});
}

}  // namespace

const TargetFormat* recognize(AuditRow& row) {
  struct stat info {};
  if (stat(row.file.c_str(), &info) == 0 && !S_ISREG(info.st_mode)) return nullptr;
  const Descriptor file{open(row.file.c_str(), O_RDONLY | O_NONBLOCK | O_CLOEXEC)};
  std::string start;
  for (off_t offset = 0; offset == 0 || offset < info.st_size;
       offset = std::max(2 * offset, off_t{window})) {
    std::string bytes(window, '\0');
    const ssize_t size = file ? pread(file.get(), bytes.data(), bytes.size(), offset) : -1;
    if (size < 0) {
      note_system_error(row);
      return nullptr;
    }
    bytes.resize(static_cast<std::size_t>(size));
    for (const TargetFormat* format : audited_formats()) {
      if ((offset == 0 || format->follows_user_block) && format->recognizes(as_bytes(bytes)))
        return format;
    }
    if (offset == 0) start = bytes;
  }
  note_missing_signature(row, start);
  return nullptr;
}

}  // namespace scifuzz::repro
