// Writes the seeds of the hdf4 target, with one feature each.
#include <array>
#include <cstdio>
#include <cstdlib>
#include <filesystem>

#include "generate/hdf4/builder.h"

namespace scifuzz::seeds {

int32 ok(int32 status) {
  if (status != FAIL) return status;
  HEprint(stderr, 0);
  std::abort();
}

std::string start_file(const std::string& name) {
  std::string path = name + ".hdf";
  const hdf4::Id<Hclose> file{ok(Hopen(path.c_str(), DFACC_CREATE, 8))};
  return path;
}

void* values() {
  static std::array<uint8, 1024> bytes;
  for (std::size_t at = 0; at < bytes.size(); ++at) bytes[at] = static_cast<uint8>(at % 64);
  return bytes.data();
}

}  // namespace scifuzz::seeds

int main(int argc, char** argv) {
  namespace fs = std::filesystem;
  if (argc != 2) {
    std::fprintf(stderr, "usage: %s SEEDS_FOLDER\n", argv[0]);
    return 2;
  }
  fs::create_directories(fs::path(argv[1]) / "hdf4");
  fs::current_path(fs::path(argv[1]) / "hdf4");
  scifuzz::seeds::write_datasets();
  scifuzz::seeds::write_sets();
  scifuzz::seeds::write_images();
  fs::remove("outside");
}
