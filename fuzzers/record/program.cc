#include "record/program.h"

#include <vector>

#include "record/literals.h"

namespace scifuzz::record {
namespace {

// A loop that never ends would fill the disk.
constexpr std::size_t most_statements = 50'000;

std::vector<std::pair<const char*, Value>>& constants() {
  static std::vector<std::pair<const char*, Value>> all;
  return all;
}

auto key_of(const void* address, Type type) {
  return std::tuple{bits_at(address, type), type.kind, type.size};
}

}  // namespace

std::size_t Program::add(const Statement& statement) {
  if (statements_ == most_statements) _exit(0);
  // Unbuffered, since the call that follows may crash.
  write_all(file_.get(), as_bytes(encode(statement)), "the record");
  return statements_++;
}

std::size_t Program::add_once(const Statement& statement) {
  const auto [entry, is_new] = single_.try_emplace(encode(statement), statements_);
  return is_new ? add(statement) : entry->second;
}

bool Program::may_be_a_handle(const void* address, Type type) {
  constexpr std::int64_t least_id = 1 << 16;
  return (type.kind == Type::integer || type.kind == Type::pointer) &&
         static_cast<std::int64_t>(bits_at(address, type)) >= least_id;
}

void Program::add_handle(const void* address, Type type, Handle handle) {
  handles_.insert_or_assign(key_of(address, type), std::move(handle));
}

std::optional<Program::Handle> Program::handle_at(const void* address, Type type) const {
  if (!may_be_a_handle(address, type)) return {};
  for (const auto& [name, value] : constants()) {
    if (may_be_a_handle(value.address, value.type) &&
        key_of(value.address, value.type) == key_of(address, type))
      return Handle{name};
  }
  const auto found = handles_.find(key_of(address, type));
  return found == handles_.end() ? std::nullopt : std::optional{found->second};
}

void Program::add_constant(const char* name, const Value& value) {
  constants().emplace_back(name, value);
}

}  // namespace scifuzz::record
