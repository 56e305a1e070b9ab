// Writes the seeds of the hdf5 target: small valid files, one feature each.
#include <cstdio>
#include <filesystem>

#include "builder.h"

int main(int argc, char** argv) {
  if (argc != 3) {
    std::fprintf(stderr, "usage: %s FOLDER LIMITS_FOLDER\n", argv[0]);
    return 2;
  }
  const std::filesystem::path limits = std::filesystem::absolute(argv[2]) / "hdf5";
  using namespace scifuzz::seeds;
  write_into(argv[1]);
  write_file_seeds();
  write_group_seeds();
  write_storage_seeds();
  write_type_seeds();
  write_reference_seeds();
  write_legacy_seeds();
  write_high_level_seeds();
  write_pair_seeds();
  write_into(limits);
  write_limit_files();
}
