// Writes conformance/.
#include <netcdf.h>

#include <cstdio>

#include "generate/conformance/example.h"
#include "generate/hdf5/builder.h"

int main(int argc, char** argv) try {
  using namespace scifuzz::seeds;
  if (argc != 2) throw std::runtime_error("give the folder to write into");
  const std::filesystem::path root = std::filesystem::absolute(argv[1]);
  write_into(root / "hdf5");
  write_hdf5_types();
  write_hdf5_storage();
  write_hdf5_structure();
  write_into(root / "grb");
  write_grb_examples();
  write_into(root / "matrix_market");
  write_matrix_market_examples();
  write_into(root / "netcdf3");
  write_netcdf_examples(NC_CLOBBER);
  write_into(root / "netcdf4");
  H5Eset_auto2(H5E_DEFAULT, nullptr, nullptr);  // netCDF-C expects some of its calls to fail.
  write_netcdf_examples(NC_NETCDF4);
  write_netcdf4_examples();
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 2;
}
