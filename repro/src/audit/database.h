#pragma once

#include <map>
#include <memory>
#include <stdexcept>
#include <string>
#include <variant>
#include <vector>

#include "io/files.h"

struct sqlite3;
struct sqlite3_stmt;

namespace scifuzz::repro {

// SQLite, which keeps millions of rows out of memory. Each call may throw a Failure.
class Database {
 public:
  using Value = std::variant<std::int64_t, std::string>;
  using Rows = std::vector<std::vector<std::string>>;

  struct Failure : std::runtime_error {
    Failure(const std::string& text, bool damage) : runtime_error(text), is_damage(damage) {}
    bool is_damage;  // to what is SQLite's file by its start
  };

  // An empty path gives one that is gone afterwards.
  explicit Database(const fs::path& path);

  Rows run(const std::string& statement, std::initializer_list<Value> values = {});

 private:
  struct Close {
    void operator()(sqlite3* connection) const;
    void operator()(sqlite3_stmt* statement) const;
  };
  void check(int status) const;

  std::string name_;
  std::unique_ptr<sqlite3, Close> connection_;
  std::map<std::string, std::unique_ptr<sqlite3_stmt, Close>> prepared_;
};

}  // namespace scifuzz::repro
