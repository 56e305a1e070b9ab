// The map of a zipped store.
#include <set>

#include "formats/nczarr/archive.h"
#include "formats/nczarr/json.h"
#include "io/files.h"
#include "mutate/mutator.h"
#include "program.h"

namespace scifuzz::test {
namespace {

class Stores : public InFolder {
 protected:
  const Format& format = format_named("nczarr");
  const fs::path path = checkout() / "seeds/nczarr/nczarr_groups.zip";
  const Buffer seed = repro::read_file(path);

  // By another program's reader, which checks the checksums too.
  bool unpacks(Bytes archive) {
    fs::remove_all("unpacked");
    fs::create_directory("unpacked");
    write("store.zip", std::string(as_text(archive)));
    const Ended ended =
        run({"cmake", "-E", "chdir", "unpacked", "cmake", "-E", "tar", "xf", "../store.zip"});
    return ended.status == 0 && ended.errors.empty();
  }
};

TEST_F(Stores, EachMutantIsAValidArchive) {
  const Buffer donor = repro::read_file(checkout() / "seeds/nczarr/zarr_filters.zip");
  std::set<Buffer> mutants;
  for (unsigned number = 0; number < 600; ++number) {
    Buffer file = seed;
    mutate(format, file, donor, 4 * seed.size(), number,
           [&](std::span<std::uint8_t> room, std::size_t size) {
             room[number % size] ^= 0x55;
             return size;
           });
    const std::vector<nczarr::Member> members = nczarr::members_of(file);
    ASSERT_GE(members.size() + 1, nczarr::members_of(seed).size());
    const bool has_odd_names = std::ranges::any_of(members, [](const nczarr::Member& member) {
      return member.name.size() > 255 || member.name.find("..") != std::string::npos;
    });
    const bool adds_one = members.size() > nczarr::members_of(seed).size();
    if (number % 6 == 0 && !has_odd_names && !adds_one) ASSERT_TRUE(unpacks(file)) << number;
    const FormatMap map = format.map(file);
    for (const Checksum& checksum : map.checksums) ASSERT_TRUE(map.is_right(file, checksum));
    mutants.insert(file);
  }
  EXPECT_GT(mutants.size(), 400);
  Buffer broken = seed;
  broken[format.map(seed).fields[0].offset] ^= 1;
  EXPECT_FALSE(unpacks(broken));
}

TEST_F(Stores, TheLibraryReadsOneWithALargerNumberAndOneWithoutAMember) {
  const FormatMap map = format.map(seed);
  Buffer larger = seed;
  const Field& extent =
      *std::ranges::find_if(map.fields, [](const Field& field) { return field.name == "chunks"; });
  ASSERT_TRUE(map.resize(map, larger, extent, 10));
  EXPECT_GT(larger.size(), seed.size());
  Buffer fewer = seed;
  map.remove(fewer, *std::ranges::find(map.structures, "chunk", &Structure::name));
  EXPECT_EQ(nczarr::members_of(fewer).size() + 1, nczarr::members_of(seed).size());
  for (const Buffer& file : {larger, fewer}) {
    const fs::path written = write("no extension", std::string(as_text(file)));
    const Json row = repro({"run", "--json", written}).json().at(0);
    EXPECT_EQ(row["verdict"], "ok") << row;
  }
}

TEST(Json, EachEntryCanBeTakenOutAndTheRestStaysWellFormed) {
  const std::string text = R"({"a": [1, "x\"]", {"b": null}], "c" : {}, "d": [[]], "e": -1.5e3})";
  const std::vector<nczarr::JsonValue> values = nczarr::values_of(text);
  ASSERT_EQ(values.size(), 10);
  for (const nczarr::JsonValue& value : values) {
    EXPECT_TRUE(Json::accept(text.substr(value.offset, value.size))) << value.offset;
    if (value.offset == 0) continue;
    EXPECT_TRUE(Json::accept(std::string(text).erase(value.entry.offset, value.entry.size)))
        << value.offset;
  }
}

TEST_F(Stores, ATemporaryFolderThatNoUrlCanNameIsAnErrorAndNoRefusal) {
  fs::create_directory("a#b");
  Words command = repro_command({"run", path});
  command.insert(command.begin(), {"env", "TMPDIR=" + fs::absolute("a#b").string()});
  const Ended ended = run(command);
  EXPECT_EQ(ended.status, 2);
  EXPECT_THAT(ended.errors, HasSubstr("TMPDIR"));
}

using Built = InFolder;

TEST_F(Built, NoLibraryWithNetworkCodeHasIt) {
  for (const char* archive : {"netcdf/libnetcdf.a", "netcdf/libzip.a", "cfitsio/libcfitsio.a"}) {
    const std::string needs =
        run({"nm", "--undefined-only", bin() / "../libraries" / archive}).output;
    EXPECT_THAT(needs, HasSubstr(" U malloc\n"));
    for (const char* name : {" U socket\n", " U connect\n", " U curl_", " U dlopen\n", " U popen\n",
                             " U system\n", " U shmget\n"})
      EXPECT_THAT(needs, Not(HasSubstr(name))) << archive;
  }
}

}  // namespace
}  // namespace scifuzz::test
