#include "hdf5/audit/opening.h"

#include <hdf5_hl.h>

#include "hdf5/api/compat.h"
#include "protocol/status.h"

namespace scifuzz::hdf5 {
namespace {

using std::to_string;

constexpr std::uint64_t open_for_writing = 1 | 4;  // plainly, or for one writer and many readers

const Checksum* superblock_checksum(const FormatMap& map) {
  const auto found =
      std::find_if(map.checksums.begin(), map.checksums.end(),
                   [&](const Checksum& one) { return one.covered.offset == map.base_address; });
  return found == map.checksums.end() ? nullptr : &*found;
}

std::string place_of(const FormatMap& map, const Checksum& checksum) {
  const Field* field = map.field_at(checksum.field.offset);
  return std::string(map.structures[field->structure].name) + " at byte " +
         to_string(checksum.covered.offset);
}

bool has_newer_types(const FormatMap& map, Bytes file) {
  constexpr std::uint64_t newest = 5;
  constexpr std::uint64_t known = H5_VERSION_GE(2, 0, 0) ? 5 : H5_VERSION_GE(1, 12, 0) ? 4 : 3;
  return std::any_of(map.fields.begin(), map.fields.end(), [&](const Field& field) {
    const std::uint64_t version = field.role == Part::type_version ? map.get(file, field) >> 4 : 0;
    return version > known && version <= newest;
  });
}

Handle open_without_chunk_cache(const std::string& path) {
  const Handle access{H5Pcreate(H5P_FILE_ACCESS)};
  H5Pset_cache(*access, 0, 0, 0, 1);  // Each chunk is read once.
#if H5_VERSION_GE(1, 14, 4)
  H5Pset_relax_file_integrity_checks(*access, H5F_RFIC_ALL);  // They refuse some valid types.
#endif
  return Handle{H5Fopen(path.c_str(), H5F_ACC_RDONLY, *access)};
}

}  // namespace

Opening::Opening(const std::string& path, Blame& blame) : blame_(blame), image_(path) {
  const FormatMap map =
      map_metadata(image_.bytes(), chunks_, [&] { image_.forget_now_and_then(); });
  const bool is_whole = check_superblock(map);
  if (is_whole) check_structures(map);
  image_.forget_after(0);
  if (!blame.report.is_clean()) chunks_.clear();
  if (!is_whole) {
    open_mended(map);
  } else if (file_ = open_without_chunk_cache(path); !file_) {
    blame.failure("unreadable start", "/", "its superblock or its root group", last_reason());
  }
}

const std::vector<std::uint64_t>* Opening::chunk_places(hid_t dataset) const {
  H5O_info_t own;
  H5O_info_t root;
  if (chunks_.empty() || object_info(dataset, own, H5O_INFO_BASIC) < 0 ||
      object_info(*file_, root, H5O_INFO_BASIC) < 0 || own.fileno != root.fileno)
    return nullptr;
  const auto found = chunks_.find(header_address(dataset, own));
  return found == chunks_.end() ? nullptr : &found->second;
}

// False for a file that is cut short or was left open.
bool Opening::check_superblock(const FormatMap& map) {
  const Bytes file = image_.bytes();
  AuditReport& report = blame_.report;
  constexpr std::uint64_t shortest_superblock = 48;
  if (file.size() < map.base_address + shortest_superblock) {
    report.damage(
        "cut short", "",
        "cut short: it has " + to_string(file.size()) + " bytes, and ends within its superblock");
    return false;
  }
  const Checksum* checksum = superblock_checksum(map);
  // The parts of a set of files each state the size of all.
  const bool has_driver =
      std::any_of(map.structures.begin(), map.structures.end(),
                  [](const Structure& one) { return one.role == Part::driver; });
  if (!map.end_of_file || has_driver || (checksum != nullptr && !map.is_right(file, *checksum)))
    return true;
  const std::uint64_t stated = map.get(file, *map.end_of_file) + map.end_of_file_bias;
  // Before version 3, libraries left the flags set in sound files too.
  const bool is_left_open =
      map.get(file, *map.field_for(Part::superblock_version)) == 3 &&
      (map.get(file, *map.field_for(Part::status_flags)) & open_for_writing) != 0;
  if (is_left_open) {
    report.damage("left open", "",
                  "left open for writing: its writer was killed, or is still at work",
                  "h5clear --status --increment {}");
  }
  if (stated > file.size()) report.cut_short(file.size(), stated);
  return !is_left_open && stated <= file.size();
}

void Opening::check_structures(const FormatMap& map) {
  constexpr std::size_t most_told = 10;
  std::size_t faults = 0;
  for (const Checksum& checksum : map.checksums) {
    image_.forget_now_and_then();
    if (!map.is_right(image_.bytes(), checksum) && ++faults <= most_told)
      blame_.report.damaged_structure("the " + place_of(map, checksum) + " fails its checksum");
  }
  for (const Structure& lost : map.lost) {
    if (++faults <= most_told)
      blame_.report.damaged_structure("the " + std::string(lost.name) + " at byte " +
                                      to_string(lost.offset) + " is overwritten");
  }
  blame_.may_be_newer =
      faults == 0 && (!map.checksums.empty() || has_newer_types(map, image_.bytes()));
}

void Opening::open_mended(const FormatMap& map) {
  const std::span<std::uint8_t> file = image_.bytes();
  const auto put = [&](const Range& field, std::uint64_t value) {
    std::memcpy(&file[field.offset], &value, std::min(field.size, sizeof value));
  };
  if (!map.end_of_file) return;
  put(*map.end_of_file, file.size() - map.end_of_file_bias);
  put(*map.field_for(Part::status_flags), 0);
  if (const Checksum* checksum = superblock_checksum(map))
    put(checksum->field,
        checksum->compute(file.subspan(checksum->covered.offset, checksum->covered.size)));
  is_mended_ = true;
  file_ = Handle{H5LTopen_file_image(file.data(), file.size(),
                                     H5LT_FILE_IMAGE_DONT_COPY | H5LT_FILE_IMAGE_DONT_RELEASE)};
  blame_.report.after_each_read = [this, end = map.structures[0].end()] {
    image_.forget_after(end);
  };
}

}  // namespace scifuzz::hdf5
