// Scientific datasets, with their dimensions and attributes.
#include <algorithm>

#include "hdf4/walk.h"

namespace scifuzz::hdf4 {
namespace {

struct Dataset {
  int32 id;
  std::vector<int32> shape;
  std::uint64_t element_size;
};

void read_attributes(int32 owner, int32 count, Reading& reading) {
  reading.attributes(count, std::bind_front(SDattrinfo, owner), std::bind_front(SDreadattr, owner));
}

Visit read_dimension(const Dataset& dataset, int32 axis, Reading& reading) {
  const int32 dimension = SDgetdimid(dataset.id, axis);
  Name name{};
  int32 length = 0;
  int32 type = 0;
  int32 attributes = 0;
  if (!is_fine(dimension) ||
      !is_fine(SDdiminfo(dimension, name.data(), &length, &type, &attributes)))
    return Visit::failed;
  SDisdimval_bwcomp(dimension);
  SDgetdimstrs(dimension, name.data(), name.data(), name.data(), H4_MAX_NC_NAME);
  read_attributes(dimension, attributes, reading);
  // The length of an unlimited one's scale is that of its own variable, which the walk also reads.
  if (type == 0 || length == 0) return Visit::read;
  return reading.values(length, size_of_type(type), std::bind_front(SDgetdimscale, dimension));
}

// Calls that are documented to give one value copy all that the attribute holds.
std::uint64_t room_for(const Dataset& dataset, std::initializer_list<const char*> attributes) {
  std::uint64_t bytes = 0;
  for (const char* attribute : attributes) {
    Name name{};
    int32 type = 0;
    int32 count = 0;
    const int32 index = SDfindattr(dataset.id, attribute);
    if (index != FAIL && SDattrinfo(dataset.id, index, name.data(), &type, &count) != FAIL)
      bytes = std::max(bytes, static_cast<std::uint64_t>(std::max(count, 0)) * size_of_type(type));
  }
  return bytes;
}

void ask_about(const Dataset& dataset, Reading& reading) {
  Name text{};
  std::array<int32, 2> numbers{};
  int is_empty = 0;
  SDgetdatastrs(dataset.id, text.data(), text.data(), text.data(), text.data(), H4_MAX_NC_NAME);
  const std::uint64_t calibration = room_for(
      dataset,
      {"scale_factor", "scale_factor_err", "add_offset", "add_offset_err", "calibrated_nt"});
  reading.values(1, std::max(calibration, sizeof(float64)), [&](void* room) {
    auto* factors = static_cast<float64*>(room);
    return SDgetcal(dataset.id, factors, factors, factors, factors, static_cast<int32*>(room));
  });
  SDcheckempty(dataset.id, &is_empty);
  SDgetdatasize(dataset.id, &numbers[0], &numbers[1]);
  SDgetblocksize(dataset.id, &numbers[0]);
  SDiscoordvar(dataset.id);
  SDidtoref(dataset.id);
  if (dataset.element_size == 0) return;
  reading.values(1, std::max(dataset.element_size, room_for(dataset, {"_FillValue"})),
                 std::bind_front(SDgetfillvalue, dataset.id));
  reading.values(1, std::max(dataset.element_size, room_for(dataset, {"valid_max", "valid_min"})),
                 [&](void* room) { return SDgetrange(dataset.id, room, room); });
}

void read_first_chunk(const Dataset& dataset, const HDF_CHUNK_DEF& chunk, Reading& reading) {
  std::vector<int32> origin(H4_MAX_VAR_DIMS);
  int32 offset = 0;
  int32 length = 0;
  SDgetdatainfo(dataset.id, origin.data(), 0, 1, &offset, &length);
  const std::uint64_t elements =
      element_count(Extents{chunk.chunk_lengths, chunk.chunk_lengths + dataset.shape.size()});
  reading.values(static_cast<std::int64_t>(elements), dataset.element_size,
                 std::bind_front(SDreadchunk, dataset.id, origin.data()));
}

Visit read_values(const Dataset& dataset, Reading& reading) {
  HDF_CHUNK_DEF chunk{};
  int32 flags = HDF_NONE;
  SDgetchunkinfo(dataset.id, &chunk, &flags);
  const bool is_chunked = (flags & HDF_CHUNK) != 0;
  // This call leaks on any chunked dataset.
  if (!is_chunked && SDgetexternalinfo(dataset.id, 0, nullptr, nullptr, nullptr) > 0)
    return in_another_file();
  comp_coder_t coder = COMP_CODE_NONE;
  comp_info settings{};
  SDgetcompinfo(dataset.id, &coder, &settings);
  if (SDgetcomptype(dataset.id, &coder) != FAIL && lacks_decoder(coder)) return behind_szip();
  if (is_chunked) {
    read_first_chunk(dataset, chunk, reading);
  } else {
    SDgetdatainfo(dataset.id, nullptr, 0, 0, nullptr, nullptr);
  }
  return reading.strips(dataset.shape, dataset.element_size,
                        [&](int32* start, int32* count, void* room) {
                          const int32 status = SDreaddata(dataset.id, start, nullptr, count, room);
                          // Every second element takes no more room.
                          std::vector<int32> stride(dataset.shape.size(), 2);
                          for (std::size_t axis = 0; axis < stride.size(); ++axis)
                            count[axis] = std::min((count[axis] + 1) / 2, 4);
                          if (status != FAIL && !stride.empty())
                            SDreaddata(dataset.id, start, stride.data(), count, room);
                          return status;
                        });
}

Visit read_dataset(int32 file, int32 index, Reading& reading) {
  const Id<SDendaccess> id{SDselect(file, index)};
  uint16 name_length = 0;
  if (!is_fine(*id) || !is_fine(SDgetnamelen(*id, &name_length))) return Visit::failed;
  std::vector<char> name(name_length + 1U);
  std::vector<int32> shape(H4_MAX_VAR_DIMS);
  int32 rank = 0;
  int32 type = 0;
  int32 attributes = 0;
  if (!is_fine(SDgetinfo(*id, name.data(), &rank, shape.data(), &type, &attributes)) || rank < 0 ||
      rank > H4_MAX_VAR_DIMS)
    return Visit::failed;
  shape.resize(static_cast<std::size_t>(rank));
  reading.name_array(name.data());
  const Dataset dataset{*id, shape, size_of_type(type)};
  SDnametoindex(file, name.data());
  read_attributes(*id, attributes, reading);
  ask_about(dataset, reading);
  reading.objects("dimension", rank,
                  [&](int32 axis) { return read_dimension(dataset, axis, reading); });
  return read_values(dataset, reading);
}

}  // namespace

void read_datasets(const char* path, Reading& reading) {
  reading.object("datasets", [&] {
    const Id<SDend> file{SDstart(path, DFACC_READ)};
    int32 datasets = 0;
    int32 attributes = 0;
    // Whatever a failure leaves behind must show with this input, and not with the next.
    if (!is_fine(*file)) return read_if(static_cast<bool>(Id<SDend>{SDstart(path, DFACC_READ)}));
    if (!is_fine(SDfileinfo(*file, &datasets, &attributes))) return Visit::failed;
    read_attributes(*file, attributes, reading);
    reading.objects("number", datasets,
                    [&](int32 index) { return read_dataset(*file, index, reading); });
    return Visit::read;
  });
}

}  // namespace scifuzz::hdf4
