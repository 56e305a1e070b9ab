#include "generate/conformance/example.h"

#include <cmath>

#include "generate/output.h"
#include "oracle/request.h"

namespace scifuzz::seeds {
namespace {

using Kind = hdf5::MemoryType::Kind;

template <typename Value>
void copy_to(std::uint8_t* memory, Value value, std::size_t size = sizeof(Value)) {
  std::memcpy(memory, &value, size);
}

long double number_in(const Json& value) {
  return value.is_object() ? std::stold(value.at("number").get<std::string>())
                           : value.get<double>();
}

std::string bytes_in(const Json& value) {
  if (value.is_string()) return value;
  const std::string digits = value.at("bytes");
  std::string bytes;
  for (std::size_t at = 0; at < digits.size(); at += 2)
    bytes += static_cast<char>(std::stoi(digits.substr(at, 2), nullptr, 16));
  return bytes;
}

}  // namespace

List counting(std::uint64_t count, double step) {
  std::vector<Json> items;
  for (std::uint64_t index = 0; index < count; ++index) {
    const double value = static_cast<double>(index) * step - 4;
    items.push_back(step == std::floor(step) ? Json(static_cast<int>(value)) : Json(value));
  }
  return List{items};
}

const std::vector<std::pair<std::string, List>>& edge_values() {
  static const std::vector<std::pair<std::string, List>> all{
      {"int8", "-128, -1, 1, 127"},
      {"uint8", "0, 1, 128, 254"},
      {"int16", "-32768, -1, 258, 32767"},
      {"uint16", "0, 258, 32768, 65534"},
      {"int32", "-2147483648, -1, 16909060, 2147483647"},
      {"uint32", "0, 16909060, 2147483648, 4294967294"},
      {"int64", "-9007199254740991, -1, 4294967296, 9007199254740991"},
      {"uint64", "0, 1, 4294967296, 9007199254740991"},
      {"float32", "-1.5, 0.10000000149011612, 1.401298464324817e-45, 3.4028234663852886e38"},
      {"float64", "-1.5, 0.1, 5e-324, 1.7976931348623157e308"},
      {"int64_beyond_53_bits",
       R"({"number": "-9223372036854775808"}, {"number": "9007199254740993"}, -1, {"number": "9223372036854775807"})"},
      {"uint64_beyond_53_bits",
       R"(0, {"number": "9007199254740993"}, {"number": "9223372036854775808"}, {"number": "18446744073709551615"})"},
      {"float32_special",
       R"({"number": "NaN"}, {"number": "-0"}, {"number": "Infinity"}, {"number": "-Infinity"})"},
      {"float64_special",
       R"({"number": "NaN"}, {"number": "-0"}, {"number": "Infinity"}, {"number": "-Infinity"})"}};
  return all;
}

Encoded::Encoded(const hdf5::MemoryType& type, const Json& values, hid_t file) : file_(file) {
  put_all(type, values, allocate(values.size() * type.size));
}

void Encoded::put_all(const hdf5::MemoryType& type, const Json& values, std::uint8_t* memory) {
  for (std::size_t index = 0; index < values.size(); ++index)
    put(type, values[index], memory + index * type.size);
}

void Encoded::put(const hdf5::MemoryType& type, const Json& value, std::uint8_t* memory) {
  switch (type.kind) {
    case Kind::signed_integer:
      return copy_to(memory, static_cast<std::int64_t>(number_in(value)), type.size);
    case Kind::unsigned_integer:
    case Kind::bitfield:
      return copy_to(memory, static_cast<std::uint64_t>(number_in(value)), type.size);
    case Kind::floating:
      return type.size == sizeof(float) ? copy_to(memory, static_cast<float>(number_in(value)))
                                        : copy_to(memory, static_cast<double>(number_in(value)));
    case Kind::enumeration: return put(type.parts[0], value, memory);
    case Kind::array: return put_all(type.parts[0], value, memory);
    case Kind::compound:
      for (const hdf5::MemoryType& member : type.parts)
        put(member, value.at("fields").at(member.name), memory + member.offset);
      return;
    case Kind::sequence: {
      std::uint8_t* items = allocate(value.size() * type.parts[0].size);
      put_all(type.parts[0], value, items);
      return copy_to(memory, hvl_t{value.size(), items});
    }
    case Kind::variable_string: {
      const std::string text = bytes_in(value);
      return copy_to(memory, std::memcpy(allocate(text.size()), text.c_str(), text.size() + 1));
    }
    case Kind::object_reference:
      if (const Json& path = value.at("reference"); !path.is_null())
        H5Rcreate(memory, file_, path.get<std::string>().c_str(), H5R_OBJECT, -1);
      return;
    default: bytes_in(value).copy(reinterpret_cast<char*>(memory), type.size);
  }
}

void Cells::write(const Slab& slab, const Json& values) {
  for (std::uint64_t index = 0; index < element_count(slab.count); ++index)
    written[values::Request::of(slab).position(index)] = values.at(index);
}

Json Cells::in_order(const Extents& shape) const {
  Json list = Json::array();
  for (std::uint64_t index = 0; index < element_count(shape); ++index) {
    const auto cell = written.find(values::position_of(index, shape));
    list.push_back(cell == written.end() ? fill : cell->second);
  }
  return list;
}

void save_expectation(const std::string& feature, const std::string& about, const Json& objects) {
  std::string text =
      R"({"format_version": 1, "about": )" + Json(about).dump() + R"(, "objects": {)";
  for (const auto& [path, object] : objects.items())
    text += (text.ends_with('{') ? "\n  " : ",\n  ") + Json(path).dump() + ": " + object.dump();
  write_seed("./" + feature + ".json", as_bytes(text + "\n}}\n"));
}

}  // namespace scifuzz::seeds
