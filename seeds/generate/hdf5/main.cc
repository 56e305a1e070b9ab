// Writes the seeds of the hdf5 target: small valid files, one feature each.
#include <cstdio>
#include <cstdlib>
#include <filesystem>

#include "builder.h"

int main(int argc, char** argv) {
  if (argc != 3) {
    std::fprintf(stderr, "usage: %s FOLDER LIMITS_FOLDER\n", argv[0]);
    return 2;
  }
  const std::filesystem::path limits = std::filesystem::absolute(argv[2]) / "hdf5";
  std::filesystem::create_directories(argv[1]);
  std::filesystem::current_path(argv[1]);
  const H5E_auto2_t stop = [](hid_t stack, void* /*state*/) -> herr_t {
    H5Eprint2(stack, stderr);
    std::_Exit(1);
  };
  H5Eset_auto2(H5E_DEFAULT, stop, nullptr);

  using namespace scifuzz::seeds;
  write_file_seeds();
  write_group_seeds();
  write_storage_seeds();
  write_type_seeds();
  write_reference_seeds();
  write_legacy_seeds();
  std::filesystem::create_directories(limits);
  std::filesystem::current_path(limits);
  write_limit_files();
}
