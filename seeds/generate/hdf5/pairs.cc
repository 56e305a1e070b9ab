// Two objects that are stored alike, so that one changed address makes them share a structure.
#include "builder.h"

namespace scifuzz::seeds {
namespace {

void pair_seed(const std::string& name, const FileOptions& options,
               const std::function<void(hid_t, const std::string&)>& add) {
  seed("pair_of_" + name, options, [&](hid_t file) {
    add(file, "a");
    add(file, "b");
  });
}

// Enough names that an old group's heap has to move them away from its header.
void add_group(hid_t file, const std::string& name) {
  const Handle added = group(file, name);
  for (char letter = 'a'; letter < 'j'; ++letter)
    H5Lcreate_soft("/", *added, std::string(12, letter).c_str(), H5P_DEFAULT, H5P_DEFAULT);
}

void chunk_index_pair(const std::string& name, const FileOptions& options, const Shape& limits) {
  pair_seed(name, options, [&](hid_t file, const std::string& dataset) {
    counting_dataset(file, dataset, H5T_STD_I8LE, space({3, 3}, limits), chunked({1, 2}));
  });
}

}  // namespace

void write_pair_seeds() {
  pair_seed("symbol_tables", {}, add_group);
  pair_seed("dense_groups", {Format::latest}, add_group);
  chunk_index_pair("btrees1", {.creation = [](hid_t list) { H5Pset_istore_k(list, 2); }}, {});
  chunk_index_pair("fixed_arrays", {Format::latest}, {});
  chunk_index_pair("extensible_arrays", {Format::latest}, {H5S_UNLIMITED, 3});
  chunk_index_pair("btrees2", {Format::latest}, {H5S_UNLIMITED, H5S_UNLIMITED});
}

}  // namespace scifuzz::seeds
