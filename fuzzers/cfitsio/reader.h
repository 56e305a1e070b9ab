#pragma once

#include <fitsio.h>

#include <array>
#include <memory>

#include "base/strips.h"
#include "runtime/audit_report.h"
#include "runtime/budget.h"

namespace scifuzz::cfitsio {

// The library takes `path` as it is, and not as its language of addresses, filters and commands.
// For an audit, the walk reads every value once, and leaves the keywords alone.
Outcome walk(const std::string& path, const Budget& budget, AuditReport* audit = nullptr);

// The size that the library documents. If it writes more, that is its fault.
using Text = std::array<char, FLEN_VALUE>;

// Makes a call, whose last argument is a fresh status. Returns whether it has succeeded.
#define TRY(function, ...) \
  scifuzz::cfitsio::succeeds(#function, [&](int* status) { function(__VA_ARGS__, status); })
bool succeeds(const char* function, const std::function<void(int*)>& call);
inline int last_status = 0;

// A negative one is then beyond every budget.
inline std::uint64_t as_size(LONGLONG count) { return static_cast<std::uint64_t>(count); }

struct Closer {
  void operator()(fitsfile* file) const { TRY(fits_close_file, file); }
};
using File = std::unique_ptr<fitsfile, Closer>;

// Reads the current HDU.
struct Reader {
  void read_keywords();
  void read_image();
  void read_table();

  // For all strips of an audit, and else for the first and the last.
  void for_each_strip(const Extents& shape, std::uint64_t element_size,
                      const std::function<void(const Slab&)>& read);
  // The buffer has the exact size, so that the sanitizer sees the library overrun it.
  void read(std::uint64_t count, std::uint64_t element_size,
            const std::function<bool(void*)>& call);
  [[nodiscard]] bool is_auditing() const { return audit != nullptr; }

  fitsfile* file;
  Budget& budget;
  AuditReport* audit;
  Outcome& outcome;
};

// One of the library's numeric types, and the size of its values in memory.
struct Conversion {
  int type;
  std::uint64_t size;
};
// The file picks one, so the fuzzer reaches every pair of types.
Conversion conversion_for(std::uint64_t choice);

}  // namespace scifuzz::cfitsio
