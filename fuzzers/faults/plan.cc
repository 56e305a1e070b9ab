#include "faults/plan.h"

#include <algorithm>
#include <array>
#include <cerrno>

#include "protocol/witness.h"

namespace scifuzz::faults {
namespace {

constexpr std::array kind_names{"failed_write", "short_write",      "failed_read",
                                "short_read",   "interrupted_read", "failed_allocation",
                                "death",        "death_after_flush"};
constexpr std::array write_errors{ENOSPC, EIO, EDQUOT};
constexpr std::uint8_t reading_flag = 1;
constexpr std::uint8_t lasting_flag = 2;

std::string name_of(int error) {
  return error == ENOSPC ? "ENOSPC" : error == EDQUOT ? "EDQUOT" : error == EINTR ? "EINTR" : "EIO";
}

bool is_of_reads(fault_kind kind) { return kind >= failed_read && kind <= interrupted_read; }

}  // namespace

Plan Plan::of(Bytes input) {
  std::array<std::uint8_t, 5> bytes{};
  std::copy_n(input.begin(), std::min(input.size(), bytes.size()), bytes.begin());
  const auto kind = static_cast<fault_kind>(bytes[0] % kind_names.size());
  // A signal that interrupts every call, or a second death, is nothing that a system does.
  const bool can_last = kind != interrupted_read && kind < death;
  return {kind, (is_of_reads(kind) || kind == failed_allocation) && (bytes[1] & reading_flag) != 0,
          can_last && (bytes[1] & lasting_flag) != 0, bytes[2], bytes[3] + 256U * bytes[4]};
}

Buffer Plan::with(Bytes recipe) const {
  Buffer input{
      static_cast<std::uint8_t>(kind),
      static_cast<std::uint8_t>((while_reading ? reading_flag : 0) | (lasts ? lasting_flag : 0)),
      error, static_cast<std::uint8_t>(place), static_cast<std::uint8_t>(place >> 8)};
  input.resize(recipe_step_size);
  input.insert(input.end(), recipe.begin(), recipe.end());
  return input;
}

struct fault Plan::among(long calls) const {
  struct fault planned {};
  planned.kind = kind;
  planned.while_reading = while_reading;
  planned.lasts = lasts;
  planned.error = kind == interrupted_read ? EINTR
                  : is_of_reads(kind)      ? EIO
                                           : write_errors[error % write_errors.size()];
  if (calls == 0 || place == 0) return planned;
  // Writing is counted from its end, so that a recipe can lose its early steps and keep the fault.
  const long index = (place - 1) % calls;
  planned.number = while_reading ? index + 1 : calls - index;
  return planned;
}

Bytes recipe_in(Bytes input) { return input.subspan(std::min(input.size(), recipe_step_size)); }

std::string describe_kind(const struct fault& struck, const std::string& call) {
  switch (struck.kind) {
    case short_write:
    case short_read: return "a short " + call;
    case interrupted_read: return "an interrupted read";
    case death:
    case death_after_flush: return "the writer's death";
    default: return "a failed " + call;
  }
}

std::string describe(const struct fault& struck, const std::string& call, long calls) {
  if (struck.kind == death_after_flush) return "the writer dies right after " + call;
  const std::string which =
      "call " + std::to_string(struck.number) + " of " + std::to_string(calls) + " (" + call + ')';
  const std::string failure = " with " + name_of(struck.error);
  switch (struck.kind) {
    case death: return "the writer dies before " + which;
    case short_write:
      return which + " takes half of its bytes" +
             (struck.lasts ? ", and later ones fail" + failure : "");
    case short_read:
      return which + " gives half of its bytes" + (struck.lasts ? ", as do later ones" : "");
    default:
      return which + " fails" + (struck.kind == failed_allocation ? "" : failure) +
             (struck.lasts ? ", as do later ones" : "");
  }
}

std::string in_c(const struct fault& planned) {
  return std::string(planned.kind == failed_allocation ? "#define FAILS_AN_ALLOCATION\n" : "") +
         "plan = (struct fault){.kind = " + kind_names[planned.kind] +
         ", .number = " + std::to_string(planned.number) + ", .error = " + name_of(planned.error) +
         (planned.lasts ? ", .lasts = 1" : "") +
         (planned.while_reading ? ", .while_reading = 1" : "") + "};";
}

}  // namespace scifuzz::faults
