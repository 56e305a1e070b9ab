// Writes the seeds of hdf5_filters: a small dataset for each plugin, and for each of its modes.
#include <cstdio>

#include "builder.h"
#include "hdf5/api/plugins.h"
#include "hdf5/codecs/codecs.h"

namespace scifuzz::seeds {
namespace {

using hdf5::Codec;

// Values that repeat, since a plugin leaves alone what it cannot shorten.
void filtered(const std::string& name, Codec::Id filter, const std::vector<unsigned>& parameters) {
  std::vector<int> values(140);
  for (std::size_t index = 0; index < values.size(); ++index)
    values[index] = static_cast<int>(index % 5);
  seed_in_both_formats(name, [&](hid_t file) {
    const Handle creation = chunked({70});
    H5Pset_filter(*creation, filter, H5Z_FLAG_MANDATORY, parameters.size(), parameters.data());
    const Handle dataset = empty_dataset(file, "d", H5T_NATIVE_INT, space({140}), creation);
    H5Dwrite(*dataset, H5T_NATIVE_INT, H5S_ALL, H5S_ALL, H5P_DEFAULT, values.data());
  });
}

void write_filter_seeds() {
  filtered("bitshuffle", Codec::bitshuffle, {32, 0, 0});
  filtered("bitshuffle_lz4", Codec::bitshuffle, {32, 2, 0});
  filtered("bitshuffle_zstd", Codec::bitshuffle, {0, 3, 1});
  // After four that the plugin sets: the level, the kind of shuffle, and the compressor.
  filtered("blosc_blosclz", Codec::blosc, {0, 0, 0, 0, 9, 1, 0});
  filtered("blosc_lz4", Codec::blosc, {0, 0, 0, 0, 5, 2, 1});
  filtered("blosc_zlib", Codec::blosc, {0, 0, 0, 0, 5, 0, 4});
  filtered("blosc_zstd", Codec::blosc, {0, 0, 0, 0, 5, 1, 5});
  filtered("bzip2", Codec::bzip2, {1});
  filtered("lz4", Codec::lz4, {});
  filtered("lz4_blocks", Codec::lz4, {136});
  filtered("lzf", Codec::lzf, {});
  filtered("zstd", Codec::zstd, {3});
}

}  // namespace
}  // namespace scifuzz::seeds

int main(int argc, char** argv) {
  if (argc != 2) {
    std::fprintf(stderr, "usage: %s FOLDER\n", argv[0]);
    return 2;
  }
  scifuzz::seeds::write_into(argv[1]);
  scifuzz::hdf5::register_plugins();
  scifuzz::seeds::write_filter_seeds();
}
