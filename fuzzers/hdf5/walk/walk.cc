#include "hdf5/walk/walk.h"

#include <array>
#include <filesystem>
#include <set>
#include <utility>
#include <vector>

#include "hdf5/api/compat.h"
#include "hdf5/api/file.h"
#include "hdf5/api/handle.h"
#include "protocol/status.h"

namespace scifuzz::hdf5 {
namespace {

// The names that an iteration yields. A damaged index can yield them without end.
struct Listing {
  std::uint64_t room;
  std::vector<std::string> names = {};
  bool cut_short = false;

  template <typename Info>
  static herr_t add(hid_t /*owner*/, const char* name, const Info* /*info*/, void* state) {
    auto& listing = *static_cast<Listing*>(state);
    listing.cut_short = listing.names.size() >= listing.room;
    if (!listing.cut_short) listing.names.emplace_back(name);
    return listing.cut_short ? H5_ITER_STOP : H5_ITER_CONT;
  }
};

struct CreationOrder {
  bool links = false;
  bool attributes = false;
};

CreationOrder tracked_creation_order(hid_t object, H5O_type_t type) {
  const Handle properties{type == H5O_TYPE_GROUP     ? H5Gget_create_plist(object)
                          : type == H5O_TYPE_DATASET ? H5Dget_create_plist(object)
                                                     : H5Tget_create_plist(object)};
  unsigned links = 0;
  unsigned attributes = 0;
  if (properties) {
    if (type == H5O_TYPE_GROUP) H5Pget_link_creation_order(*properties, &links);
    H5Pget_attr_creation_order(*properties, &attributes);
  }
  return {(links & H5P_CRT_ORDER_TRACKED) != 0, (attributes & H5P_CRT_ORDER_TRACKED) != 0};
}

// A lookup by position can cost a pass over all entries, so only the two ends are tried.
bool find_links_by_position(hid_t group, H5_index_t index) {
  std::array<char, 64> name;
  H5L_info_t info;
  return H5Lget_name_by_idx(group, ".", index, H5_ITER_INC, 0, name.data(), name.size(),
                            H5P_DEFAULT) >= 0 &&
         H5Lget_info_by_idx(group, ".", index, H5_ITER_DEC, 0, &info, H5P_DEFAULT) >= 0;
}

bool find_attributes_by_position(hid_t object, H5_index_t index) {
  H5A_info_t info;
  return Handle{H5Aopen_by_idx(object, ".", index, H5_ITER_INC, 0, H5P_DEFAULT, H5P_DEFAULT)} &&
         H5Aget_info_by_idx(object, ".", index, H5_ITER_DEC, 0, &info, H5P_DEFAULT) >= 0;
}

bool read_link_value(hid_t group, const std::string& name, const H5L_info_t& info) {
  // The format gives a link's value a 16-bit length.
  if (info.u.val_size > 64 * kibibyte + 1) return false;
  std::vector<char> value(info.u.val_size);
  if (H5Lget_val(group, name.c_str(), value.data(), value.size(), H5P_DEFAULT) < 0) return false;
  if (info.type != H5L_TYPE_EXTERNAL) return true;
  const char* file = nullptr;
  const char* path = nullptr;
  return H5Lunpack_elink_val(value.data(), value.size(), nullptr, &file, &path) >= 0;
}

class Walker {
 public:
  explicit Walker(Visitor& visitor) : visitor_(visitor), budget_(visitor.budget()) {}

  Outcome walk_file(hid_t file) {
    if (visitor_.follows_external_links) file_ = std::filesystem::canonical(file_name(file));
    outcome_.count(noted(visitor_.file(file)));
    note_object("/");
    if (const Handle root{H5Oopen(file, "/", H5P_DEFAULT)}) {
      walk_object({*root, "/"}, 0);
    } else {
      count(Visit::failed, "/");
    }
    for (std::string path; const Handle start = visitor_.next_start(path);) {
      note_object(path);
      walk_object({*start, path}, 0);
    }
    return outcome_;
  }

 private:
  // For what the visitor does not get to see.
  void count(Visit visit, const std::string& path) {
    outcome_.count(noted(visit));
    if (visit == Visit::failed) visitor_.unreadable(path);
  }

