#include "survey/hdf5_superblock.h"

#include "formats/hdf5/map.h"

namespace scifuzz::hdf5 {
namespace {

using std::to_string;

// A copy of one, with the addresses that it has in the file.
class Superblock {
 public:
  explicit Superblock(Bytes file, std::optional<std::uint8_t> other_version = {})
      : start(find_superblock(file).value_or(0)) {
    constexpr std::uint64_t longest = 128;
    constexpr std::size_t version_offset = 8;
    const Bytes own = file.subspan(start, std::min(longest, file.size() - start));
    bytes.assign(own.begin(), own.end());
    if (bytes.size() <= version_offset) return;
    version = bytes[version_offset] = other_version.value_or(bytes[version_offset]);
    map_ = map_file(bytes);
  }

  [[nodiscard]] bool is_readable() const {
    return version <= 3 && map_.end_of_file && map_.end_of_file->size <= 8 &&
           (version < 2 || (checksum() != nullptr && map_.is_right(bytes, *checksum())));
  }
  // The rest is only for one that is readable.
  [[nodiscard]] std::uint64_t stated_size() const {
    return map_.get(bytes, *map_.end_of_file) + bias();
  }
  [[nodiscard]] std::uint64_t flags() const {
    return map_.get(bytes, *map_.field_for(Part::status_flags));
  }
  void mend(std::uint64_t size) {
    map_.set(bytes, *map_.end_of_file, size - bias());
    map_.set(bytes, *map_.field_for(Part::status_flags), 0);
    if (checksum() != nullptr) map_.repair(bytes, *checksum());
  }

  std::uint64_t start;
  Buffer bytes;
  std::uint8_t version = 0;

 private:
  [[nodiscard]] std::uint64_t bias() const { return map_.end_of_file_bias + start; }
  [[nodiscard]] const Checksum* checksum() const {
    const auto found = std::find_if(map_.checksums.begin(), map_.checksums.end(),
                                    [](const Checksum& one) { return one.covered.offset == 0; });
    return found == map_.checksums.end() ? nullptr : &*found;
  }

  FormatMap map_;
};

constexpr std::uint64_t most_appended = 64;  // such as the line ends that a tool has added

std::optional<Sign> try_other_versions(Bytes file, std::uint8_t stated) {
  for (std::uint8_t version = 0; version <= 3; ++version) {
    const Superblock other{file, version};
    if (version != stated && other.is_readable() && other.stated_size() <= file.size() &&
        file.size() - other.stated_size() <= most_appended)
      return wrong_version(stated, version);
  }
  return {};
}

}  // namespace

Start check_superblock(const Surveyed& surveyed, Signs& signs) {
  constexpr std::uint64_t shortest = 48;
  constexpr std::uint64_t for_writing = 1;
  constexpr std::uint64_t for_many_readers = 4;
  constexpr std::string_view remedy = "h5clear --status --increment {}";
  const std::uint64_t size = surveyed.file.size();
  const Superblock superblock{surveyed.file};
  if (superblock.bytes.size() < shortest) {
    signs.push_back(
        {Sign::Weight::damage, "cut short",
         "cut short: it has " + to_string(size) + " bytes, and ends within its superblock"});
    return Start::unusable;
  }
  if (!superblock.is_readable() || superblock.stated_size() != size) {
    if (const std::optional<Sign> sign = try_other_versions(surveyed.file, superblock.version)) {
      signs.push_back(*sign);
      return Start::unusable;
    }
  }
  if (!superblock.is_readable()) return Start::sound;  // The rules say what is wrong.

  const std::uint64_t stated = superblock.stated_size();
  const std::uint64_t past = size - std::min(size, stated);
  // Before 1.8, the library gave every file the flags 3.
  const bool is_flagged = superblock.version < 2
                              ? superblock.flags() == for_writing
                              : (superblock.flags() & (for_writing | for_many_readers)) != 0;
  // Some sound files with an old superblock have the flag too.
  const bool is_open =
      is_flagged && (superblock.version >= 2 || past > most_appended || stated > size);
  if (is_open) {
    signs.push_back(left_open(past == 0 ? "its write flag is set"
                                        : "its write flag is set, and " + to_string(past) +
                                              " bytes lie past its stated end",
                              remedy));
  } else if (is_flagged) {
    signs.push_back({Sign::Weight::doubt, "write flag",
                     "its write flag is set: its writer did not close it, and may have had more "
                     "to write"});
  } else if (past > most_appended && holds_data_after(surveyed, stated)) {
    signs.push_back(bytes_past_the_end(past));
  }
  if (stated > size) signs.push_back(cut_short(size, stated));
  return is_open || stated > size ? Start::mendable : Start::sound;
}

std::uint64_t mend_superblock(std::span<std::uint8_t> file) {
  Superblock superblock{file};
  superblock.mend(file.size());
  std::copy(superblock.bytes.begin(), superblock.bytes.end(), &file[superblock.start]);
  return superblock.start + superblock.bytes.size();
}

}  // namespace scifuzz::hdf5
