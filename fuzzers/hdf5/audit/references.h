#pragma once

#include <deque>
#include <set>

#include "hdf5/api/values.h"
#include "hdf5/audit/opening.h"

namespace scifuzz::hdf5 {

// Follows the references that a file holds.
class References {
 public:
  enum class Use { any, dimension_scales };

  explicit References(const Opening& opening) : opening_(opening) {}

  // How many of those among the values lead nowhere. `holder` is any object of their file.
  std::uint64_t count_dangling(hid_t holder, const MemoryType& type, const Values& values,
                               Use use = Use::any);

  // Opens an object of the audited file that only references lead to, each once.
  Handle next_unlinked(std::string& path);

 private:
  void note_target(hid_t target);

  const Opening& opening_;
  std::set<hobj_ref_t> unlinked_;
  std::deque<hobj_ref_t> unread_;
};

// memory_type_for(), such that the references of this object's file can be followed.
std::optional<MemoryType> type_to_follow(hid_t holder, hid_t file_type);

// `what` holds them.
void report_dangling(std::uint64_t count, const std::string& object, const std::string& what,
                     AuditReport& report);

}  // namespace scifuzz::hdf5
