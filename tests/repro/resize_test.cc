// A resized or remodelled file is one that the libraries read, with the change in it.
#include <set>

#include "builds/catalogue.h"
#include "formats/registry.h"
#include "io/files.h"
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
    for (const Breach& breach : mapper(file, Purpose::validating).breaches)
      EXPECT_FALSE(breach.rule->is_an_error()) << breach.rule->id;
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

TEST_F(Resized, AnHdf4FileStaysValid) {
  expect_shown({"hdf4/vdata_by_record.hdf", "Vdata header", "name length", 60, "table{56};"},
               {"hdp", "dumpvd"});
  expect_shown({"hdf4/vgroup_attribute.hdf", "Vgroup", "name length", 50, "group{46};"},
               {"hdp", "dumpvg"});
  expect_shown({"hdf4/vgroup_cycle.hdf", "Vgroup", "members", 0, "number of entries = 0"},
               {"hdp", "dumpvg"});
}

TEST_F(Resized, AClassicFileStaysValid) {
  const std::string seed = "netcdf3/cdf1_records.nc";
  for (const Change& change : std::vector<Change>{
           {seed, "header", "records", 9, R"(\(9 currently\))"},
           {seed, "variable", "type", 6, "double "},
           {seed, "dimension", "name length", 200, "e{150}"},
           {"netcdf3/cdf1_numbers.nc", "dimension", "length", 50, " = 50 ;"},
           {"netcdf3/cdf1_numbers.nc", "variable", "rank", 3, R"(\(\w+, \w+, \w+\))"}}) {
    expect_shown(change, {"ncdump"});
    // It holds all the values that its header promises.
    EXPECT_EQ(repro({"check", "resized"}).status, 0) << change.field;
  }
}

class Remodelled : public InFolder {
 protected:
  // What h5dump says of remodelled copies of a seed; nothing for one that it refuses.
  std::vector<std::string> dumps_of(const std::string& format, const std::string& seed, int count) {
    const Buffer original = repro::read_file(checkout() / "seeds" / format / seed);
    const Format& way = format_named(format);
    Random random{1};
    std::vector<std::string> dumps;
    while (std::ssize(dumps) < count) {
      Buffer file = original;
      if (!way.remodel(way.map(original), file, random)) {
        EXPECT_EQ(file, original);
        continue;
      }
      way.map(file).repair_checksums(file);
      repro::write_file("remodelled", file);
      const Ended ended = run({"h5dump", "--header", "remodelled"});
      dumps.push_back(ended.status == 0 ? ended.output : "");
    }
    return dumps;
  }
};

TEST_F(Remodelled, AnHdf5FileIsNearlyAlwaysAnotherValidOne) {
  for (const char* seed : {"attribute_compact_old.h5", "filter_deflate_new.h5"}) {
    const Words dumps = dumps_of("hdf5", seed, 50);
    EXPECT_LE(std::count(dumps.begin(), dumps.end(), ""), 5) << seed;
    EXPECT_GE(std::set(dumps.begin(), dumps.end()).size(), 15) << seed;
  }
}

TEST_F(Remodelled, ANetcdf4FileStaysValidHdf5AndBreaksTheConventions) {
  const Words dumps = dumps_of("netcdf4", "classic_fill_value.nc", 150);
  EXPECT_LE(std::count(dumps.begin(), dumps.end(), ""), 15);
  for (const std::string name : {"_FillValue", "_Netcdf4Dimid", "_Netcdf4Coordinates", "CLASS",
                                 "_NCProperties", "DIMENSION_LIST"}) {
    std::set<std::string> forms;
    for (const std::string& dump : dumps) {
      const std::size_t start = dump.find("ATTRIBUTE \"" + name);
      if (start != std::string::npos)
        forms.insert(dump.substr(start, dump.find('\n', dump.find("DATASPACE", start)) - start));
    }
    EXPECT_GT(forms.size(), 1) << name;
  }
}

TEST(Measure, ALengthThatGoesBeyondItsPartIsLeftAlone) {
  FormatMap map;
  map.measures.push_back({.field = {0, 1}, .part = {1, 3}, .unit = 1});
  EXPECT_EQ(map.resized(Buffer{3, 'a', 'b', 'c'}, {0, 4}, {0, 1}, 2), (Buffer{2, 'a', 'b'}));
  EXPECT_FALSE(map.resized(Buffer{9, 'a', 'b', 'c'}, {0, 4}, {0, 1}, 2));
}

}  // namespace
}  // namespace scifuzz::test
