#include "hdf5/exercise/high_level.h"

#include <hdf5_hl.h>

#include "hdf5/api/memory_type.h"
#include "hdf5/api/space.h"
#include "runtime/budget.h"

namespace scifuzz::hdf5 {
namespace {

constexpr hsize_t most_records = 4;
constexpr int most_palettes = 2;

// Calls `read` with room for exactly so many bytes, unless that is none or too many.
template <typename Read>
bool read_into(std::uint64_t count, std::uint64_t size, Read read) {
  const std::uint64_t bytes = saturating_multiply(count, size);
  return bytes != 0 && bytes <= fuzzing_budget.bytes_per_read && read(Buffer(bytes).data()) >= 0;
}

// No call gives their lengths.
std::vector<std::string> room_for_names(const MemoryType& record) {
  std::vector<std::string> names;
  names.reserve(record.parts.size());
  for (const MemoryType& field : record.parts) names.emplace_back(field.name.size() + 1, '\0');
  return names;
}

bool read_title(hid_t table) {
  const Handle title{H5Aexists(table, "TITLE") > 0 ? H5Aopen(table, "TITLE", H5P_DEFAULT) : -1};
  if (!title || H5Tdetect_class(*Handle{H5Aget_type(*title)}, H5T_STRING) <= 0 ||
      H5Tis_variable_str(*Handle{H5Aget_type(*title)}) != 0)
    return false;
  return read_into(1, H5Aget_storage_size(*title), [&](std::uint8_t* room) {
    return H5TBAget_title(table, reinterpret_cast<char*>(room));
  });
}

}  // namespace

std::size_t read_table(hid_t file, const std::string& path) {
  note_object(path);
  const Handle table{H5Dopen2(file, path.c_str(), H5P_DEFAULT)};
  const auto record = table ? memory_type_for(*Handle{H5Dget_type(*table)}) : std::nullopt;
  hsize_t fields = 0;
  hsize_t records = 0;
  if (!record || H5TBget_table_info(file, path.c_str(), &fields, &records) < 0 ||
      record->kind != MemoryType::Kind::compound || fields != record->parts.size())
    return 0;
  std::vector<std::string> names = room_for_names(*record);
  std::vector<char*> name_rooms;
  name_rooms.reserve(names.size());
  for (std::string& name : names) name_rooms.push_back(name.data());
  std::vector<std::size_t> sizes(fields);
  std::vector<std::size_t> offsets(fields);
  std::size_t size = 0;
  if (H5TBget_field_info(file, path.c_str(), name_rooms.data(), sizes.data(), offsets.data(),
                         &size) < 0)
    return 0;
  std::size_t succeeded = read_title(*table);
  // No call frees what a record points to.
  if (record->owns_memory() || fields == 0) return succeeded;

  const hsize_t count = std::min(records, most_records);
  succeeded += read_into(records, size, [&](void* room) {
    return H5TBread_table(file, path.c_str(), size, offsets.data(), sizes.data(), room);
  });
  succeeded += read_into(count, size, [&](void* room) {
    return H5TBread_records(file, path.c_str(), records - count, count, size, offsets.data(),
                            sizes.data(), room);
  });
  succeeded += read_into(count, sizes[0], [&](void* room) {
    return H5TBread_fields_name(file, path.c_str(), names[0].c_str(), 0, count, sizes[0], nullptr,
                                sizes.data(), room);
  });
  const int last = static_cast<int>(fields) - 1;
  succeeded += read_into(count, sizes.back(), [&](void* room) {
    return H5TBread_fields_index(file, path.c_str(), 1, &last, 0, count, sizes.back(), nullptr,
                                 &sizes.back(), room);
  });
  return succeeded + read_into(1, size, [&](std::uint8_t* room) {
           return H5TBAget_fill(file, path.c_str(), *table, room);
         });
}

std::size_t read_image(hid_t file, const std::string& path) {
  note_object(path);
  const char* const name = path.c_str();
  hsize_t width = 0;
  hsize_t height = 0;
  hsize_t planes = 0;
  hssize_t palettes = 0;
  std::array<char, sizeof "INTERLACE_PIXEL"> interlace{};  // Both documented answers are as long.
  H5IMis_palette(file, name);
  if (H5IMis_image(file, name) <= 0 ||
      H5IMget_image_info(file, name, &width, &height, &planes, interlace.data(), &palettes) < 0)
    return 0;
  std::size_t succeeded =
      read_into(saturating_multiply(width, height), planes,
                [&](std::uint8_t* room) { return H5IMread_image(file, name, room); });
  H5IMget_npalettes(file, name, &palettes);
  for (int palette = 0; palette < std::min<hssize_t>(palettes, most_palettes); ++palette) {
    std::array<hsize_t, 2> shape{};
    succeeded += H5IMget_palette_info(file, name, palette, shape.data()) >= 0 &&
                 read_into(shape[0], shape[1], [&](std::uint8_t* room) {
                   return H5IMget_palette(file, name, palette, room);
                 });
  }
  return succeeded;
}

std::size_t read_packets(hid_t file, const std::string& path) {
  note_object(path);
  const Handle dataset{H5Oopen(file, path.c_str(), H5P_DEFAULT)};
  if (!dataset || H5Iget_type(*dataset) != H5I_DATASET) return 0;
  const auto space = Space::describe(H5Dget_space(*dataset));
  const auto type = memory_type_for(*Handle{H5Dget_type(*dataset)});
  if (!space || space->shape.size() != 1 || !type || type->holds_references()) return 0;

  const hid_t id = H5PTopen(file, path.c_str());
  if (id < 0) return 0;
  const std::unique_ptr<const hid_t, void (*)(const hid_t*)> table{
      &id, [](const hid_t* open) { H5PTclose(*open); }};
  hsize_t packets = 0;
  H5PTget_num_packets(id, &packets);
  H5PTis_varlen(id);
  const hsize_t count = std::min(packets, most_records);
  H5PTset_index(id, packets - count);
  return read_into(count, H5Tget_size(H5PTget_type(id)), [&](void* room) {
    return H5PTget_next(id, count, room) < 0 ? -1 : H5PTfree_vlen_buff(id, count, room);
  });
}

}  // namespace scifuzz::hdf5
