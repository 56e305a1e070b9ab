// The filter plugins of ../library.cmake, for a program that links them.
#pragma once

#include <hdf5.h>

extern "C" {
using PluginEntry = const void*();
PluginEntry bitshuffle_plugin, blosc_plugin, bzip2_plugin, lz4_plugin, lzf_plugin, zstd_plugin;
}

namespace scifuzz::hdf5 {

// HDF5 forgets them when it is shut down.
inline void register_plugins() {
  for (PluginEntry* entry :
       {bitshuffle_plugin, blosc_plugin, bzip2_plugin, lz4_plugin, lzf_plugin, zstd_plugin})
    H5Zregister(entry());
}

}  // namespace scifuzz::hdf5