  void walk_object(const Object& object, unsigned depth) {
    H5O_info_t info;
    if (object_info(object.id, info, H5O_INFO_BASIC) < 0) return count(Visit::failed, object.path);
    if (!seen_.emplace(file_, identity(info)).second) return;
    switch (info.type) {
      case H5O_TYPE_GROUP: outcome_.count(noted(visitor_.group(object))); break;
      case H5O_TYPE_DATASET: outcome_.count(noted(visitor_.dataset(object))); break;
      case H5O_TYPE_NAMED_DATATYPE: outcome_.count(noted(visitor_.named_type(object))); break;
      default: return count(Visit::failed, object.path);
    }
    const CreationOrder tracked =
        visitor_.tries_each_index ? tracked_creation_order(object.id, info.type) : CreationOrder{};
    walk_attributes(object, tracked.attributes);
    if (info.type == H5O_TYPE_GROUP) walk_links(object, tracked.links, depth);
    if (visitor_.visits_every_path) seen_.erase({file_, identity(info)});
  }

  // Lists by name, and by creation order if `tracked`. Returns the names in their own order.
  template <typename Iterate, typename FindByPosition>
  std::vector<std::string> list(const Object& owner, bool tracked, Iterate iterate,
                                FindByPosition find) {
    Listing listing{budget_.objects};
    for (const H5_index_t index : {H5_INDEX_CRT_ORDER, H5_INDEX_NAME}) {
      if (index == H5_INDEX_CRT_ORDER && !tracked) continue;
      listing.names.clear();
      const bool listed = iterate(index, listing) >= 0;
      if (!listed ||
          (visitor_.tries_each_index && !listing.names.empty() && !find(owner.id, index))) {
        count(Visit::failed, owner.path);
      }
    }
    if (listing.cut_short) outcome_.count(too_many_objects(budget_));
    return std::move(listing.names);
  }

  void walk_attributes(const Object& owner, bool tracked) {
    const auto iterate = [&](H5_index_t index, Listing& listing) {
      return H5Aiterate2(owner.id, index, H5_ITER_INC, nullptr, Listing::add, &listing);
    };
    for (const std::string& name : list(owner, tracked, iterate, find_attributes_by_position)) {
      note_object(owner.path, name);
      if (!budget_.take_object()) {
        outcome_.count(too_many_objects(budget_));
      } else if (const Handle attribute{H5Aopen(owner.id, name.c_str(), H5P_DEFAULT)}) {
        outcome_.count(noted(visitor_.attribute(owner, *attribute, name)));
      } else {
        count(Visit::failed, owner.path + '@' + name);
      }
    }
    note_object(owner.path);
  }

  void walk_links(const Object& group, bool tracked, unsigned depth) {
    const auto iterate = [&](H5_index_t index, Listing& listing) {
      return H5Literate(group.id, index, H5_ITER_INC, nullptr, Listing::add, &listing);
    };
    for (const std::string& name : list(group, tracked, iterate, find_links_by_position)) {
      const std::string path = (group.path == "/" ? "" : group.path) + "/" + name;
      count(depth >= budget_.depth  ? too_deep(budget_)
            : budget_.take_object() ? follow_link(group, name, path, depth + 1)
                                    : too_many_objects(budget_),
            path);
    }
    note_object(group.path);
  }

  Visit follow_link(const Object& group, const std::string& name, const std::string& path,
                    unsigned depth) {
    note_object(path);
    H5L_info_t info;
    if (H5Lget_info(group.id, name.c_str(), &info, H5P_DEFAULT) < 0) return Visit::failed;
    const bool is_sound = info.type == H5L_TYPE_HARD || read_link_value(group.id, name, info);
    if (!is_sound && !visitor_.follows_damaged_links) return Visit::failed;
    const Handle object{H5Oopen(group.id, name.c_str(), H5P_DEFAULT)};
    if (!is_sound) return Visit::failed;
    if (info.type == H5L_TYPE_EXTERNAL) return follow_external_link(object, path, depth);
    // Whatever a soft link leads to in this file has a hard link too, and it may dangle.
    if (info.type != H5L_TYPE_HARD && !visitor_.visits_every_path) return Visit::read;
    if (!object) return Visit::failed;
    walk_object({*object, path}, depth);
    return Visit::read;
  }

  Visit follow_external_link(const Handle& object, const std::string& path, unsigned depth) {
    if (!visitor_.follows_external_links) return skipped_because("links to other files");
    if (!object) return visitor_.unreachable(path);
    visitor_.followed(path);
    // Each time a file is opened, its objects are new to the library.
    std::error_code unnamed;
    std::string outer =
        std::exchange(file_, std::filesystem::canonical(file_name(*object), unnamed));
    walk_object({*object, path}, depth);
    file_ = std::move(outer);
    return Visit::read;
  }

  Visitor& visitor_;
  Budget& budget_;
  std::string file_;  // that is being walked, where links may lead to others
  std::set<std::pair<std::string, std::string>> seen_;
  Outcome outcome_;
};

}  // namespace

Outcome walk(hid_t file, Visitor& visitor) { return Walker{visitor}.walk_file(file); }

}  // namespace scifuzz::hdf5
