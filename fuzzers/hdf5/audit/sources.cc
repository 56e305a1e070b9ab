#include "hdf5/audit/sources.h"

#include <fcntl.h>
#include <unistd.h>

#include <array>
#include <climits>

#include "hdf5/api/file.h"
#include "hdf5/api/virtual_sources.h"
#include "protocol/status.h"
#include "runtime/file_guard.h"
#include "runtime/tool.h"

namespace scifuzz::hdf5 {
namespace {

namespace fs = std::filesystem;

enum class Reach { found, forbidden, outside, missing };

Reach locate(hid_t object, const fs::path& name, fs::path& found) {
  std::error_code error;
  Reach best = Reach::missing;
  for (const fs::path& path : places_of(name, fs::canonical(file_name(object), error))) {
    const bool exists = fs::exists(path, error);
    if (!exists && error != std::errc::permission_denied) continue;
    if (exists && !FileGuard::permits(AT_FDCWD, path.c_str(), false)) {
      best = std::min(best, Reach::outside);
    } else if (access(path.c_str(), R_OK) != 0) {
      best = Reach::forbidden;
    } else {
      found = path;
      return Reach::found;
    }
  }
  return best;
}

Handle open_dataset_in(const Handle& file, const std::string& name) {
  return Handle{file ? H5Dopen2(*file, name.c_str(), H5P_DEFAULT) : H5I_INVALID_HID};
}

}  // namespace

std::optional<fs::path> require_file(hid_t object, const std::string& name, const std::string& path,
                                     const Blame& blame) {
  emit_event(Event::links);
  const std::string needs = path + " needs " + name + ", which ";
  fs::path found;
  switch (locate(object, name, found)) {
    case Reach::found: return found;
    case Reach::forbidden:
      blame.report.lack("permission", path, needs + "we have no permission to read");
      break;
    case Reach::outside:
      blame.report.lack("outside", path, needs + "lies outside the folders that were given");
      break;
    case Reach::missing: blame.report.damage("missing source", path, needs + "is missing"); break;
  }
  return {};
}

void blame_link(hid_t file, const std::string& path, const Blame& blame) {
  const std::string reason = last_reason();
  const Handle group{H5Oopen(file, fs::path(path).parent_path().c_str(), H5P_DEFAULT)};
  std::vector<char> value(64 * kibibyte + 2);
  const char* name = nullptr;
  const char* target = nullptr;
  H5L_info_t info;
  if (H5Lget_info(file, path.c_str(), &info, H5P_DEFAULT) < 0 ||
      H5Lget_val(file, path.c_str(), value.data(), value.size() - 1, H5P_DEFAULT) < 0 ||
      H5Lunpack_elink_val(value.data(), info.u.val_size, nullptr, &name, &target) < 0) {
    blame.failure("unreadable object", path, "the link " + path, reason);
  } else if (require_file(*group, name, path, blame)) {
    blame.failure("missing source", path, path + " needs " + target + " in " + name + ", which",
                  reason);
  }
}

void audit_external_files(hid_t dataset, hid_t creation_properties, const std::string& path,
                          const Blame& blame) {
  for (int index = 0; index < H5Pget_external_count(creation_properties); ++index) {
    std::array<char, PATH_MAX> name{};
    off_t start = 0;
    hsize_t size = 0;
    H5Pget_external(creation_properties, static_cast<unsigned>(index), name.size() - 1, name.data(),
                    &start, &size);
    if (const std::optional<fs::path> found = require_file(dataset, name.data(), path, blame))
      blame.report.read_through(*found, static_cast<std::uint64_t>(start), size);
  }
}

void for_each_source(hid_t dataset, hid_t creation_properties, const std::string& path,
                     const Blame& blame,
                     const std::function<void(hid_t, const std::string&)>& visit) {
  for (const auto& [file_pattern, dataset_pattern] : source_patterns(creation_properties)) {
    const bool is_a_series =
        of_block(file_pattern + dataset_pattern, 0) != of_block(file_pattern + dataset_pattern, 1);
    for (std::uint64_t block = 0; block == 0 || is_a_series; ++block) {
      const std::string name = of_block(file_pattern, block);
      std::string place = of_block(dataset_pattern, block);
      // A series ends with its first gap.
      fs::path next;
      if (block > 0 && name != "." && locate(dataset, name, next) == Reach::missing) break;
      const std::optional<fs::path> found =
          name == "." ? fs::path{} : require_file(dataset, name, path, blame);
      if (!found) break;
      const Handle file = name == "." ? Handle{H5Iget_file_id(dataset)} : open_path(*found);
      const Handle source = open_dataset_in(file, place);
      if (name != ".") (place += " in ") += name;
      if (!source && (block == 0 || !file))
        blame.failure("missing source", path,
                      std::string(path).append(" needs ").append(place).append(", which"),
                      last_reason());
      if (!source) break;
      visit(*source, place);
    }
  }
}

}  // namespace scifuzz::hdf5
