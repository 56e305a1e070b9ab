#include "hdf5/audit/references.h"

#include "hdf5/api/compat.h"
#include "hdf5/walk/references.h"

namespace scifuzz::hdf5 {
namespace {

using Kind = MemoryType::Kind;

bool is_null(const MemoryType& type, const std::uint8_t* reference) {
  const std::string_view bytes = as_text({reference, type.size});
  return bytes.find_first_not_of('\0') == bytes.npos ||
         bytes.find_first_not_of('\xff') == bytes.npos;
}

bool is_a_region(const Handle& region) { return region && H5Sselect_valid(*region) > 0; }

// False where the object, or the part of it that is meant, is not there.
Handle open_target(hid_t holder, Kind kind, const std::uint8_t* element) {
  if (kind == Kind::object_reference)
    return Handle{H5Rdereference2(holder, H5P_DEFAULT, H5R_OBJECT, element)};
  if (kind == Kind::region_reference) {
    return Handle{is_a_region(Handle{H5Rget_region(holder, H5R_DATASET_REGION, element)})
                      ? H5Rdereference2(holder, H5P_DEFAULT, H5R_DATASET_REGION, element)
                      : H5I_INVALID_HID};
  }
#if H5_VERSION_GE(1, 12, 0)
  // The library caches an open file in the reference, so it needs the original and not a copy.
  auto* reference = reinterpret_cast<H5R_ref_t*>(const_cast<std::uint8_t*>(element));
  const H5R_type_t meant = H5Rget_type(reference);
  if ((meant != H5R_ATTR || Handle{H5Ropen_attr(reference, H5P_DEFAULT, H5P_DEFAULT)}) &&
      (meant != H5R_DATASET_REGION2 ||
       is_a_region(Handle{H5Ropen_region(reference, H5P_DEFAULT, H5P_DEFAULT)})))
    return Handle{H5Ropen_object(reference, H5P_DEFAULT, H5P_DEFAULT)};
#endif
  return {};
}

}  // namespace

std::uint64_t References::count_dangling(hid_t holder, const MemoryType& type, const Values& values,
                                         Use use) {
  if (!type.holds_references()) return 0;
  const Survey& file = opening_.survey_of(holder);
  std::uint64_t dangling = 0;
  const auto follow = [&](const MemoryType& own, const std::uint8_t* reference) {
    const bool is_linked =
        own.kind == Kind::object_reference && file.objects.contains(load<hobj_ref_t>(reference));
    if (use == Use::any && (is_linked || is_null(own, reference))) return true;
    const Handle target = open_target(holder, own.kind, reference);
    if (target) note_target(*target);
    if (!target || (use == Use::dimension_scales && H5Aexists(*target, "CLASS") <= 0)) ++dangling;
    return true;
  };
  for (std::uint64_t index = 0; index < values.count(); ++index)
    for_each_reference(type, values.element(index), follow);
  return dangling;
}

void References::note_target(hid_t target) {
  H5O_info_t info;
  if (!opening_.holds(target)) return emit_event(Event::links);
  if (object_info(target, info, H5O_INFO_BASIC) < 0) return;
  const hobj_ref_t address = header_address(target, info);
  if (!opening_.survey_of(target).objects.contains(address) && unlinked_.insert(address).second)
    unread_.push_back(address);
}

Handle References::next_unlinked(std::string& path) {
  Handle object;
  for (; !object && !unread_.empty(); unread_.pop_front()) {
    path = "the object at address " + std::to_string(unread_.front());
    object = Handle{H5Rdereference2(*opening_.file(), H5P_DEFAULT, H5R_OBJECT, &unread_.front())};
  }
  return object;
}

// Unconverted, references with short addresses come back packed, and followed by stray bytes.
std::optional<MemoryType> type_to_follow(hid_t holder, hid_t file_type) {
  std::optional<MemoryType> type = memory_type_for(file_type);
  if (!type || !type->holds_references()) return type;
  std::size_t address_size = sizeof(hobj_ref_t);
  H5Pget_sizes(*Handle{H5Fget_create_plist(*Handle{H5Iget_file_id(holder)})}, &address_size,
               nullptr);
  if (address_size == sizeof(hobj_ref_t)) return type;
  return memory_type_for(file_type, OldReferences::converted);
}

void report_dangling(std::uint64_t count, const std::string& object, const std::string& what,
                     AuditReport& report) {
  if (count == 0) return;
  report.damage(
      "dangling reference", object,
      what + " has " + std::to_string(count) +
          (count == 1 ? " reference that leads nowhere" : " references that lead nowhere"));
}

}  // namespace scifuzz::hdf5
