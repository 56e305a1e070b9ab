#include "hdf5/inspect/dataset_array.h"

#include <algorithm>
#include <bit>

#include "hdf5/api/compat.h"
#include "hdf5/inspect/stored_values.h"
#include "hdf5/walk/render.h"
#include "oracle/buffers.h"
#include "protocol/status.h"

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

std::unique_ptr<DatasetArray> DatasetArray::open(hid_t location, const std::string& path) {
  Handle dataset{H5Dopen2(location, path.c_str(), H5P_DEFAULT)};
  if (!dataset) return {};
  auto array =
      without_source(Space::describe(H5Dget_space(*dataset)), Handle{H5Dget_type(*dataset)}, path);
  if (!array) return {};
  array->may_lack_values = !is_always_filled(*dataset);
  array->source_ = std::move(dataset);
  return array;
}

std::unique_ptr<DatasetArray> DatasetArray::open_attribute(hid_t location, const std::string& owner,
                                                           const std::string& attribute_name) {
  Handle attribute{
      H5Aopen_by_name(location, owner.c_str(), attribute_name.c_str(), H5P_DEFAULT, H5P_DEFAULT)};
  if (!attribute) return {};
  auto array = without_source(Space::describe(H5Aget_space(*attribute)),
                              Handle{H5Aget_type(*attribute)}, owner + '@' + attribute_name);
  if (!array) return {};
  array->is_attribute_ = true;
  array->source_ = std::move(attribute);
  return array;
}

std::unique_ptr<DatasetArray> DatasetArray::without_source(std::optional<Space> space,
                                                           const Handle& stored_type,
                                                           const std::string& path) {
  std::optional<MemoryType> type = memory_type_for(*stored_type);
  if (!space || !type) return {};
  auto array = std::make_unique<DatasetArray>();
  array->library = "HDF5";
  array->name = path;
  array->shape = space->shape;
  array->element_size = type->size;
  array->holds_pointers = type->owns_memory();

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
  note_call(is_attribute_ ? "H5Aread" : "H5Dread");
  const bool was_read = is_attribute_
                            ? H5Aread(*source_, type, bytes.data()) >= 0
                            : select(request) && H5Dread(*source_, type, *memory, *space_.id,
                                                         H5P_DEFAULT, bytes.data()) >= 0;
  if (!was_read) return {};
  if (request.as) return values::Cells{*request.as, std::move(bytes), marker};
  values::Cells cells = to_cells(type_, bytes, marker);
  if (holds_pointers) reclaim(type, *memory, H5P_DEFAULT, bytes.data());
  return cells;
}

std::string DatasetArray::describe(const Request& request) const {
  if (is_attribute_) return "H5Aread" + values::describe_arguments(request);
  const bool by_points = request.way == Way::single || request.way == Way::mapped;
  return std::string("H5Dread of ") +
         (request.way == Way::whole ? "all"
          : by_points               ? "points"
                                    : "a hyperslab") +
         values::describe_arguments(request);
}

}  // namespace scifuzz::hdf5
