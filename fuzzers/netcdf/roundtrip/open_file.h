#pragma once

#include <map>

#include "netcdf/roundtrip/model.h"

// A call that writes, and must succeed.
#define MUST(file, function, ...) (file).must(CALL_INTO("status = ", function, __VA_ARGS__))

namespace scifuzz::netcdf::roundtrip {

// What the library opens it by.
values::Term<std::string> address_of_file(const std::string& path, bool is_a_store);

// Owns the file that a recipe is writing, and knows its mode and its types. The ids of everything
// else are in the model.
class OpenFile {
 public:
  OpenFile(Model& model, const std::string& path, bool fills);
  OpenFile(const OpenFile&) = delete;
  OpenFile& operator=(const OpenFile&) = delete;
  ~OpenFile();

  [[nodiscard]] bool fills() const { return fills_; }

  void define();
  // With `slack`, a classic file gets that much room after its header and its fixed variables.
  void end_definitions(std::uint64_t slack = 0);
  void flush();
  void reopen();
  void close();

  // Defines a user type on first use.
  Id type(Element element);

  // Throws values::WriteFault for an error.
  void must(int status) const;

 private:
  void opened(int status);
  void must_find(const std::string& name, int status) const;

  Model& model_;
  values::Term<std::string> path_;
  bool fills_;
  Id& id_;
  bool is_open_ = false;
  bool defining_ = true;
  std::map<Element, Id> types_;
};

}  // namespace scifuzz::netcdf::roundtrip
