// A target for faults, on a library of one record that overlooks what TAMPER names, and else
// nothing.
#include <fcntl.h>
#include <unistd.h>

#include <cerrno>
#include <cstdlib>
#include <memory>

#include "faults/trial.h"
#include "oracle/transcript.h"
#include "runtime/target.h"

extern "C" {
#include "faults/summary.h"
}

namespace {

constexpr std::string_view record = "0123456789abcdef";

bool overlooks(std::string_view what) {
  const char* chosen = std::getenv("TAMPER");
  return chosen != nullptr && what == chosen;
}

bool has_given_up = false;

int failure(std::string_view what) {
  has_given_up |= overlooks("its own state");
  return overlooks(what) ? 0 : -1;
}

int toy_create(const char* path) {
  return has_given_up ? -1 : open(path, O_RDWR | O_CREAT | O_TRUNC, 0600);
}

int toy_write(int file) {
  const std::unique_ptr<char, decltype(&std::free)> copy{
      static_cast<char*>(std::malloc(record.size())), std::free};
  if (!copy) return failure("allocation");
  record.copy(copy.get(), record.size());
  for (std::size_t done = 0; done < record.size();) {
    const ssize_t size = write(file, copy.get() + done, record.size() - done);
    if (size < 0) return failure("write");
    done += overlooks("short write") ? record.size() : static_cast<std::size_t>(size);
  }
  return 0;
}

int toy_flush(int file) { return overlooks("flush") ? 0 : toy_write(file); }

int toy_close(int file, int is_flushed) {
  const int status = is_flushed != 0 && !overlooks("flush") ? 0 : toy_write(file);
  return close(file) == 0 ? status : failure("close");
}

bool write_recipe(scifuzz::Bytes /*recipe*/, const std::string& path,
                  const std::function<void()>& flushed) {
  const int file = CALL(toy_create, path);
  if (flushed) {
    CALL(toy_flush, file);
    flushed();
  }
  CALL(toy_close, file, flushed ? 1 : 0);
  return true;
}

}  // namespace

int summarize(const char* path) {
  begin_summary();
  std::string text(record.size(), '?');
  const int file = open(path, O_RDONLY);
  ssize_t size = 1;
  for (std::size_t done = 0; size > 0 && done < text.size();) {
    size = overlooks("interruption")
               ? read(file, &text[done], text.size() - done)
               : TEMP_FAILURE_RETRY(read(file, &text[done], text.size() - done));
    done += overlooks("short read") ? text.size() : static_cast<std::size_t>(size);
  }
  const bool was_interrupted = size < 0 && errno == EINTR;
  close(file);
  say("the record: %s\n", text.c_str());
  return size < 0 && !was_interrupted ? failure("read") : 0;
}

scifuzz::faults::Subject scifuzz::faults::subject() {
  return {"planted", {}, write_recipe, [](Bytes /*file*/) { return true; }};
}

SCIFUZZ_TARGET(Bytes input) { return faults::run(input); }
