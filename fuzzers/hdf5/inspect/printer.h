// A library's walk decides which values of a file are true ones, and a printer only spells them:
// as `dump` or `view` does (docs/values.md), or as `conform` wants (docs/conformance.md).
#pragma once

#include <memory>

#include "base/strips.h"
#include "hdf5/api/memory_type.h"
#include "runtime/tool.h"

namespace scifuzz::hdf5 {

struct Heading {
  enum Kind { array, attribute, unopened };

  Kind kind;
  std::string path;  // of an attribute's owner
  std::string name = {};
  std::optional<Extents> shape = {};  // `unlimited` for a length that cannot be queried
  bool is_null = false;
  // These are netCDF's.
  std::string type = {};
  std::optional<std::vector<std::string>> axes = {};
  bool holds_numbers = false;
};

class Printer {
 public:
  virtual ~Printer() = default;

  virtual void group(const std::string& /*path*/) {}
  virtual void dimension(int /*id*/, const std::string& /*name*/, std::uint64_t /*length*/,
                         bool /*is_unlimited*/) {}
  // Returns whether it wants the values. They then follow in order, and end().
  virtual bool begin(const Heading& heading) = 0;
  // References count from `location`.
  virtual void value(const MemoryType& type, const std::uint8_t* element, hid_t location) = 0;
  virtual void unwritten_value() {}
  // With the reason, where not all were given. Returns what the walk is to count.
  virtual Visit end(Visit visit, const std::string& reason) = 0;
  virtual Outcome finish(const Outcome& walked, const std::string& /*error*/) { return walked; }

  Budget budget = archive_budget;
  // It takes each object under each of its paths, and also values that were never written.
  bool is_exhaustive = false;
};

std::unique_ptr<Printer> make_dump();
// `library` has its version.
std::unique_ptr<Printer> make_description(const std::string& library);

// HDF5's walk, a strip at a time.
Outcome print_content(hid_t file, Printer& printer);

}  // namespace scifuzz::hdf5
