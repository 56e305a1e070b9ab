#include "audit/database.h"

#include <sqlite3.h>

namespace scifuzz::repro {

void Database::Close::operator()(sqlite3* connection) const { sqlite3_close(connection); }
void Database::Close::operator()(sqlite3_stmt* statement) const { sqlite3_finalize(statement); }

Database::Database(const fs::path& path)
    : name_(path.empty() ? "a temporary file" : path.string()) {
  sqlite3* connection = nullptr;
  // An absolute path is never taken for a URI. The file system of a cluster may have no locks.
  const int status = sqlite3_open_v2(path.empty() ? "" : fs::absolute(path).c_str(), &connection,
                                     SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE, "unix-none");
  connection_.reset(connection);
  check(status);
}

void Database::check(int status) const {
  if (status != SQLITE_OK && status != SQLITE_DONE)
    throw Failure{"cannot use " + name_ + ": " + sqlite3_errmsg(connection_.get()),
                  status == SQLITE_CORRUPT};
}

Database::Rows Database::run(const std::string& statement, std::initializer_list<Value> values) {
  auto& owner = prepared_[statement];
  sqlite3_stmt* prepared = owner.get();
  if (prepared == nullptr) {
    check(sqlite3_prepare_v2(connection_.get(), statement.c_str(), -1, &prepared, nullptr));
    owner.reset(prepared);
  }
  sqlite3_reset(prepared);
  int place = 0;
  for (const Value& value : values) {
    const std::string* text = std::get_if<std::string>(&value);
    // A path need not be UTF-8.
    check(text != nullptr
              ? sqlite3_bind_blob64(prepared, ++place, text->data(), text->size(), SQLITE_STATIC)
              : sqlite3_bind_int64(prepared, ++place, std::get<std::int64_t>(value)));
  }
  Rows rows;
  int status = SQLITE_ROW;
  while ((status = sqlite3_step(prepared)) == SQLITE_ROW) {
    std::vector<std::string>& row = rows.emplace_back();
    for (int column = 0; column < sqlite3_column_count(prepared); ++column) {
      const auto* start = static_cast<const std::uint8_t*>(sqlite3_column_blob(prepared, column));
      row.emplace_back(
          as_text({start, static_cast<std::size_t>(sqlite3_column_bytes(prepared, column))}));
    }
  }
  check(status);
  return rows;
}

}  // namespace scifuzz::repro
