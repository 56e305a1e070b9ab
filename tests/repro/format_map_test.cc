#include <random>
#include <set>

#include "builds/catalogue.h"
#include "format_map/properties.h"
#include "formats/hdf5/checksums.h"
#include "io/files.h"
#include "io/text.h"
#include "program.h"

namespace scifuzz::test {
namespace {

struct Mapped {
  fs::path path;
  Buffer content;
  Mapper mapper;
  FormatMap map;
};

Mapped map_of(const fs::path& path) {
  Buffer content = repro::read_file(path);
  const Mapper mapper = repro::format_of(repro::targets_for(content).at(0)).map;
  FormatMap map = mapper(content);
  return {path, std::move(content), mapper, std::move(map)};
}

Mapped seed(const std::string& name) { return map_of(checkout() / "seeds" / name); }

std::vector<Mapped> valid_files() {
  std::vector<Mapped> files;
  for (const fs::path& folder :
       {checkout() / "seeds/hdf5", checkout() / "seeds/hdf5_2", checkout() / "seeds/netcdf3",
        checkout() / "seeds/netcdf4", checkout() / "seeds/limits/hdf5",
        checkout() / "seeds/limits/netcdf3", checkout() / "seeds/limits/netcdf4",
        checkout() / "seeds/grb", checkout() / "seeds/grb_blob", checkout() / "seeds/hdf4",
        checkout() / "seeds/lagraph_set", checkout() / "seeds/matrix_market",
        checkout() / "seeds/cfitsio", checkout() / "seeds/nczarr", shared() / "samples/grb",
        shared() / "samples/hdf5", shared() / "samples/netcdf"}) {
    for (const fs::path& path : files_in(folder)) files.push_back(map_of(path));
  }
  return files;
}

const Structure& first(const FormatMap& map, std::string_view name) {
  for (const Structure& structure : map.structures) {
    if (structure.name == name) return structure;
  }
  throw std::out_of_range(std::string(name));
}

TEST(Checksums, MatchTheirAuthorsTestValues) {
  EXPECT_EQ(hdf5::lookup3({}), 0xdeadbeef);
  EXPECT_EQ(hdf5::lookup3(as_bytes("Four score and seven years ago")), 0x17770551);
}

TEST(FormatMap, RecomputesTheChecksumsThatTheLibrariesWrote) {
  std::size_t checksums = 0;
  for (const Mapped& file : valid_files()) {
    for (const Checksum& checksum : file.map.checksums) {
      EXPECT_TRUE(file.map.is_right(file.content, checksum)) << file.path << checksum.field.offset;
      ++checksums;
    }
  }
  EXPECT_GT(checksums, 500);
}

TEST(FormatMap, ReachesEveryStructureThatHasASignature) {
  for (const fs::path& path : files_in(checkout() / "seeds/hdf5")) {
    const Mapped file = map_of(path);
    std::set<std::uint64_t> mapped;
    for (const Field& field : file.map.fields) mapped.insert(field.offset);
    for (const std::string_view signature :
         {"OHDR", "OCHK", "TREE", "SNOD", "HEAP", "GCOL", "BTHD", "BTIN", "BTLF", "FRHP", "FHDB",
          "FHIB", "FSHD", "FSSE", "SMTB", "SMLI", "FAHD", "FADB", "EAHD", "EAIB", "EASB", "EADB"}) {
      for (std::size_t at = 0;
           (at = as_text(file.content).find(signature, at)) != std::string::npos; ++at) {
        EXPECT_TRUE(mapped.contains(at)) << path << signature << " at " << at;
      }
    }
  }
}

TEST(FormatMap, ReadsTheMappingsOfAVirtualDatasetToTheirEnd) {
  std::set<std::string_view> names;
  for (const Mapped& file : valid_files()) {
    for (const Field& field : file.map.fields) {
      EXPECT_NE(field.name, "unused bytes") << file.path;
      names.insert(field.name);
    }
  }
  for (const char* name : {"file name", "mapping with the file name",
                           "mapping with the dataset name", "stride", "coordinate"})
    EXPECT_TRUE(names.contains(name)) << name;
}

TEST(FormatMap, KnowsThatAComplexNumberHasTwoParts) {
  Mapped file = seed("hdf5_2/complex.h5");
  const std::size_t message = as_text(file.content).find("\x5b\x01\0\0\x10\0\0\0", 0, 8);
  file.content.at(message + 4) = 12;
  const FormatMap damaged = file.mapper(file.content, Purpose::explaining);
  ASSERT_NE(damaged.breach_at(message + 4), nullptr);
  EXPECT_EQ(damaged.breach_at(message + 4)->least, 16);
}

TEST(FormatMap, LeavesNothingOfAMatrixOpaque) {
  for (const char* folder : {"seeds/grb", "seeds/grb_blob"}) {
    for (const fs::path& path : files_in(checkout() / folder)) {
      const Mapped file = map_of(path);
      EXPECT_TRUE(file.map.opaque_ranges(file.content.size()).empty()) << path;
      if (file.map.structures.back().name == "names")
        EXPECT_LT(file.map.structures.back().size, 20) << path;
    }
  }
}

// Each value that a field of this name has, without the blanks after it.
Words texts_of(const Mapped& file, std::string_view name) {
  Words texts;
  for (const Field& field : file.map.fields) {
    if (field.name == name)
      texts.emplace_back(repro::trim(as_text(file.content).substr(field.offset, field.size)));
  }
  return texts;
}

TEST(FormatMap, NamesTheTokensOfAMatrixMarketFile) {
  using testing::ElementsAre;
  EXPECT_THAT(texts_of(seed("matrix_market/crlf.mtx"), "value"), ElementsAre("3.5"));
  EXPECT_THAT(texts_of(seed("matrix_market/comments.mtx"), "column"), ElementsAre("2"));
  EXPECT_THAT(texts_of(seed("matrix_market/upper_case.mtx"), "symmetry"), ElementsAre("SYMMETRIC"));
  EXPECT_THAT(texts_of(seed("matrix_market/type_float.mtx"), "type"), ElementsAre("float"));
  EXPECT_THAT(texts_of(seed("matrix_market/array_real_symmetric.mtx"), "value"),
              ElementsAre("1", "-2", "3"));
  for (const fs::path& path : files_in(checkout() / "seeds/matrix_market")) {
    const Mapped file = map_of(path);
    EXPECT_TRUE(file.map.opaque_ranges(file.content.size()).empty()) << path;
  }
}

TEST(FormatMap, FindsEachBlobOfASet) {
  const Mapped file = seed("lagraph_set/several.lagraph");
  EXPECT_THAT(texts_of(file, "type"),
              testing::ElementsAre("\"int8_t\"", "\"uint64_t\"", "\"float\""));
  ASSERT_EQ(file.map.checksums.size(), 3);
  EXPECT_EQ(file.map.checksums.back().covered.end(), file.content.size());
}

TEST(FormatMap, ReadsEachHdf4HeaderToItsEnd) {
  std::set<std::string_view> kinds;
  for (const fs::path& path : files_in(checkout() / "seeds/hdf4")) {
    const Mapped file = map_of(path);
    for (const Field& field : file.map.fields) {
      const std::string_view kind = file.map.structures[field.structure].name;
      if (!kind.ends_with("header") && !kind.ends_with("dimensions") && kind != "Vgroup") continue;
      EXPECT_NE(field.name, "values") << path << kind;
      kinds.insert(kind);
    }
  }
  EXPECT_EQ(kinds.size(), 11);
}

TEST(FormatMap, NamesTheFieldsOfAClassicFile) {
  const Mapped file = seed("netcdf3/cdf5_records.nc");
  std::vector<std::uint64_t> lengths;
  for (const Field& field : file.map.fields) {
    if (field.name == "length") lengths.push_back(file.map.get(file.content, field));
  }
  EXPECT_EQ(lengths, (std::vector<std::uint64_t>{0, 3}));
}

TEST(FormatMap, HoldsItsPropertiesOnDamagedFiles) {
  std::mt19937_64 random{1};
  for (const Mapped& file : valid_files()) {
    ASSERT_EQ(broken_property(file.mapper, file.content), "") << file.path;
    for (int round = 0; round < 20; ++round) {
      Buffer damaged = file.content;
      const Field& field = file.map.fields[random() % file.map.fields.size()];
      file.map.set(damaged, field,
                   round % 2 == 0 ? random() >> (random() % 64) : unlimited - random() % 9);
      ASSERT_EQ(broken_property(file.mapper, damaged), "") << file.path << field.offset;
    }
  }
}

class Edits : public InFolder {
 protected:
  // The objects that the real library reads, none of which may fail.
  int objects_in(const Buffer& content) {
    const Json result =
        repro({"run", "--json", write("edited", std::string(as_text(content)))}).json().at(0);
    EXPECT_EQ(result["verdict"], "ok");
    EXPECT_EQ(result["objects"]["failed"], 0);
    return result["objects"]["read"];
  }
};

TEST_F(Edits, TheLibraryReadsAFileWithAStructureDropped) {
  for (const auto& [name, structure] :
       {std::pair{"hdf5/attribute_compact_old.h5", "attribute message"},
        {"hdf5/group_compact_ordered.h5", "link message"},
        {"hdf5/group_dense.h5", "v2 B-tree record"},
        {"netcdf3/cdf1_attributes.nc", "attribute"}}) {
    const Mapped file = seed(name);
    Buffer edited = file.content;
    file.map.remove(edited, first(file.map, structure));
    file.mapper(edited).repair_checksums(edited);
    EXPECT_EQ(edited.size(), file.content.size());
    EXPECT_EQ(objects_in(edited), objects_in(file.content) - 1) << name;
  }
}

TEST_F(Edits, TheFilesAtTheLimitsAreReadWhole) {
  for (const fs::path& folder : files_in(checkout() / "seeds/limits")) {
    const Ended ended = repro({"run", "--json", "--target", folder.filename(), folder});
    EXPECT_EQ(ended.json().size(), files_in(folder).size());
    for (const Json& result : ended.json()) {
      EXPECT_EQ(result["verdict"], "ok") << result;
      EXPECT_EQ(result["objects"]["failed"], 0) << result;
    }
  }
}

TEST_F(Edits, AClassicFileKeepsItsValuesWhenANameGrows) {
  const Mapped file = seed("netcdf3/cdf1_records.nc");
  const auto view = [&](const Buffer& content) {
    return repro({"view", write("edited", std::string(as_text(content)))}).output;
  };
  const Field& length = *file.map.field_at(first(file.map, "dimension").offset);
  const std::uint64_t old_length = file.map.get(file.content, length);
  Buffer edited = file.content;
  ASSERT_TRUE(file.map.resize(file.map, edited, length, 256));
  const std::string added(256 - old_length,
                          static_cast<char>(file.content[length.end() + old_length - 1]));
  EXPECT_THAT(view(edited), HasSubstr(added));
  EXPECT_EQ(repro::replace_all(view(edited), added, ""), view(file.content));
}

TEST_F(Edits, CuttingTheTailMendsTheEndOfFileAddress) {
  for (const char* name : {"hdf5/user_block_new.h5", "hdf5/user_block_old.h5"}) {
    Mapped file = seed(name);
    const std::size_t size = file.content.size();
    file.content.resize(size + 100);
    file.map.set(file.content, *file.map.end_of_file, size + 100);
    file.map.truncate(file.content, size);
    EXPECT_EQ(file.content, seed(name).content);
  }
}

}  // namespace
}  // namespace scifuzz::test
