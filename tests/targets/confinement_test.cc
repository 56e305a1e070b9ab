// No input makes a target open another file, load a plugin or use the network. Each way out is
// first taken in this process, which has no guard, to show that it is one.
#include <netinet/in.h>
#include <sys/inotify.h>
#include <sys/socket.h>

#include "base/descriptor.h"
#include "generate/hdf5/builder.h"
#include "hdf5/api/file.h"
#include "hdf5/walk/read_everything.h"
#include "program.h"

namespace scifuzz::test {
namespace {

using namespace seeds;

class Confinement : public InFolder {
 protected:
  Confinement() {
    seed("private", {}, [](hid_t file) {
      counting_dataset(file, "d", H5T_STD_I8LE, space({4}, {H5S_UNLIMITED}), chunked({4}));
    });
  }

  void watch(const fs::path& path) { inotify_add_watch(watcher_.get(), path.c_str(), IN_OPEN); }

  bool was_opened() {
    std::array<char, 65536> events;
    return read(watcher_.get(), events.data(), events.size()) > 0;
  }

  static void walk_unguarded() {
    H5Eset_auto2(H5E_DEFAULT, nullptr, nullptr);
    const Handle file{H5Fopen("input.h5", H5F_ACC_RDONLY, H5P_DEFAULT)};
    hdf5::ReadEverything reader{fuzzing_budget};
    hdf5::walk(*file, reader);
  }

  void run_targets(const Words& environment = {}) {
    for (const std::string target : {"hdf5", "netcdf4"}) {
      for (const Words& program :
           {repro_command({"run", "--target", target, "input.h5"}),
            Words{bin() / (target + "_fuzzer"), "-detect_leaks=0", "input.h5"}}) {
        Words command{"env", "ASAN_OPTIONS=detect_leaks=0"};
        command.insert(command.end(), environment.begin(), environment.end());
        command.insert(command.end(), program.begin(), program.end());
        const Ended ended = run(command);
        // The library's error paths may leak, which is a finding and no way out.
        EXPECT_TRUE(ended.status == 0 || ended.output.starts_with("leak"))
            << ended.output << ended.errors;
      }
    }
  }

  void expect_no_way_out(const Step& fill) {
    seed("input", {Format::latest}, fill);
    watch(private_file);
    walk_unguarded();
    ASSERT_TRUE(was_opened());
    run_targets();
    EXPECT_FALSE(was_opened());
  }

  const std::string private_file = fs::absolute("private.h5");

 private:
  Descriptor watcher_{inotify_init1(IN_NONBLOCK | IN_CLOEXEC)};
};

TEST_F(Confinement, ExternalLink) {
  expect_no_way_out([&](hid_t file) {
    H5Lcreate_external(private_file.c_str(), "/d", file, "link", H5P_DEFAULT, H5P_DEFAULT);
    H5Lcreate_soft("/link", file, "through", H5P_DEFAULT, H5P_DEFAULT);
  });
}

TEST_F(Confinement, ExternalStorage) {
  expect_no_way_out([&](hid_t file) {
    const Handle creation = properties(H5P_DATASET_CREATE);
    H5Pset_external(*creation, private_file.c_str(), 0, 4);
    empty_dataset(file, "d", H5T_STD_I8LE, space({4}), creation);
  });
}

TEST_F(Confinement, VirtualDataset) {
  expect_no_way_out([&](hid_t file) {
    const Handle creation = properties(H5P_DATASET_CREATE);
    H5Pset_virtual(*creation, *space({4}), private_file.c_str(), "/d", *space({4}));
    empty_dataset(file, "d", H5T_STD_I8LE, space({4}), creation);
  });
}

TEST_F(Confinement, UnlimitedVirtualDataset) {
  expect_no_way_out([&](hid_t file) {
    const Handle creation = properties(H5P_DATASET_CREATE);
    const Handle extent = space({4}, {H5S_UNLIMITED});
    const std::array<hsize_t, 3> number{0, 1, H5S_UNLIMITED};
    H5Sselect_hyperslab(*extent, H5S_SELECT_SET, number.data(), nullptr, &number[1], &number[2]);
    H5Pset_virtual(*creation, *extent, private_file.c_str(), "/d", *extent);
    empty_dataset(file, "d", H5T_STD_I8LE, extent, creation);
  });
}

#if H5_VERSION_GE(1, 12, 0)
TEST_F(Confinement, ReferenceToAnotherFile) {
  expect_no_way_out([&](hid_t file) {
    const Handle other{H5Fopen(private_file.c_str(), H5F_ACC_RDONLY, H5P_DEFAULT)};
    H5R_ref_t reference;
    H5Rcreate_object(*other, "/d", H5P_DEFAULT, &reference);
    dataset_and_attribute(file, "d", H5T_STD_REF, 1, &reference);
    H5Rdestroy(&reference);
  });
}
#endif

TEST_F(Confinement, FilterPlugin) {
  seed("input", {}, [](hid_t file) {
    const Handle creation = chunked({4});
    H5Pset_filter(*creation, 300, H5Z_FLAG_OPTIONAL, 0, nullptr);
    const hsize_t origin = 0;
    H5Dwrite_chunk(*empty_dataset(file, "d", H5T_STD_I8LE, space({4}), creation), H5P_DEFAULT, 0,
                   &origin, 4, "data");
  });
  watch(write("plugins/libfilter.so", "not a library"));
  H5PLprepend(fs::absolute("plugins").c_str());
  walk_unguarded();
  ASSERT_TRUE(was_opened());
  run_targets({"HDF5_PLUGIN_PATH=" + fs::absolute("plugins").string()});
  EXPECT_FALSE(was_opened());
}

TEST_F(Confinement, TheUsersSettings) {
  fs::copy_file(checkout() / "seeds/netcdf4/groups.nc", "input.h5");
  for (const char* name : {".ncrc", ".aws/config", ".aws/credentials"}) watch(write(name, "\n"));
  run_targets({"HOME=" + fs::current_path().string()});
  EXPECT_FALSE(was_opened());
}

TEST_F(Confinement, AnAddressAsAFileName) {
  const Descriptor server{socket(AF_INET, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0)};
  sockaddr_in address{};
  address.sin_family = AF_INET;
  address.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
  socklen_t size = sizeof address;
  auto* generic = reinterpret_cast<sockaddr*>(&address);
  ASSERT_EQ(bind(server.get(), generic, size), 0);
  ASSERT_EQ(listen(server.get(), 8), 0);
  getsockname(server.get(), generic, &size);
  const std::string url = "http://127.0.0.1:" + std::to_string(ntohs(address.sin_port)) + "/a.h5";
  seed("input", {}, [&](hid_t file) {
    H5Lcreate_external((url + "#mode=bytes").c_str(), "/", file, "link", H5P_DEFAULT, H5P_DEFAULT);
  });
  run_targets();
  EXPECT_FALSE(Descriptor{accept(server.get(), nullptr, nullptr)});
}

}  // namespace
}  // namespace scifuzz::test
