// A resized file is one that the libraries read, with the new size in it.
#include "builds/catalogue.h"
#include "io/files.h"
#include "mutate/parents.h"
#include "program.h"

namespace scifuzz::test {
namespace {

struct Change {
  std::string seed;
  std::string structure;
  std::string field;
  std::uint64_t value;
  std::string shown;  // by the stock tool
};

class Resized : public InFolder {
 protected:
  void expect_shown(const Change& change, const Words& tool) {
    SCOPED_TRACE(change.seed + ": " + change.structure + ": " + change.field);
    Buffer file = repro::read_file(checkout() / "seeds" / change.seed);
    const Mapper mapper = repro::format_of(repro::targets_for(file).at(0)).map;
    const FormatMap map = mapper(file);
    const auto field = std::find_if(map.fields.begin(), map.fields.end(), [&](const Field& one) {
      return one.name == change.field && map.structures[one.structure].name == change.structure;
    });
    ASSERT_NE(field, map.fields.end());
    ASSERT_TRUE(map.resize(map, file, *field, change.value));
    mapper(file).repair_checksums(file);
    EXPECT_TRUE(mapper(file).breaches.empty());
    repro::write_file("resized", file);
    Words command = tool;
    command.emplace_back("resized");
    const Ended ended = run(command);
    EXPECT_EQ(ended.status, 0) << ended.errors;
    EXPECT_THAT(ended.output, testing::ContainsRegex(change.shown));
  }
};

TEST_F(Resized, AnHdf5FileStaysValid) {
  for (const std::string age : {"_old.h5", "_new.h5"}) {
    const auto seed = [&](const std::string& name) { return "hdf5/" + name += age; };
    for (const Change& change : std::vector<Change>{
             {seed("layout_contiguous"), "dataspace message", "rank", 5, R"(\( 2, 3, 4, 1, 1 \))"},
             {seed("layout_contiguous"), "dataspace message", "extent", 7,
              R"(\(6,2,0\): 8, 9, 10, 11)"},
             {seed("layout_compact"), "dataspace message", "extent", 9, R"(\( 9)"},
             {seed("layout_compact"), "datatype message", "element size", 8, "I64"},
             {seed("filter_deflate"), "dataspace message", "rank", 4, R"(CHUNKED \( .*, 1 \))"},
             {seed("filter_deflate"), "filter pipeline message", "parameters", 1, "DEFLATE"},
             {seed("attribute_compact"), "attribute message", "name size", 301,
              "\"[a-z0-9]{300}\""},
             {seed("attribute_compact"), "attribute dataspace", "rank", 3, R"(\( .*1, 1 \))"},
             {seed("attribute_compact"), "attribute datatype", "element size", 8, "I64"}}) {
      expect_shown(change, {"h5dump", "--properties"});
    }
  }
  expect_shown({"hdf5/layout_contiguous_new.h5", "link message", "name length", 300, "\"d{300}\""},
               {"h5dump"});
}

TEST_F(Resized, AClassicFileStaysValid) {
  const std::string seed = "netcdf3/cdf1_records.nc";
  for (const Change& change : std::vector<Change>{
           {seed, "header", "records", 9, R"(\(9 currently\))"},
           {seed, "variable", "type", 6, "double "},
           {seed, "dimension", "name length", 200, "n{150}"},
           {"netcdf3/cdf1_numbers.nc", "dimension", "length", 50, " = 50 ;"},
           {"netcdf3/cdf1_numbers.nc", "variable", "rank", 3, R"(\(\w+, \w+, \w+\))"}}) {
    expect_shown(change, {"ncdump"});
    // It holds all the values that its header promises.
    EXPECT_EQ(repro({"check", "resized"}).status, 0) << change.field;
  }
}

TEST(Parents, ASlowOrRefusedFileIsMutatedLessOftenAndStillSometimes) {
  using std::chrono::microseconds;
  const auto share_taken = [](bool opened, microseconds time) {
    Parents parents;
    Random random{1};
    parents.note_run(as_bytes("odd"), opened, time);
    for (const char* name : {"usual", "last"})
      parents.note_run(as_bytes(name), true, microseconds{1000});
    EXPECT_EQ(as_text(parents.choose(as_bytes("usual"), random)), "usual");
    int taken = 0;
    for (int round = 0; round < 1000; ++round) {
      // Those that stand in for it would soon be copies of itself.
      Parents copy = parents;
      taken += as_text(copy.choose(as_bytes("odd"), random)) == "odd" ? 1 : 0;
    }
    return taken;
  };
  EXPECT_EQ(share_taken(true, microseconds{1000}), 1000);
  EXPECT_THAT(share_taken(true, microseconds{20'000}),
              testing::AllOf(testing::Gt(50), testing::Lt(150)));
  EXPECT_THAT(share_taken(false, microseconds{100}),
              testing::AllOf(testing::Gt(100), testing::Lt(200)));
}

}  // namespace
}  // namespace scifuzz::test
