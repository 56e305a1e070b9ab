// Writes the seeds of the netcdf3, netcdf4 and nczarr targets: small valid files, one feature each.
#include <cstdio>
#include <exception>

#include "builder.h"

int main(int argc, char** argv) try {
  if (argc != 5) {
    std::fprintf(stderr, "usage: %s NETCDF3_FOLDER NETCDF4_FOLDER LIMITS_FOLDER NCZARR_FOLDER\n",
                 argv[0]);
    return 2;
  }
  using namespace scifuzz::seeds;
  write_classic_model_seeds(argv[1], "cdf1", 0);
  write_classic_model_seeds(argv[1], "cdf2", NC_64BIT_OFFSET);
  write_classic_model_seeds(argv[1], "cdf5", NC_64BIT_DATA);
  write_classic_model_seeds(argv[2], "classic", NC_NETCDF4 | NC_CLASSIC_MODEL);
  write_enhanced_model_seeds(argv[2]);
  write_stores(argv[4]);
  const std::filesystem::path limits = argv[3];
  write_limit_files(limits / "netcdf3", limits / "netcdf4");
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
