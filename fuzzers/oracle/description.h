#pragma once

#include <functional>

#include "oracle/known_faults.h"
#include "oracle/spelling.h"
#include "protocol/outcome.h"

namespace scifuzz::values {

// A file's objects, in the form that docs/conformance.md gives. Values are spelled already.
class Description {
 public:
  void add(const std::string& path) { objects_.try_emplace(path); }
  void set(const std::string& path, const std::string& key, const std::string& value) {
    objects_[path].members[key] = value;
  }
  // For the keys that hold names, such as "attributes".
  void set(const std::string& path, const std::string& key, const std::string& name,
           const std::string& value) {
    objects_[path].named[key][name] = value;
  }

  [[nodiscard]] std::string objects() const;
  // As one line. `library` has its version.
  void print(const std::string& library) const;

 private:
  struct Object {
    spelling::Members members;
    std::map<std::string, spelling::Members> named;
  };
  std::map<std::string, Object> objects_;
};

// A tool's verb `example`. `write` gets the recipe and a path, and returns false where the recipe
// gives no file. Known faults are avoided, since they would make the file differ from its model.
Outcome print_example(const std::string& recipe_path, const Versions& versions,
                      const std::function<bool(Bytes, const ScratchFile&, Description&)>& write);

}  // namespace scifuzz::values
