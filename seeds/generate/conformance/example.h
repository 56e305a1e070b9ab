// What the writers of conformance/ share. A feature states its values once, as JSON. They are put
// into memory for the library, and into the expectation as they are.
#pragma once

#include <deque>
#include <map>
#include <nlohmann/json.hpp>

#include "base/bytes.h"
#include "base/strips.h"
#include "hdf5/api/memory_type.h"

namespace scifuzz::seeds {

using Json = nlohmann::json;

// A list in the spelling of docs/conformance.md, written without its brackets.
struct List : Json {
  List(const char* items) : Json(Json::parse('[' + std::string(items) + ']')) {}
  explicit List(const std::vector<Json>& items) : Json(items) {}
};

// `count` different numbers, some of them negative.
List counting(std::uint64_t count, double step = 3);

// The edges of each number type, by its name.
const std::vector<std::pair<std::string, List>>& edge_values();

// Values as a library takes them.
class Encoded {
 public:
  // References are to objects in `file`.
  Encoded(const hdf5::MemoryType& type, const Json& values, hid_t file = H5I_INVALID_HID);
  [[nodiscard]] const std::uint8_t* data() const { return blocks_.front().data(); }

 private:
  std::uint8_t* allocate(std::size_t size) { return blocks_.emplace_back(size + 1).data(); }
  void put_all(const hdf5::MemoryType& type, const Json& values, std::uint8_t* memory);
  void put(const hdf5::MemoryType& type, const Json& value, std::uint8_t* memory);

  hid_t file_;
  std::deque<Buffer> blocks_;
};

// What has been written to an array.
struct Cells {
  Json fill = 0;
  std::map<Extents, Json> written = {};

  void write(const Slab& slab, const Json& values);
  [[nodiscard]] Json in_order(const Extents& shape) const;
};

// Writes <feature>.json in the working directory.
void save_expectation(const std::string& feature, const std::string& about, const Json& objects);

void write_hdf5_types();
void write_hdf5_storage();
void write_hdf5_structure();
void write_netcdf_examples(int mode);
void write_netcdf4_examples();
void write_grb_examples();
void write_matrix_market_examples();

}  // namespace scifuzz::seeds
