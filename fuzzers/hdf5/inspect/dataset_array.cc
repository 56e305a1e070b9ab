#include "hdf5/inspect/dataset_array.h"

#include <algorithm>
#include <bit>

#include "hdf5/api/compat.h"
#include "hdf5/walk/render.h"
#include "oracle/buffers.h"

namespace scifuzz::hdf5 {
namespace {

using values::Element;
using values::Request;
using Kind = MemoryType::Kind;
using Way = Request::Way;

hid_t native_for(Element type) {
  return type == Element::float64   ? H5T_NATIVE_DOUBLE
         : type == Element::float32 ? H5T_NATIVE_FLOAT
                                    : H5T_NATIVE_INT32;
}

bool maps_other_files(hid_t properties) {
  std::size_t mappings = 0;
  if (H5Pget_layout(properties) == H5D_VIRTUAL) H5Pget_virtual_count(properties, &mappings);
  for (std::size_t index = 0; index < mappings; ++index) {
    std::array<char, 4> name{};
    // The library does not terminate a name that it has cut.
    H5Pget_virtual_filename(properties, index, name.data(), name.size() - 1);
    if (std::string_view(name.data()) != ".") return true;
  }
  return false;
}

bool is_always_filled(hid_t dataset) {
  const Handle properties{H5Dget_create_plist(dataset)};
  H5D_fill_time_t time = H5D_FILL_TIME_NEVER;
  H5D_fill_value_t value = H5D_FILL_VALUE_UNDEFINED;
  H5Pget_fill_time(*properties, &time);
  H5Pfill_value_defined(*properties, &value);
  return time != H5D_FILL_TIME_NEVER && value != H5D_FILL_VALUE_UNDEFINED;
}

}  // namespace

std::optional<Element> number_type(const MemoryType& type) {
  if (!type.is_number() || type.size > sizeof(double)) return {};
  if (type.kind == Kind::floating) {
    return type.size == sizeof(float) ? Element::float32 : Element::float64;
  }
  return static_cast<Element>(2 * std::countr_zero(type.size) +
                              (type.kind == Kind::unsigned_integer ? 1 : 0));
}

values::Cells to_cells(const MemoryType& type, Buffer& bytes, std::uint8_t marker) {
  if (const auto number = number_type(type)) return {*number, std::move(bytes), marker};
  std::vector<values::Cells::Text> texts;
  for (std::size_t offset = 0; offset < bytes.size(); offset += type.size) {
    values::Cells::Text& text = texts.emplace_back();
    text.looks_unwritten = values::is_all(marker, {&bytes[offset], type.size});
    if (text.looks_unwritten && type.owns_memory()) {
      std::fill_n(&bytes[offset], type.size, 0);
      text.content = "marker " + std::to_string(marker);
    } else {
      render(type, &bytes[offset], text.content, {.exact = true, .follows_references = true});
    }
  }
  return values::Cells{std::move(texts)};
}

std::optional<std::string> obstacle_to_reading(hid_t dataset) {
  const Handle properties{H5Dget_create_plist(dataset)};
  if (!properties) return {};
  if (H5Pget_external_count(*properties) > 0 || maps_other_files(*properties)) {
    return "its values are in other files";
  }
  if (H5Pall_filters_avail(*properties) == 0) return "it needs a filter that is not built in";
  return {};
}

std::unique_ptr<DatasetArray> DatasetArray::open(hid_t location, const std::string& path) {
  auto array = std::make_unique<DatasetArray>();
  array->dataset_ = Handle{H5Dopen2(location, path.c_str(), H5P_DEFAULT)};
  std::optional<Space> space = Space::describe(H5Dget_space(*array->dataset_));
  std::optional<MemoryType> type = memory_type_for(*Handle{H5Dget_type(*array->dataset_)});
  if (!space || !type) return {};
  array->library = "HDF5";
  array->name = path;
  array->shape = space->shape;
  array->element_size = type->size;
  array->holds_pointers = type->owns_memory();
  array->may_lack_values = !is_always_filled(*array->dataset_);
  array->number = number_type(*type);
  array->space_ = std::move(*space);
  array->type_ = std::move(*type);
  return array;
}

bool DatasetArray::select(const Request& request) const {
  if (request.way == Way::whole || shape.empty()) return H5Sselect_all(*space_.id) >= 0;
  if (request.way == Way::slab || request.way == Way::strided) {
    return space_.select({request.start, request.count}, request.stride[0]);
  }
  std::vector<hsize_t> points;
  for (std::uint64_t index = 0; index < request.size(); ++index) {
    for (const std::uint64_t coordinate : request.position(index)) points.push_back(coordinate);
  }
  return H5Sselect_elements(*space_.id, H5S_SELECT_SET, request.size(), points.data()) >= 0;
}

std::optional<values::Cells> DatasetArray::read(const Request& request, std::uint8_t marker) {
  // In the selection's own shape, which spares the library a step for each element of a chunk.
  const std::vector<hsize_t> extents(request.count.begin(), request.count.end());
  const Handle memory{H5Screate_simple(static_cast<int>(extents.size()), extents.data(), nullptr)};
  const hid_t type = request.as ? native_for(*request.as) : *type_.id;
  Buffer bytes(request.size() * H5Tget_size(type), marker);
  if (!select(request) ||
      H5Dread(*dataset_, type, *memory, *space_.id, H5P_DEFAULT, bytes.data()) < 0) {
    return {};
  }
  if (request.as) return values::Cells{*request.as, std::move(bytes), marker};
  values::Cells cells = to_cells(type_, bytes, marker);
  if (holds_pointers) reclaim(type, *memory, H5P_DEFAULT, bytes.data());
  return cells;
}

std::string DatasetArray::describe(const Request& request) const {
  const bool by_points = request.way == Way::single || request.way == Way::mapped;
  return std::string("H5Dread of ") +
         (request.way == Way::whole ? "all"
          : by_points               ? "points"
                                    : "a hyperslab") +
         values::describe_arguments(request);
}

}  // namespace scifuzz::hdf5
