#include "hdf5/audit/opening.h"

#include <hdf5_hl.h>

#include <filesystem>

#include "hdf5/api/compat.h"
#include "hdf5/api/file.h"
#include "protocol/status.h"

namespace scifuzz::hdf5 {
namespace {

Handle open_without_chunk_cache(const std::string& path) {
  const Handle access{H5Pcreate(H5P_FILE_ACCESS)};
  H5Pset_cache(*access, 0, 0, 0, 1);  // Each chunk is read once.
#if H5_VERSION_GE(1, 14, 4)
  H5Pset_relax_file_integrity_checks(*access, H5F_RFIC_ALL);  // They refuse some valid types.
#endif
  return Handle{H5Fopen(path.c_str(), H5F_ACC_RDONLY, *access)};
}

}  // namespace

Opening::Opening(const std::string& path, Blame& blame)
    : blame_(blame), image_(path), own_(survey(blame.report.surveyed(image_, path))) {
  for (const Sign& sign : own_.signs) blame.report.add(sign);
  blame.may_be_newer = own_.keeps_the_rules ||
                       std::any_of(own_.signs.begin(), own_.signs.end(),
                                   [](const Sign& sign) { return sign.kind == "newer HDF5"; });
  if (image_.bytes().size() > usual_read) image_.forget_after(0);
  if (own_.start == Start::mendable) {
    const std::span<std::uint8_t> bytes = image_.bytes();
    blame.report.after_each_read = [this, end = mend_superblock(bytes)] {
      image_.forget_after(end);
    };
    file_ = Handle{H5LTopen_file_image(bytes.data(), bytes.size(),
                                       H5LT_FILE_IMAGE_DONT_COPY | H5LT_FILE_IMAGE_DONT_RELEASE)};
  } else if (own_.start == Start::sound) {
    file_ = open_without_chunk_cache(path);
    if (!file_)
      blame.failure("unreadable start", "/", "its superblock or its root group", last_reason());
  }
  if (H5O_info_t root; file_ && object_info(*file_, root, H5O_INFO_BASIC) >= 0)
    number_ = root.fileno;
}

bool Opening::holds(hid_t object) const {
  H5O_info_t info;
  return object_info(object, info, H5O_INFO_BASIC) < 0 || info.fileno == number_;
}

const Survey& Opening::survey_of(hid_t object) const {
  const auto other =
      others_.empty() || holds(object) ? others_.end() : others_.find(file_name(object));
  return other == others_.end() ? own_ : other->second;
}

Opening::Surveyed Opening::meet(hid_t object, const std::string& path) {
  H5O_info_t info;
  if (object_info(object, info, H5O_INFO_BASIC) < 0) return {own_, nullptr};
  const std::uint64_t address = header_address(object, info);
  const Survey* file = &own_;
  std::string name;
  bool is_new = false;
  if (info.fileno != number_) {
    name = file_name(object);
    const auto entry = others_.try_emplace(name);
    is_new = entry.second;
    if (is_new) {
      const MappedFile image{name};
      entry.first->second = survey(blame_.report.surveyed(image, name));
    }
    file = &entry.first->second;
  }
  const auto found = file->objects.find(address);
  const Survey::Object* own = found == file->objects.end() ? nullptr : &found->second;
  if (file == &own_ && own != nullptr && own->has_signs) blame_.report.withhold();
  if (file == &own_ || !(is_new || (own != nullptr && own->has_signs))) return {*file, own};
  for (Sign sign : file->signs) {
    if (sign.subject != address && !(is_new && sign.subject == unlimited)) continue;
    sign.object = path;
    sign.command = {};
    if (!sign.cause.empty()) {
      sign.cause =
          path + " is in " + std::filesystem::path(name).filename().string() + ": " + sign.cause;
    }
    blame_.report.add(sign);
  }
  return {*file, own};
}

}  // namespace scifuzz::hdf5
