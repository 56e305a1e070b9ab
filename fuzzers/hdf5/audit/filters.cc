#include "hdf5/audit/filters.h"

#include <glob.h>

#include <array>
#include <map>
#include <span>

#include "runtime/file_guard.h"

namespace scifuzz::hdf5 {
namespace {

constexpr H5Z_filter_t bzip2 = 307;

std::string name_of(H5Z_filter_t id, const std::string& stored) {
  static const std::map<H5Z_filter_t, std::string> registered{
      {H5Z_FILTER_SZIP, "szip"}, {305, "lzo"},     {bzip2, "bzip2"},      {32000, "lzf"},
      {32001, "blosc"},          {32004, "lz4"},   {32008, "bitshuffle"}, {32013, "zfp"},
      {32015, "zstd"},           {32026, "blosc2"}};
  if (registered.contains(id)) return registered.at(id);
  return "number " + std::to_string(id) + (stored.empty() ? "" : " (" + stored + ')');
}

// HDF5 itself looks in HDF5_PLUGIN_PATH, or in the one folder that it was built with.
void add_plugin_folders(const std::string& prefix) {
  for (const char* place : {"/lib/python3*/site-packages/hdf5plugin/plugins", "/lib/hdf5/plugin"}) {
    glob_t found{};
    glob((prefix + place).c_str(), GLOB_ONLYDIR, nullptr, &found);
    for (const char* folder : std::span{found.gl_pathv, found.gl_pathc}) H5PLprepend(folder);
    globfree(&found);
  }
}

bool is_at_hand(H5Z_filter_t id, const std::string& prefix) {
  if (H5Zfilter_avail(id) > 0 || prefix.empty()) return H5Zfilter_avail(id) > 0;
  FileGuard::lift_for([&] {
    [[maybe_unused]] static const bool once = (add_plugin_folders(prefix), true);
    H5PLset_loading_state(H5PL_FILTER_PLUGIN);
    H5Zfilter_avail(id);
    H5PLset_loading_state(0);
  });
  return H5Zfilter_avail(id) > 0;
}

}  // namespace

Filters::Filters(hid_t creation_properties, const std::string& prefix) {
  for (int index = 0; index < H5Pget_nfilters(creation_properties); ++index) {
    std::array<char, 64> name{};
    const H5Z_filter_t id =
        H5Pget_filter2(creation_properties, static_cast<unsigned>(index), nullptr, nullptr, nullptr,
                       name.size() - 1, name.data(), nullptr);
    has_any = true;
    has_checksum =
        has_checksum || id == H5Z_FILTER_FLETCHER32 || id == H5Z_FILTER_DEFLATE || id == bzip2;
    if (!is_at_hand(id, prefix)) missing.push_back(name_of(id, name.data()));
  }
}

}  // namespace scifuzz::hdf5
