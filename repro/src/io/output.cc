#include "io/output.h"

#include <fcntl.h>

#include "io/error.h"
#include "io/text.h"

namespace scifuzz::repro {
namespace {

bool is_of_kind(const fs::path& path, Output::Kind kind) {
  const Buffer bytes = read_start_of_file(path, 128);
  const std::string_view start = as_text(bytes);
  switch (kind) {
    case Output::Kind::csv: return start.starts_with("\ufefffile,state,cause,object,kind,");
    case Output::Kind::junit: return contains(start, "?>\n<testsuite name=\"scifuzz\"");
    case Output::Kind::page: return contains(start, "<title>scifuzz ");
    default: return false;
  }
}

bool is_a_stored_file(const fs::path& real) {
  fs::path folder = real.parent_path();
  if (folder.filename() == "others") folder = folder.parent_path();
  // A finding may be given these later.
  const bool will_be =
      contains(" ancestor explained mended show.c ", ' ' + real.filename().string() + ' ');
  return (fs::exists(real) || will_be) &&
         (fs::exists(folder / "finding.json") || fs::exists(folder / "case.json"));
}

}  // namespace

Output::Output(fs::path path, Kind kind, bool force, const std::vector<fs::path>& inputs)
    : path_(std::move(path)) {
  if (fs::is_directory(path_)) fail("cannot write {}: it is a folder", path_.string());
  if (fs::is_other(path_)) return;
  if (is_a_stored_file(fs::weakly_canonical(fs::absolute(path_))))
    fail("{} belongs to a finding or a case, and must be kept", path_.string());
  if (!fs::exists(path_)) return;
  for (const fs::path& input : inputs) {
    if (std::error_code absent; fs::equivalent(input, path_, absent))
      fail("{} names the input {}, which must be kept", path_.string(), input.string());
  }
  if (!force && !fs::is_empty(path_) && !is_of_kind(path_, kind))
    fail("{} exists already; give another name, or --force to replace it", path_.string());
}

void Output::write_once(const fs::path& path, Bytes content, bool force) {
  if (fs::is_regular_file(path) && fs::file_size(path) == content.size() &&
      read_text(path) == as_text(content))
    return;
  fs::create_directories(fs::absolute(path).parent_path());
  Output{path, Kind::other, force}.write(content);
}

void Output::write(Bytes content) const {
  // Renaming would put a file in the place of a link or a pipe.
  if (fs::is_symlink(path_) || fs::is_other(path_)) return write_all(open().get(), content, path_);
  write_file(path_, content);
}

Descriptor Output::open() const {
  Descriptor file{::open(path_.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666)};
  if (!file) throw_errno("cannot write " + path_.string());
  return file;
}

std::optional<Output> output_if_named(const std::string& path, Output::Kind kind, bool force,
                                      const std::vector<fs::path>& inputs) {
  if (path.empty()) return {};
  return Output{path, kind, force, inputs};
}

}  // namespace scifuzz::repro
