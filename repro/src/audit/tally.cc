#include "audit/tally.h"

#include <fmt/format.h>
#include <cmath>

#include "io/text.h"

namespace scifuzz::repro {
namespace {

// Opening a file takes about as long as reading so many bytes.
constexpr double bytes_a_file = 200e3;

std::string in_units(double bytes) {
  return bytes < 1e9 ? fmt::format("{:.1f} MB", bytes / 1e6)
                     : fmt::format("{:.1f} GB", bytes / 1e9);
}

std::string in_units(Seconds time) {
  const double seconds = time.count();
  return seconds < 120    ? fmt::format("{:.0f} s", seconds)
         : seconds < 7200 ? fmt::format("{:.0f} min", seconds / 60)
                          : fmt::format("{:.1f} h", seconds / 3600);
}

}  // namespace

void Tally::add(const AuditRow& row, bool is_from_before) {
  Amount& amount = is_from_before ? from_before_ : read_;
  ++amount.files;
  amount.bytes += row.size;
  ++states_[static_cast<std::size_t>(row.state())];
  if (!row.reasons().empty()) ++kinds_[{row.state(), row.reasons()[0].kind}];
  if (row.state() != AuditRow::State::intact) return;
  intact_data_ += row.data_bytes;
  intact_checksummed_ += row.checksummed_bytes;
}

std::string Tally::progress(std::uint64_t under_way) const {
  const auto work = [](const Amount& amount) {
    return static_cast<double>(amount.bytes) + bytes_a_file * static_cast<double>(amount.files);
  };
  const double done = work(read_) + static_cast<double>(under_way);
  const double left = std::max(work(all_) - work(from_before_) - done, 0.0);
  return fmt::format(
      "{} of {} files | {} of {} | {} damaged{}", read_.files + from_before_.files, all_.files,
      in_units(static_cast<double>(read_.bytes + from_before_.bytes + under_way)),
      in_units(static_cast<double>(all_.bytes)), count(AuditRow::State::damaged),
      done > 0 ? " | about " + in_units(since(started_) * left / done) + " left" : "");
}

std::string Tally::summary() const {
  std::string text;
  for (std::size_t index = 0; index < states_.size(); ++index) {
    text += fmt::format("{:>9}  {}\n", states_[index], AuditRow::state_names[index]);
    for (const auto& [key, files] : kinds_) {
      if (key.first == static_cast<AuditRow::State>(index))
        text += fmt::format("{:>9}    {}\n", files, printable(key.second));
    }
  }
  if (intact_data_ != 0) {
    text += fmt::format(
        "A checksum protects {:.0f}% of the intact files' data. In the rest, a changed bit cannot "
        "be seen.\n",
        std::floor(100.0 * static_cast<double>(intact_checksummed_) /
                   static_cast<double>(intact_data_)));
  }
  if (from_before_.files != 0)
    text += fmt::format("The rows of {} are from an earlier run.\n",
                        counted(from_before_.files, "unchanged file"));
  return text;
}

}  // namespace scifuzz::repro
