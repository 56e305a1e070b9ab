// Groups, links and attributes, in each kind of storage.
#include "builder.h"

namespace scifuzz::seeds {
namespace {

constexpr unsigned indexed = H5P_CRT_ORDER_TRACKED | H5P_CRT_ORDER_INDEXED;

void add_links(hid_t parent, int count, std::size_t name_length = 1) {
  for (int number = count; number > 0; --number) {
    const std::string name = std::string(name_length, 'n') + std::to_string(number);
    H5Lcreate_hard(parent, ".", parent, name.c_str(), H5P_DEFAULT, H5P_DEFAULT);
  }
}

Handle dense_group(hid_t file, unsigned creation_order, bool compressed = false) {
  const Handle creation = properties(H5P_GROUP_CREATE);
  H5Pset_link_phase_change(*creation, 0, 0);
  H5Pset_attr_phase_change(*creation, 0, 0);
  H5Pset_link_creation_order(*creation, creation_order);
  H5Pset_attr_creation_order(*creation, creation_order);
  if (compressed) H5Pset_deflate(*creation, 6);
  return group(file, "g", creation);
}

void write_link_storage_seeds() {
  seed_in_both_formats("group_nested", [](hid_t file) { group(*group(file, "outer"), "inner"); });
  seed("group_symbol_table_deep", {}, [](hid_t file) { add_links(file, 14); });
  seed("group_compact_ordered",
       {Format::latest, [](hid_t creation) { H5Pset_link_creation_order(creation, indexed); }},
       [](hid_t file) { add_links(file, 3); });
  seed("group_dense", {Format::latest}, [](hid_t file) { add_links(*dense_group(file, 0), 3); });
  seed("group_dense_ordered", {Format::latest},
       [](hid_t file) { add_links(*dense_group(file, indexed), 3); });
  seed("group_dense_compressed", {Format::latest},
       [](hid_t file) { add_links(*dense_group(file, 0, true), 3); });
  // Enough for an internal B-tree node and an indirect heap block.
  seed("group_dense_deep", {Format::latest},
       [](hid_t file) { add_links(*dense_group(file, 0), 48); });
  seed("group_dense_compressed_deep", {Format::latest},
       [](hid_t file) { add_links(*dense_group(file, 0, true), 6, 120); });
  seed("group_dense_huge_name", {Format::latest},
       [](hid_t file) { add_links(*dense_group(file, 0, true), 1, 4200); });
}

void write_link_kind_seeds() {
  seed_in_both_formats("link_soft", [](hid_t file) {
    group(file, "g");
    H5Lcreate_soft("/g", file, "soft", H5P_DEFAULT, H5P_DEFAULT);
    H5Lcreate_soft("/nowhere", file, "dangling", H5P_DEFAULT, H5P_DEFAULT);
  });
  seed_in_both_formats("link_cycle", [](hid_t file) {
    H5Lcreate_hard(file, "/", *group(file, "g"), "up", H5P_DEFAULT, H5P_DEFAULT);
    H5Lcreate_soft("/self", file, "self", H5P_DEFAULT, H5P_DEFAULT);
  });
  seed_in_both_formats("link_external", [](hid_t file) {
    H5Lcreate_external("other.h5", "/d", file, "outside", H5P_DEFAULT, H5P_DEFAULT);
  });
  seed("link_user_defined", {Format::latest}, [](hid_t file) {
    H5L_class_t kind{};
    kind.version = H5L_LINK_CLASS_T_VERS;
    kind.id = static_cast<H5L_type_t>(H5L_TYPE_UD_MIN + 9);
    kind.trav_func = [](const char*, hid_t, const void*, std::size_t, hid_t, hid_t) -> hid_t {
      return H5I_INVALID_HID;
    };
    H5Lregister(&kind);
    H5Lcreate_ud(file, "custom", kind.id, "data", 4, H5P_DEFAULT, H5P_DEFAULT);
  });
  seed("link_utf8", {Format::latest}, [](hid_t file) {
    const Handle creation{H5Pcreate(H5P_LINK_CREATE)};
    H5Pset_char_encoding(*creation, H5T_CSET_UTF8);
    H5Lcreate_hard(file, "/", file, "größe", *creation, H5P_DEFAULT);
  });
}

void write_attribute_seeds() {
  seed_in_both_formats("attribute_compact", [](hid_t file) { number_attributes(file, 2); });
  seed_in_both_formats("attribute_continuation", [](hid_t file) {
    const Handle first = group(file, "first");
    group(file, "second");
    number_attributes(*first, 6);
  });
  seed_in_both_formats("attribute_null", [](hid_t file) {
    attribute(file, "a", H5T_STD_I8LE, Handle{H5Screate(H5S_NULL)}, nullptr);
  });
  seed("attribute_compact_ordered",
       {Format::latest, [](hid_t creation) { H5Pset_attr_creation_order(creation, indexed); }},
       [](hid_t file) { number_attributes(file, 3); });
  seed("attribute_dense", {Format::latest},
       [](hid_t file) { number_attributes(*dense_group(file, 0), 3); });
  seed("attribute_dense_ordered", {Format::latest},
       [](hid_t file) { number_attributes(*dense_group(file, indexed), 3); });
  seed("attribute_dense_deep", {Format::latest},
       [](hid_t file) { number_attributes(*dense_group(file, 0), 32); });
  // It fits none of the heap's first blocks, which go on its list of free space.
  seed("attribute_dense_skipped_blocks", {Format::latest}, [](hid_t file) {
    const std::vector<char> values(1100, 7);
    attribute(*dense_group(file, 0), "a", H5T_STD_I8LE, space({values.size()}), values.data());
  });
  const Step huge_attribute = [](hid_t file) {
    const std::vector<char> values(4200, 7);
    attribute(*dense_group(file, 0), "a", H5T_STD_I8LE, space({values.size()}), values.data());
  };
  seed("attribute_dense_huge", {Format::latest}, huge_attribute);
  // Its address and length then fit into the heap's id.
  seed("attribute_dense_huge_direct",
       {Format::latest, [](hid_t list) { H5Pset_sizes(list, 2, 4); }}, huge_attribute);
}

}  // namespace

void write_group_seeds() {
  write_link_storage_seeds();
  write_link_kind_seeds();
  write_attribute_seeds();
}

}  // namespace scifuzz::seeds
