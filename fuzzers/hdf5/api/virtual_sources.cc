#include "hdf5/api/virtual_sources.h"

#include "hdf5/api/file.h"

namespace scifuzz::hdf5 {

namespace fs = std::filesystem;

std::map<SourcePattern, std::vector<std::size_t>> source_patterns(hid_t creation_properties) {
  std::size_t mappings = 0;
  H5Pget_virtual_count(creation_properties, &mappings);
  std::map<SourcePattern, std::vector<std::size_t>> patterns;
  for (std::size_t index = 0; index < mappings; ++index) {
    const auto name = [&](auto get) {
      return text_from([&](char* room, std::size_t size) {
        return get(creation_properties, index, room, size);
      });
    };
    patterns[{name(H5Pget_virtual_filename), name(H5Pget_virtual_dsetname)}].push_back(index);
  }
  return patterns;
}

std::string of_block(const std::string& pattern, std::uint64_t block) {
  std::string name;
  for (std::size_t at = 0; at < pattern.size(); ++at) {
    name += pattern[at] == '%' && pattern[++at] == 'b' ? std::to_string(block)
                                                       : std::string(1, pattern[at]);
  }
  return name;
}

std::array<fs::path, 3> places_of(const fs::path& name, const fs::path& naming_file) {
  const fs::path relative = name.is_absolute() ? name.filename() : name;
  const fs::path beside = naming_file.parent_path() / relative;
  return {name.is_absolute() ? name : beside, beside, relative};
}

}  // namespace scifuzz::hdf5
