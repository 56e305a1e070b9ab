// Superblocks and what hangs from them.
#include "builder.h"

namespace scifuzz::seeds {
namespace {

void one_dataset(hid_t file) { counting_dataset(file, "d", H5T_STD_I16LE, space({4})); }

void alike_datasets(hid_t file) {
  for (const char* name : {"a", "b", "c"}) {
    const Handle creation = chunked({2});
    H5Pset_shuffle(*creation);
    number_attributes(*counting_dataset(file, name, H5T_STD_I32BE, space({2}), creation), 2);
  }
}

Step share_messages(unsigned longest_list) {
  return [longest_list](hid_t creation) {
    H5Pset_shared_mesg_nindexes(creation, 1);
    H5Pset_shared_mesg_index(creation, 0, H5O_SHMESG_ALL_FLAG, 1);
    H5Pset_shared_mesg_phase_change(creation, longest_list, 0);
  };
}

void leave_a_hole(hid_t file) {
  counting_dataset(file, "gone", H5T_STD_I32LE, space({16}));
  one_dataset(file);
  H5Ldelete(file, "gone", H5P_DEFAULT);
}

}  // namespace

void write_file_seeds() {
  const Step small_btrees = [](hid_t creation) { H5Pset_istore_k(creation, 2); };
  seed("superblock_0", {}, one_dataset);
  seed("superblock_1", {.creation = small_btrees}, one_dataset);
  seed("superblock_2", {Format::v18}, one_dataset);
  seed("superblock_3", {Format::latest}, one_dataset);
  seed("superblock_extension", {Format::v18, small_btrees}, one_dataset);

  const Step user_block = [](hid_t creation) { H5Pset_userblock(creation, 512); };
  seed("user_block_old", {Format::earliest, user_block}, one_dataset);
  seed("user_block_new", {Format::latest, user_block}, one_dataset);
  const Step short_addresses = [](hid_t creation) { H5Pset_sizes(creation, 4, 4); };
  seed("short_addresses_old", {Format::earliest, short_addresses}, one_dataset);
  seed("short_addresses_new", {Format::latest, short_addresses}, one_dataset);

  seed("shared_messages_list", {Format::latest, share_messages(10)}, alike_datasets);
  seed("shared_messages_btree", {Format::latest, share_messages(0)}, alike_datasets);

  const Step persistent = [](hid_t creation) {
    H5Pset_file_space_strategy(creation, H5F_FSPACE_STRATEGY_FSM_AGGR, true, 1);
  };
  seed("free_space_persistent", {Format::latest, persistent}, leave_a_hole);
  const Step paged = [](hid_t creation) {
    H5Pset_file_space_strategy(creation, H5F_FSPACE_STRATEGY_PAGE, true, 1);
    H5Pset_file_space_page_size(creation, 512);
  };
  seed("free_space_paged", {Format::latest, paged}, leave_a_hole);

  const Step cache_image = [](hid_t access) {
    H5AC_cache_image_config_t config{H5AC__CURR_CACHE_IMAGE_CONFIG_VERSION, true, false,
                                     H5AC__CACHE_IMAGE__ENTRY_AGEOUT__NONE};
    H5Pset_mdc_image_config(access, &config);
  };
  seed("cache_image", {.format = Format::latest, .access = cache_image}, one_dataset);

  seed_in_both_formats("comment", [](hid_t file) { H5Oset_comment(*group(file, "g"), "remark"); });
  seed_in_both_formats("timestamps", [](hid_t file) {
    empty_dataset(file, "d", H5T_STD_I8LE, space({1}), Handle{H5Pcreate(H5P_DATASET_CREATE)});
  });
}

}  // namespace scifuzz::seeds
