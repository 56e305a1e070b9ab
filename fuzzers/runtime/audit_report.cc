#include "runtime/audit_report.h"

#include <fcntl.h>

#include <cstring>

#include "base/descriptor.h"
#include "runtime/tool.h"

namespace scifuzz {

using std::to_string;

// A survey may have changed that for a moment.
constexpr std::uint64_t page_of_the_version = 1;

AuditReport::~AuditReport() {
  emit_event(Event::totals, {to_string(bytes_), to_string(checksummed_)});
}

void AuditReport::tell(Event::Kind kind, std::initializer_list<std::string_view> fields) {
  ++remarks_;
  emit_event(kind, fields);
}

void AuditReport::damage(std::string_view kind, std::string_view object, std::string_view cause) {
  tell(Event::damage, {kind, object, cause});
}

void AuditReport::add(const Sign& sign) {
  if (sign.cause.empty()) return withhold();
  tell(sign.weight == Sign::Weight::damage  ? Event::damage
       : sign.weight == Sign::Weight::doubt ? Event::lack
                                            : Event::structure,
       {sign.kind, sign.object, sign.cause, sign.command});
}

Surveyed AuditReport::surveyed(const MappedFile& image, const std::string& path) {
  return {image.bytes(), Holes{path}, [this, &image] {
            image.forget_after(page_of_the_version);
            count(0);
          }};
}

void AuditReport::lack(std::string_view kind, std::string_view object, std::string_view cause) {
  tell(Event::lack, {kind, object, cause});
}

void AuditReport::count(std::uint64_t bytes, bool is_checksummed) {
  bytes_ += bytes;
  if (is_checksummed) checksummed_ += bytes;
  after_each_read();
  const auto now = std::chrono::steady_clock::now();
  if (now - told_ < std::chrono::milliseconds{100}) return;
  told_ = now;
  emit_event(Event::progress, {to_string(bytes_), to_string(checksummed_)});
}

void AuditReport::read_through(const std::string& path, std::uint64_t start, std::uint64_t size) {
  const Descriptor file{open(path.c_str(), O_RDONLY | O_CLOEXEC)};
  if (!file) throw_errno("cannot read " + path);
  const std::span<std::uint8_t> room = reading_room(usual_read);
  const std::uint64_t end = saturating_add(start, size);
  for (std::uint64_t at = start; at < end;) {
    // The survey tells of holes.
    const off_t data = lseek(file.get(), static_cast<off_t>(at), SEEK_DATA);
    if (data < 0 && errno == ENXIO) return;
    if (data >= 0) at = std::min(static_cast<std::uint64_t>(data), end);
    const ssize_t got =
        pread(file.get(), room.data(), std::min(room.size(), end - at), static_cast<off_t>(at));
    if (got == 0) return;
    if (got < 0)
      return damage(
          "read error", "",
          "the system cannot read it after byte " + to_string(at) + ": " + std::strerror(errno));
    at += static_cast<std::uint64_t>(got);
    count(static_cast<std::uint64_t>(got));
  }
}

void AuditReport::array(const std::string& name, const std::function<void()>& read) {
  const std::uint64_t before = remarks_;
  read();
  if (remarks_ == before) emit_event(Event::readable, {name});
}

std::span<std::uint8_t> reading_room(std::size_t size) {
  static Buffer room;
  if (room.size() < size) room.resize(size);
  return {room.data(), size};
}

}  // namespace scifuzz
