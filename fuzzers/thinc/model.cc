#include "thinc/model.h"

#include <algorithm>

namespace scifuzz::thinc {
namespace {

// The data of spaCy 0.100 has its number of classes where the capacity belongs.
constexpr std::int32_t legacy_class_count = 92;
constexpr std::int32_t legacy_capacity = 16'777'216;

constexpr std::uint64_t weight_size = 8;

void cut_at_negative_key(Row& row) {
  row.erase(
      std::find_if(row.begin(), row.end(), [](const Weight& weight) { return weight.key < 0; }),
      row.end());
}

std::int32_t read_count(ByteReader& reader, std::string_view field) {
  const auto count = reader.read<std::int32_t>(field);
  if (count < 0) throw Refusal(field, std::to_string(count) + " is negative");
  return count;
}

}  // namespace

Model read_model(Bytes file) {
  ByteReader reader{file};
  Model model;
  model.capacity = read_count(reader, "capacity");
  if (model.capacity == legacy_class_count) model.capacity = legacy_capacity;
  while (!reader.at_end()) {
    const auto id = reader.read<std::uint64_t>("feature id");
    const auto length = static_cast<std::uint64_t>(read_count(reader, "length"));
    ByteReader weights{reader.take("weights (length)", length, weight_size)};
    Row row;
    while (!weights.at_end())
      row.push_back({weights.read<std::int32_t>("key"), weights.read<float>("weight")});
    cut_at_negative_key(row);
    row.push_back(sentinel);
    model.rows[id] = std::move(row);
  }
  return model;
}

Row normalized(Row row) {
  cut_at_negative_key(row);
  std::stable_sort(row.begin(), row.end(),
                   [](const Weight& a, const Weight& b) { return a.key < b.key; });
  row.push_back(sentinel);
  return row;
}

Buffer write_model(const Model& model) {
  if (model.capacity < 0 || model.capacity == legacy_class_count) {
    throw Refusal("capacity", std::to_string(model.capacity) + " would not be read back");
  }
  Buffer out;
  append_value(out, model.capacity);
  for (const auto& [id, row] : model.rows) {
    Row weights = normalized(row);
    weights.pop_back();
    append_value(out, id);
    append_value(out, static_cast<std::int32_t>(weights.size()));
    for (const Weight& weight : weights) {
      append_value(out, weight.key);
      append_value(out, weight.value);
    }
  }
  return out;
}

}  // namespace scifuzz::thinc
