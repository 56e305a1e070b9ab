#pragma once

#include <map>
#include <optional>

#include "base/descriptor.h"
#include "protocol/call_record.h"
#include "record/value.h"

namespace scifuzz::record {

// The statements that have been written down, and the handles that they have given.
class Program {
 public:
  // Something that the library has given out: an id or a pointer.
  struct Handle {
    std::string text;  // empty where the program does without the call that gave it
    std::optional<std::size_t> source = {};  // none for a constant
  };

  explicit Program(Descriptor file) : file_(std::move(file)) {}

  // The place of the next statement, and what it will be called.
  [[nodiscard]] std::size_t next_place() const { return statements_; }
  static std::string variable(std::size_t place) { return '$' + std::to_string(place); }

  std::size_t add(const Statement& statement);
  // A statement that is there once.
  std::size_t add_once(const Statement& statement);

  // Small numbers are counts and sizes, and none of the libraries' ids.
  static bool may_be_a_handle(const void* address, Type type);
  void add_handle(const void* address, Type type, Handle handle);
  [[nodiscard]] std::optional<Handle> handle_at(const void* address, Type type) const;

  // Its value may change, so it is looked up each time.
  static void add_constant(const char* name, const Value& value);

 private:
  Descriptor file_;
  std::size_t statements_ = 0;
  std::map<std::string, std::size_t> single_;
  std::map<std::tuple<std::uint64_t, Type::Kind, std::uint32_t>, Handle> handles_;
};

}  // namespace scifuzz::record
