#include "hdf5/exercise/listings.h"

#include <map>
#include <set>
#include <string>
#include <vector>

#include "hdf5/api/compat.h"
#include "hdf5/api/handle.h"
#include "runtime/wrong_value.h"

namespace scifuzz::hdf5 {
namespace {

constexpr std::size_t most_names = 256;

using Objects = std::set<std::string>;  // by identity

// What an iteration yields.
struct Names : std::vector<std::string> {
  template <typename Info>
  static herr_t add(hid_t /*start*/, const char* name, const Info* /*info*/, void* state) {
    auto& names = *static_cast<Names*>(state);
    names.emplace_back(name);
    return names.size() < most_names ? H5_ITER_CONT : H5_ITER_ERROR;
  }
};

// Goes from group to group with H5Literate.
class Descent {
 public:
  explicit Descent(hid_t file) { is_sound = enter(file, "/"); }

  bool is_sound;
  Objects objects;

 private:
  bool enter(hid_t parent, const std::string& name) {
    const Handle object{H5Oopen(parent, name.c_str(), H5P_DEFAULT)};
    H5O_info_t info;
    if (!object || object_info(*object, info, H5O_INFO_BASIC) < 0) return false;
    // The library visits an object again if it claims too few links.
    if (++links_to_[identity(info)] > info.rc || objects.size() >= most_names) return false;
    if (!objects.insert(identity(info)).second || info.type != H5O_TYPE_GROUP) return true;
    Names names;
    if (H5Literate(*object, H5_INDEX_NAME, H5_ITER_INC, nullptr, Names::add, &names) < 0 ||
        std::set(names.begin(), names.end()).size() != names.size())
      return false;
    return std::all_of(names.begin(), names.end(), [&](const std::string& member) {
      H5L_info_t link;
      return member != "." && member.find('/') == std::string::npos &&
             H5Lget_info(*object, member.c_str(), &link, H5P_DEFAULT) >= 0 &&
             (link.type != H5L_TYPE_HARD || enter(*object, member));
    });
  }

  std::map<std::string, unsigned> links_to_;
};

// Empty where a path does not open.
Objects objects_at(hid_t file, Names paths) {
  Objects objects;
  paths.emplace_back(".");
  for (const std::string& path : paths) {
    H5L_info_t link{};
    if (path != "." && H5Lget_info(file, path.c_str(), &link, H5P_DEFAULT) < 0) return {};
    if (link.type != H5L_TYPE_HARD) continue;
    const Handle object{H5Oopen(file, path.c_str(), H5P_DEFAULT)};
    H5O_info_t info;
    if (!object || object_info(*object, info, H5O_INFO_BASIC) < 0) return {};
    objects.insert(identity(info));
  }
  return objects;
}

}  // namespace

std::size_t compare_listings(hid_t file) {
  const Descent descent{file};
  if (!descent.is_sound) return 0;
  std::size_t compared = 0;
  const auto compare = [&](const std::string& function, herr_t status, const Names& paths) {
    const Objects objects = status < 0 ? Objects{} : objects_at(file, paths);
    if (objects.empty()) return;
    ++compared;
    const std::string signature = "HDF5: " + function + " and H5Literate list other objects";
    if (objects == descent.objects || !is_wanted(signature)) return;
    report_wrong_value(signature, function + " reaches " + std::to_string(objects.size()) +
                                      ", and H5Literate " + std::to_string(descent.objects.size()));
  };
  for (const H5_iter_order_t order : {H5_ITER_NATIVE, H5_ITER_DEC}) {
    Names links;
    compare("H5Lvisit", H5Lvisit(file, H5_INDEX_NAME, order, Names::add, &links), links);
    Names objects;
    compare("H5Ovisit",
            visit_objects(file, H5_INDEX_NAME, order, Names::add, &objects, H5O_INFO_BASIC),
            objects);
  }
  return compared;
}

}  // namespace scifuzz::hdf5
