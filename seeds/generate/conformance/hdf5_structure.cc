#include "generate/conformance/hdf5_example.h"

namespace scifuzz::seeds {
namespace {

void add_scalars(Hdf5Example&& example, const std::string& group, int count) {
  for (int index = 0; index < count; ++index)
    example.dataset(group + "/item" + std::to_string(index), H5T_STD_I32LE, {},
                    List{std::vector<Json>{index}});
}

void add_attributes(Hdf5Example&& example, int count) {
  example.plain();
  for (int index = 0; index < count; ++index)
    example.attribute("/data", "item" + std::to_string(index), H5T_STD_I32LE, {},
                      List{std::vector<Json>{index}});
}

void track_order(hid_t creation) {
  H5Pset_link_creation_order(creation, H5P_CRT_ORDER_TRACKED | H5P_CRT_ORDER_INDEXED);
  H5Pset_attr_creation_order(creation, H5P_CRT_ORDER_TRACKED | H5P_CRT_ORDER_INDEXED);
}

void write_groups() {
  Hdf5Example{"group_nested", "groups within groups"}
      .group("/a")
      .group("/a/b")
      .group("/a/empty")
      .plain("/a/b/data");
  add_scalars({"group_many", "more links than one node holds"}, "", 20);
  add_scalars({"group_ordered", "h5py's track_order", {.creation = track_order}}, "", 3);
  add_scalars({"latest_group_dense", "links in a fractal heap", {Format::latest}}, "", 20);
  Hdf5Example{"name_utf8", "names beyond ASCII"}.group("/région").plain("/région/温度");
  Hdf5Example{"name_punctuation", "names with a space, a dot and a quote"}.group("/a b").plain(
      "/a b/c.\"d\"");
  Hdf5Example{"attribute_of_groups", "attributes of the root and of a group"}
      .group("/group")
      .attribute("/", "version", H5T_STD_I32LE, {}, "3")
      .attribute("/group", "count", H5T_STD_I32LE, {}, "4");
  add_attributes({"attribute_many", "a header that continues elsewhere"}, 20);
  add_attributes({"latest_attributes_dense", "attributes in a fractal heap", {Format::latest}}, 20);

  add_scalars({"latest_group_deep", "links in a B-tree of two levels", {Format::latest}}, "", 50);
  Hdf5Example{
      "latest_attribute_huge", "an attribute too large for its heap's blocks", {Format::latest}}
      .plain()
      .attribute("/data", "many", H5T_IEEE_F64LE, {8200}, counting(8200));

  Hdf5Example hard{"link_hard", "a dataset with two names"};
  H5Lcreate_hard(hard.plain().file(), "/data", hard.file(), "/again", H5P_DEFAULT, H5P_DEFAULT);
  hard.expected("/again") = hard.expected("/data");
  Hdf5Example soft{"link_soft", "a symbolic link"};
  H5Lcreate_soft("/data", soft.plain().file(), "/again", H5P_DEFAULT, H5P_DEFAULT);
  soft.expected("/again") = soft.expected("/data");
}

void write_files() {
  const Hdf5Example empty{"file_empty", "only the root group"};
  const auto with = [](const std::string& name, const std::string& about, const Step& creation) {
    Hdf5Example{"file_" + name, about, {.creation = creation}}.plain();
  };
  with("user_block", "512 bytes before the superblock, as MATLAB writes",
       [](hid_t list) { H5Pset_userblock(list, 512); });
  with("short_addresses", "addresses and lengths of 4 bytes",
       [](hid_t list) { H5Pset_sizes(list, 4, 4); });
  with("superblock_1", "superblock 1", [](hid_t list) { H5Pset_istore_k(list, 8); });
  Hdf5Example{"file_superblock_2", "superblock 2", {Format::v18}}.plain();
  Hdf5Example{"file_shared_messages",
              "types and shapes in a shared heap",
              {.creation =
                   [](hid_t list) {
                     H5Pset_shared_mesg_nindexes(list, 1);
                     H5Pset_shared_mesg_index(list, 0, H5O_SHMESG_ALL_FLAG, 1);
                   }}}
      .plain("/one")
      .plain("/two");
}

}  // namespace

void write_hdf5_structure() {
  write_groups();
  write_files();
}

}  // namespace scifuzz::seeds
