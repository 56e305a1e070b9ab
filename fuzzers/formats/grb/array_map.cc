#include "formats/grb/array_map.h"

namespace scifuzz::graphblas {
namespace {

using enum FieldKind;

constexpr std::uint64_t indices_at_each_end = 32;

}  // namespace

void map_array(Cursor& outer, std::string_view name, std::uint64_t bytes, std::uint64_t width) {
  Cursor array = outer.nested(name, bytes);
  for (std::uint64_t index = 0; width != 0 && array.remaining() >= width; ++index) {
    const std::uint64_t left = array.remaining() / width;
    if (index == indices_at_each_end && left > indices_at_each_end) {
      array.field("indices between", data, (left - indices_at_each_end) * width);
    }
    array.field("index", count, width);
  }
  array.field("bytes", data, array.remaining());
  if (array.position() - array.start() < bytes) array.stop();
  outer.continue_at(array);
}

}  // namespace scifuzz::graphblas
