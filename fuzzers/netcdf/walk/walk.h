#pragma once

#include <netcdf.h>

#include <array>
#include <string>
#include <vector>

#include "base/strips.h"
#include "netcdf/api/file.h"
#include "protocol/outcome.h"
#include "runtime/budget.h"

namespace scifuzz::netcdf {

// The size that the library documents for every name. If it writes more, that is its fault.
using Name = std::array<char, NC_MAX_NAME + 1>;

struct Group {
  int id;
  std::string path;

  [[nodiscard]] std::string path_of(const std::string& name) const {
    return (path == "/" ? "" : path) + "/" + name;
  }
};

struct Dimension {
  int id;
  std::string name;
  std::uint64_t length;
  bool unlimited;
};

struct Variable {
  int id;
  std::string name;
  nc_type type;
  std::vector<int> dimensions;
  Extents shape;
};

struct Attribute {
  int variable;  // or NC_GLOBAL
  std::string name;
  nc_type type;
  std::uint64_t length;
};

class Visitor {
 public:
  explicit Visitor(const Budget& budget) : budget_(budget) {}
  virtual ~Visitor() = default;

  virtual Visit group(const Group& /*group*/) { return Visit::read; }
  virtual Visit dimension(const Group& /*group*/, const Dimension& /*dimension*/) {
    return Visit::read;
  }
  virtual Visit user_type(const Group& /*group*/, nc_type /*type*/) { return Visit::read; }
  virtual Visit attribute(const Group& /*group*/, const Attribute& /*attribute*/) {
    return Visit::read;
  }
  virtual Visit variable(const Group& group, const Variable& variable) = 0;

  // A variable with a dimension that cannot be queried, so that its shape is not known.
  virtual void unmeasured_variable(const Group& /*group*/, const Variable& /*variable*/) {}

  // A call that the walk needs has failed.
  virtual void failure(const char* /*function*/, int /*status*/) {}

  Budget& budget() { return budget_; }

 private:
  Budget budget_;
};

// Visits groups in pre-order. In each: its dimensions, types, attributes, and then its variables,
// each followed by its attributes.
Outcome walk(const File& file, Visitor& visitor);

}  // namespace scifuzz::netcdf
