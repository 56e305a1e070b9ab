// No file that has lost an object or a record is intact for `repro audit`.
#include <netcdf.h>

#include <numeric>

#include "auditing.h"
#include "base/text.h"
#include "hdf5/api/file.h"
#include "hdf5/api/space.h"
#include "hdf5/walk/walk.h"
#include "netcdf/walk/walk.h"

namespace scifuzz::test {
namespace {

using hdf5::Handle;
using Losses = Auditing;
using GoesOn = std::function<bool()>;

constexpr std::size_t steps = 16;
constexpr std::size_t width = 300;

std::vector<int> record(std::size_t number) {
  std::vector<int> values(width);
  std::iota(values.begin(), values.end(), static_cast<int>(number) + 1);
  return values;
}

void write_hdf5(H5F_libver_t oldest, const char* path, const GoesOn& goes_on) {
  const Handle access{H5Pcreate(H5P_FILE_ACCESS)};
  H5Pset_libver_bounds(*access, oldest, H5F_LIBVER_LATEST);
  const Handle file{H5Fcreate(path, H5F_ACC_TRUNC, H5P_DEFAULT, *access)};
  std::array<hsize_t, 2> shape{0, width};
  const std::array<hsize_t, 2> most{H5S_UNLIMITED, width};
  const std::array<hsize_t, 2> row{1, width};
  const Handle creation{H5Pcreate(H5P_DATASET_CREATE)};
  H5Pset_chunk(*creation, 2, row.data());
  const Handle series{H5Dcreate2(*file, "series", H5T_NATIVE_INT,
                                 *Handle{H5Screate_simple(2, shape.data(), most.data())},
                                 H5P_DEFAULT, *creation, H5P_DEFAULT)};
  const Handle memory{H5Screate_simple(2, row.data(), nullptr)};
  for (std::size_t step = 0; step < steps && goes_on(); ++step) {
    ++shape[0];
    H5Dset_extent(*series, shape.data());
    const Handle space{H5Dget_space(*series)};
    H5Sselect_hyperslab(*space, H5S_SELECT_SET, std::array<hsize_t, 2>{step, 0}.data(), nullptr,
                        row.data(), nullptr);
    H5Dwrite(*series, H5T_NATIVE_INT, *memory, *space, H5P_DEFAULT, record(step).data());
    if (step % 3 == 0) {
      const Handle plain{H5Dcreate2(*file, std::to_string(step).c_str(), H5T_NATIVE_INT, *memory,
                                    H5P_DEFAULT, H5P_DEFAULT, H5P_DEFAULT)};
      H5Dwrite(*plain, H5T_NATIVE_INT, H5S_ALL, H5S_ALL, H5P_DEFAULT, record(step).data());
    }
    if (step % 6 == 3) H5Fflush(*file, H5F_SCOPE_GLOBAL);
  }
}

void write_netcdf(int mode, const char* path, const GoesOn& goes_on) {
  int file = 0;
  int variable = 0;
  std::array<int, 2> dimensions{};
  nc_create(path, mode, &file);
  nc_def_dim(file, "time", NC_UNLIMITED, dimensions.data());
  nc_def_dim(file, "x", width, &dimensions[1]);
  nc_def_var(file, "series", NC_INT, 2, dimensions.data(), &variable);
  nc_enddef(file);
  for (std::size_t step = 0; step < steps && goes_on(); ++step) {
    nc_put_vara_int(file, variable, std::array<std::size_t, 2>{step, 0}.data(),
                    std::array<std::size_t, 2>{1, width}.data(), record(step).data());
    if (step % 6 == 3) nc_sync(file);
  }
  nc_close(file);
}

TEST_F(Losses, NoKilledWriterOfHdf5Passes) {
  expect_no_killed_writer_to_pass(std::bind_front(write_hdf5, H5F_LIBVER_EARLIEST));
}

TEST_F(Losses, NoKilledWriterOfNewerHdf5Passes) {
  expect_no_killed_writer_to_pass(std::bind_front(write_hdf5, H5F_LIBVER_LATEST));
}

TEST_F(Losses, NoKilledWriterOfNetcdf4Passes) {
  expect_no_killed_writer_to_pass(std::bind_front(write_netcdf, NC_NETCDF4));
}

TEST_F(Losses, NoKilledWriterOfClassicNetcdfPasses) {
  expect_no_killed_writer_to_pass(std::bind_front(write_netcdf, NC_CLOBBER));
}

TEST_F(Losses, NoKilledWriterOfMatrixMarketPasses) {
  expect_no_killed_writer_to_pass([](const char* path, const GoesOn& goes_on) {
    const std::unique_ptr<FILE, int (*)(FILE*)> file{std::fopen(path, "w"), std::fclose};
    std::fputs("%%MatrixMarket matrix array integer general\n300 16\n", file.get());
    for (std::size_t step = 0; step < steps; ++step) {
      goes_on();  // It has stated its size, and cannot stop early.
      for (const int value : record(step)) std::fprintf(file.get(), "%d\n", value);
    }
  });
}

std::vector<fs::path> examples_of(const std::string& format) {
  std::vector<fs::path> files = files_in(checkout() / "conformance" / format);
  std::erase_if(files, [](const fs::path& path) { return path.extension() == ".json"; });
  return files;
}

std::string outline_of_hdf5(const fs::path& path) {
  struct Outline : hdf5::Visitor {
    Outline() : Visitor(Budget{}) {}
    Visit group(const hdf5::Object& group) override { return add(group.path); }
    Visit dataset(const hdf5::Object& dataset) override {
      return add(
          dataset.path + ' ' +
          joined(hdf5::Space::describe(H5Dget_space(dataset.id)).value_or(hdf5::Space{}).shape) +
          ' ' + std::to_string(H5Dget_storage_size(dataset.id)));
    }
    Visit attribute(const hdf5::Object& /*owner*/, hid_t /*id*/, const std::string& name) override {
      return add('@' + name);
    }
    Visit add(const std::string& line) {
      text += line + '\n';
      return Visit::read;
    }
    std::string text;
  } outline;
  hdf5::walk(*hdf5::open_path(path), outline);
  return outline.text;
}

TEST_F(Losses, NoZeroedObjectOfHdf5Passes) {
  expect_no_zeroed_object_to_pass(examples_of("hdf5"), 150, outline_of_hdf5);
}

TEST_F(Losses, NoZeroedObjectOfNetcdf4Passes) {
  expect_no_zeroed_object_to_pass(examples_of("netcdf4"), 50, outline_of_hdf5);
}

TEST_F(Losses, NoZeroedObjectOfClassicNetcdfPasses) {
  expect_no_zeroed_object_to_pass(examples_of("netcdf3"), 100, [](const fs::path& path) {
    struct Outline : netcdf::Visitor {
      Outline() : Visitor(Budget{}) {}
      Visit variable(const netcdf::Group& group, const netcdf::Variable& variable) override {
        int attributes = 0;
        nc_inq_varnatts(group.id, variable.id, &attributes);
        text +=
            variable.name + ' ' + joined(variable.shape) + ' ' + std::to_string(attributes) + '\n';
        return Visit::read;
      }
      std::string text;
    } outline;
    if (const netcdf::Opened file = netcdf::File::open_path(path)) netcdf::walk(*file, outline);
    return outline.text;
  });
}

}  // namespace
}  // namespace scifuzz::test
