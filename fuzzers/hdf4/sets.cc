// Vgroups, which hold other objects, and Vdatas, which are tables.
#include <algorithm>

#include "hdf4/walk.h"

namespace scifuzz::hdf4 {
namespace {

// `next` gives the reference number after another.
void for_each_reference(const std::string& kind, int32 file, int32 (*next)(int32, int32),
                        Reading& reading, const std::function<Visit(int32)>& visit) {
  for (int32 reference = next(file, -1); reference != FAIL; reference = next(file, reference)) {
    if (!reading.object(kind + ' ' + std::to_string(reference), [&] { return visit(reference); }))
      return;
  }
}

// Since HDF4 4.4 the function that gives a name also measures it.
template <typename Get>
bool read_name(int32 group, Get get, const auto& measure) {
  if constexpr (std::is_invocable_v<Get, int32, char*, std::size_t*>) {
    std::size_t size = 0;
    if (!is_fine(get(group, nullptr, &size))) return false;
    std::vector<char> name(++size);
    return is_fine(get(group, name.data(), &size));
  } else {
    uint16 length = 0;
    return is_fine(measure(group, &length)) &&
           is_fine(get(group, std::vector<char>(length + 1U).data()));
  }
}

Visit read_vgroup(int32 file, int32 reference, Reading& reading) {
  const Id<Vdetach> group{Vattach(file, reference, "r")};
  // As templates, these compile where the functions are gone.
  const auto name_length = [](auto id, auto* length) { return Vgetnamelen(id, length); };
  const auto class_length = [](auto id, auto* length) { return Vgetclassnamelen(id, length); };
  if (!is_fine(*group) || !read_name(*group, Vgetname, name_length) ||
      !read_name(*group, Vgetclass, class_length))
    return Visit::failed;
  Vgisinternal(*group);
  Vgetnext(*group, -1);
  reading.attributes(
      Vnattrs(*group),
      [&](int32 index, char* name, int32* type, int32* count) {
        return Vattrinfo(*group, index, name, type, count, nullptr);
      },
      std::bind_front(Vgetattr, *group));
  const int32 members = Vntagrefs(*group);
  return reading.values(members, 2 * sizeof(int32), [&](void* room) {
    auto* tags = static_cast<int32*>(room);
    return Vgettagrefs(*group, tags, tags + members, members);
  });
}

void read_attributes(int32 table, int32 field, Reading& reading) {
  reading.attributes(
      VSfnattrs(table, field),
      [&](int32 index, char* name, int32* type, int32* count) {
        return VSattrinfo(table, field, index, name, type, count, nullptr);
      },
      std::bind_front(VSgetattr, table, field));
}

Visit read_records(int32 table, char* fields, int32 interlace, Reading& reading) {
  const int32 records = VSelts(table);
  if (records == 0) return Visit::read;
  const int32 size = VSsizeof(table, fields);
  if (!is_fine(size) || !is_fine(VSsetfields(table, fields))) return Visit::failed;
  // At most some kibibytes of records, from the start and from the end.
  const int32 count = std::min(records, std::max(4096 / std::max(size, 1), 1));
  return reading.values(count, static_cast<std::uint64_t>(std::max(size, 0)), [&](void* room) {
    const auto read_from = [&](int32 first) {
      return VSseek(table, first) == FAIL
                 ? FAIL
                 : VSread(table, static_cast<uint8*>(room), count, interlace);
    };
    return read_from(0) == FAIL ? FAIL : count == records ? SUCCEED : read_from(records - count);
  });
}

Visit read_vdata(int32 file, int32 reference, Reading& reading) {
  const Id<VSdetach> table{VSattach(file, reference, "r")};
  std::array<char, VSNAMELENMAX + 1> name{};
  std::vector<char> fields(std::size_t{VSFIELDMAX} * (FIELDNAMELENMAX + 1));
  if (!is_fine(*table) || !is_fine(VSgetname(*table, name.data())) ||
      !is_fine(VSgetclass(*table, name.data())))
    return Visit::failed;
  const int32 field_count = VSgetfields(*table, fields.data());
  if (!is_fine(field_count)) return Visit::failed;
  read_attributes(*table, _HDF_VDATA, reading);
  for (int32 field = 0; field < field_count; ++field) {
    VFfieldtype(*table, field);
    VFfieldorder(*table, field);
    read_attributes(*table, field, reading);
  }
  if (field_count == 0) return Visit::read;
  if (VSgetexternalinfo(*table, 0, nullptr, nullptr, nullptr) > 0) return in_another_file();
  VSgetdatainfo(*table, 0, 0, nullptr, nullptr);
  const Visit whole = read_records(*table, fields.data(), FULL_INTERLACE, reading);
  if (whole != Visit::read || field_count == 1) return whole;
  read_records(*table, fields.data(), NO_INTERLACE, reading);
  return read_records(*table, VFfieldname(*table, field_count - 1), FULL_INTERLACE, reading);
}

}  // namespace

void read_vgroups(int32 file, Reading& reading) {
  for_each_reference("Vgroup", file, Vgetid, reading,
                     [&](int32 reference) { return read_vgroup(file, reference, reading); });
}

void read_vdatas(int32 file, Reading& reading) {
  for_each_reference("Vdata", file, VSgetid, reading,
                     [&](int32 reference) { return read_vdata(file, reference, reading); });
}

}  // namespace scifuzz::hdf4
