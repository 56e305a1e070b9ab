#pragma once

#include <chrono>
#include <functional>
#include <string>

#include "base/bytes.h"
#include "base/mapped_file.h"
#include "protocol/events.h"
#include "survey/survey.h"

namespace scifuzz {

// Tells `repro audit` what is found in one file, as it is found: the library may yet crash.
class AuditReport {
 public:
  AuditReport() = default;
  AuditReport(const AuditReport&) = delete;
  AuditReport& operator=(const AuditReport&) = delete;
  ~AuditReport();

  // A `kind` is the same for many files. A `cause` stands by itself, and so names its object.
  void damage(std::string_view kind, std::string_view object, std::string_view cause);
  void lack(std::string_view kind, std::string_view object, std::string_view cause);
  void add(const Sign& sign);
  // For what an earlier remark explains: the array that is being read is not whole.
  void withhold() { ++remarks_; }

  // For a survey, which then keeps neither the file's pages nor silent.
  Surveyed surveyed(const MappedFile& image, const std::string& path);

  // Call it often: silence counts as a hang.
  void count(std::uint64_t bytes, bool is_checksummed = false);
  // Of those that have been counted, or will be.
  void count_as_checksummed(std::uint64_t bytes) { checksummed_ += bytes; }

  // For bytes that are the values themselves. It reports what the disk does not give.
  void read_through(const std::string& path, std::uint64_t start = 0,
                    std::uint64_t size = unlimited);

  // Runs `read`, and lists the array as readable if that reported nothing.
  void array(const std::string& name, const std::function<void()>& read);

  [[nodiscard]] bool is_clean() const { return remarks_ == 0; }

  std::function<void()> after_each_read = [] {};

 private:
  void tell(Event::Kind kind, std::initializer_list<std::string_view> fields);

  std::uint64_t remarks_ = 0;
  std::uint64_t bytes_ = 0;
  std::uint64_t checksummed_ = 0;
  std::chrono::steady_clock::time_point told_ = std::chrono::steady_clock::now();
};

// Room for one read, of at least this size. Its content is whatever the last read left.
std::span<std::uint8_t> reading_room(std::size_t size);
inline constexpr std::uint64_t usual_read = mebibyte;

}  // namespace scifuzz
