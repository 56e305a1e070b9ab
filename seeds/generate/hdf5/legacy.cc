// Messages that HDF5 still reads and no longer writes. Each is made by rewriting one of today's in
// place, which the earliest format allows since it has no checksums in its object headers.
#include <array>
#include <fstream>
#include <stdexcept>

#include "builder.h"

namespace scifuzz::seeds {
namespace {

using namespace std::string_literals;

// Gives `rewritten` the file from `start` on, and writes its result over that place.
void rewrite(const std::string& name, const std::string& start,
             const std::function<std::string(const std::string&)>& rewritten) {
  std::fstream file{name + ".h5", std::ios::in | std::ios::out | std::ios::binary};
  const std::string image{std::istreambuf_iterator{file}, {}};
  const std::size_t place = image.find(start);
  if (place == std::string::npos) throw std::runtime_error(name + " lacks the message to rewrite");
  file.seekp(static_cast<std::streamoff>(place));
  file << rewritten(image.substr(place));
}

void write_layout_seeds() {
  const std::string reserved(5, '\0');
  seed("layout_version_2", {.creation = [](hid_t list) { H5Pset_istore_k(list, 2); }},
       [](hid_t file) { counting_dataset(file, "d", H5T_STD_I16LE, space({5}), chunked({3})); });
  // Version, class and rank; then the address, and the chunk's and the element's size.
  rewrite("layout_version_2", "\3\2\2",
          [&](const std::string& now) { return "\2\2\2" + reserved + now.substr(3, 16); });

  seed("layout_version_1", {},
       [](hid_t file) { counting_dataset(file, "d", H5T_STD_I16LE, space({5})); });
  // The header of a layout message of 24 bytes, and its version and class.
  rewrite("layout_version_1", "\x08\0\x18\0"s, [&](const std::string& now) {
    return now.substr(0, 8) + "\1\2\1" + reserved + now.substr(10, 8) + "\5\0\0\0\2\0\0\0"s;
  });

  seed("layout_version_1_compact", {}, [](hid_t file) {
    const Handle creation = properties(H5P_DATASET_CREATE);
    H5Pset_layout(*creation, H5D_COMPACT);
    counting_dataset(file, "d", H5T_STD_I8LE, space({20}), creation);
  });
  // The longer head leaves room for four of the values, which the dataspace then declares.
  rewrite("layout_version_1_compact", "\x08\0\x18\0"s, [&](const std::string& now) {
    return now.substr(0, 8) + "\1\2\0"s + reserved + "\4\0\0\0\1\0\0\0\4\0\0\0\0\1\2\3"s;
  });
  const std::string four = "\4\0\0\0\0\0\0\0"s;
  rewrite("layout_version_1_compact", "\x14\0\0\0\0\0\0\0\x14"s,
          [&](const std::string&) { return four + four; });
}

void write_time_seed() {
  const std::string time = "20010909014640";
  seed("timestamps_as_text", {}, [&](hid_t file) {
    H5Oset_comment(*empty_dataset(file, "d", H5T_STD_I8LE, space({1})), time.c_str());
  });
  rewrite("timestamps_as_text", "\x0d\0\x10\0"s, [](const std::string&) { return "\x0e"; });
}

void write_member_array_seed() {
  seed("type_compound_member_dimensions", {}, [](hid_t file) {
    const Handle compound{H5Tcreate(H5T_COMPOUND, 4)};
    H5Tinsert(*compound, "last", 3, H5T_STD_I8LE);
    H5Tinsert(*compound, "triple", 0, H5T_STD_I8LE);
    const std::array<std::uint8_t, 4> element{1, 2, 3, 4};
    H5Dwrite(*empty_dataset(file, "d", *compound, space({1})), *compound, H5S_ALL, H5S_ALL,
             H5P_DEFAULT, element.data());
  });
  // After a member's name and offset come its rank, 11 unused bytes, and its extents.
  rewrite("type_compound_member_dimensions", "triple", [](const std::string& now) {
    return now.substr(0, 12) + "\1" + std::string(11, '\0') + "\3";
  });
}

// Both take the place of today's message on free space, in the superblock's extension.
void write_extension_seeds() {
  const auto replace_free_space = [](const std::string& name, char type, const std::string& body) {
    const Step persistent = [](hid_t creation) {
      H5Pset_file_space_strategy(creation, H5F_FSPACE_STRATEGY_FSM_AGGR, true, 1);
    };
    seed(name, {.creation = persistent},
         [](hid_t file) { counting_dataset(file, "d", H5T_STD_I8LE, space({2})); });
    rewrite(name, "\x17\0\x80\0"s,
            [&](const std::string& now) { return type + now.substr(1, 7) + body; });
  };
  // Version 0: all free space persists, from one byte up, and none of the six lists exists.
  replace_free_space("free_space_version_0", '\x17',
                     "\0\1\1\0\0\0\0\0\0\0"s + std::string(48, '\xff'));
  // Its other strategies have no lists.
  for (const char strategy : {'\2', '\3', '\4'}) {
    replace_free_space("free_space_version_0_strategy_" + std::to_string(strategy), '\x17',
                       "\0"s + strategy + "\1\0\0\0\0\0\0\0"s);
  }
  // A driver's name and four bytes of its own, which any other driver passes over.
  replace_free_space("driver_information", '\x14', "\0ownstore\4\0data"s);
}

}  // namespace

void write_legacy_seeds() {
  write_layout_seeds();
  write_time_seed();
  write_member_array_seed();
  write_extension_seeds();
}

}  // namespace scifuzz::seeds
