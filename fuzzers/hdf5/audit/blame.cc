#include "hdf5/audit/blame.h"

#include <algorithm>

#include "hdf5/api/session.h"

namespace scifuzz::hdf5 {

void Blame::failure(std::string_view kind, const std::string& object, const std::string& what,
                    const std::string& reason) const {
  const auto says = [&](std::initializer_list<std::string_view> phrases) {
    return std::any_of(phrases.begin(), phrases.end(), [&](std::string_view phrase) {
      return reason.find(phrase) != std::string::npos;
    });
  };
  const std::string details = " (" + reason + ')';
  if (may_be_newer && kind != "unreadable chunk" &&
      says({"bad version number", "no reason is given", "unknown datatype class",
            "heap information, expected 0, got 1"})) {
    report.lack("newer HDF5", object,
                what + " needs a newer HDF5 than " + library_version() + details);
  } else if (says({"driver should be used"})) {
    report.lack("several files", object, "it is one part of a set of files" + details);
  } else if (says({"memory allocation failed"})) {
    report.lack("memory", object, what + " needs more memory than there is" + details);
  } else if (says({"unusually large # of unused bits", "global heap size is too small",
                   "unknown message with 'fail if unknown'"})) {
    report.lack(
        "library's fault", object,
        "HDF5 " + library_version() + " refuses " + what + ", which may be sound" + details);
  } else {
    report.damage(kind, object, what + " cannot be read" + details);
  }
}

}  // namespace scifuzz::hdf5
