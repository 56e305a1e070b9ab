#include "hdf5/audit/filters.h"

#include <glob.h>

#include <algorithm>
#include <array>
#include <map>
#include <utility>

#include "base/little_endian.h"
#include "runtime/file_guard.h"

namespace scifuzz::hdf5 {
namespace {

std::string name_of(H5Z_filter_t id, const std::string& stored) {
  static const std::map<H5Z_filter_t, std::string> registered{
      {H5Z_FILTER_SZIP, "szip"}, {305, "lzo"}, {32013, "zfp"}, {32026, "blosc2"}};
  if (registered.contains(id)) return registered.at(id);
  return "number " + std::to_string(id) + (stored.empty() ? "" : " (" + stored + ')');
}

// HDF5 itself looks in HDF5_PLUGIN_PATH, or in the one folder that it was built with.
void add_plugin_folders(const std::string& prefix) {
  for (const char* place : {"/lib/python3*/site-packages/hdf5plugin/plugins", "/lib/hdf5/plugin"}) {
    glob_t found{};
    glob((prefix + place).c_str(), GLOB_ONLYDIR, nullptr, &found);
    for (const char* folder : std::span{found.gl_pathv, found.gl_pathc}) H5PLprepend(folder);
    globfree(&found);
  }
}

template <H5Z_filter_t id>
std::size_t run_codec(unsigned flags, std::size_t count, const unsigned* parameters,
                      std::size_t size, std::size_t* capacity, void** bytes) {
  constexpr std::uint64_t largest_chunk = 4096 * mebibyte;
  static Buffer room;
  if ((flags & H5Z_FLAG_REVERSE) == 0) return 0;
  const Packed packed{{static_cast<const std::uint8_t*>(*bytes), size}, {parameters, count}};
  const std::optional<Bytes> plain = unpack(*codec_with_id(id), packed, room, largest_chunk);
  void* const copy = plain && !plain->empty() ? H5allocate_memory(plain->size(), false) : nullptr;
  if (copy == nullptr) return 0;
  std::memcpy(copy, plain->data(), plain->size());
  H5free_memory(std::exchange(*bytes, copy));
  return *capacity = plain->size();
}

// A filter's function is not told its id.
template <H5Z_filter_t... ids>
void register_if_among(H5Z_filter_t id) {
  for (const H5Z_class2_t& filter :
       {H5Z_class2_t{H5Z_CLASS_T_VERS, ids, 0, 1, codec_with_id(ids)->name, nullptr, nullptr,
                     run_codec<ids>}...}) {
    if (filter.id == id) H5Zregister(&filter);
  }
}

bool is_at_hand(H5Z_filter_t id, const std::string& prefix) {
  if (H5Zfilter_avail(id) > 0) return true;
  register_if_among<Codec::bzip2, Codec::lzf, Codec::blosc, Codec::lz4, Codec::bitshuffle,
                    Codec::zstd>(id);
  if (H5Zfilter_avail(id) > 0 || prefix.empty()) return H5Zfilter_avail(id) > 0;
  FileGuard::lift_for([&] {
    [[maybe_unused]] static const bool once = (add_plugin_folders(prefix), true);
    H5PLset_loading_state(H5PL_FILTER_PLUGIN);
    H5Zfilter_avail(id);
    H5PLset_loading_state(0);
  });
  return H5Zfilter_avail(id) > 0;
}

// Where the values need all their bits, scale-offset stores them as they are, after its header.
// HDF5 1.14.5 writes such a chunk, and refuses to read it.
std::optional<std::uint64_t> size_if_not_scaled(Bytes chunk,
                                                const std::vector<unsigned>& parameters) {
  constexpr std::size_t header_size = 21;
  if (parameters.size() < 5 || chunk.size() < header_size) return {};
  const std::uint64_t elements = parameters[2];
  const std::uint64_t element_size = parameters[4];
  if (ByteReader{chunk}.read<std::uint32_t>("bits") != 8 * element_size) return {};
  return std::min<std::uint64_t>(chunk.size() - header_size, elements * element_size);
}

}  // namespace

Filters::Filters(hid_t creation_properties, const std::string& prefix) {
  for (int index = 0; index < H5Pget_nfilters(creation_properties); ++index) {
    std::array<char, 64> name{};
    std::array<unsigned, 16> values{};
    std::size_t count = values.size();
    const H5Z_filter_t id =
        H5Pget_filter2(creation_properties, static_cast<unsigned>(index), nullptr, &count,
                       values.data(), name.size() - 1, name.data(), nullptr);
    stages_.push_back(
        {id, {values.data(), values.data() + std::min(count, values.size())}, codec_with_id(id)});
    if (!is_at_hand(id, prefix)) missing.push_back(name_of(id, name.data()));
  }
}

std::vector<const Filters::Stage*> Filters::applied(std::uint32_t mask) const {
  std::vector<const Stage*> stages;
  for (std::size_t index = 0; index < std::min<std::size_t>(stages_.size(), 32); ++index) {
    if ((mask >> index & 1) == 0) stages.push_back(&stages_[index]);
  }
  return stages;
}

bool Filters::has_checksum(std::uint32_t mask) const {
  const std::vector<const Stage*> stages = applied(mask);
  return std::any_of(stages.begin(), stages.end(), [](const Stage* stage) {
    return stage->codec != nullptr && stage->codec->has_checksum;
  });
}

std::optional<std::uint64_t> Filters::unpacked_size(Bytes chunk, std::uint32_t mask,
                                                    std::uint64_t expected) const {
  constexpr std::uint64_t most_foreseen = 256 * mebibyte;
  static std::array<Buffer, 2> rooms;
  for (std::vector<const Stage*> left = applied(mask); !left.empty();) {
    const Stage& stage = *left.back();
    left.pop_back();
    if (stage.id == H5Z_FILTER_SCALEOFFSET && left.empty())
      return size_if_not_scaled(chunk, stage.parameters);
    if (stage.codec == nullptr) return {};
    const bool is_last = std::all_of(left.begin(), left.end(),
                                     [](const Stage* one) { return one->id == Codec::shuffle; });
    Buffer& room = rooms[left.size() % 2];
    room.resize(std::max<std::uint64_t>(room.size(), std::min(expected, most_foreseen) + 64));
    const std::optional<Bytes> unpacked = unpack(*stage.codec, {chunk, stage.parameters, is_last},
                                                 room, saturating_multiply(expected + kibibyte, 2));
    if (!unpacked) return {};
    chunk = *unpacked;
  }
  return chunk.size();
}

}  // namespace scifuzz::hdf5
