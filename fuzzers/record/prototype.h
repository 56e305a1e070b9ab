#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace scifuzz::record {

struct Parameter {
  std::string type = {};  // that it points to, where it does; empty where a typedef hides that
  std::string name = "value";
};

// The names in a C function's declaration, such as "int open(const char *path, int flags)".
struct Prototype {
  explicit Prototype(std::string_view text);

  std::string result_type;
  std::string name;
  std::vector<Parameter> parameters;
};

}  // namespace scifuzz::record
