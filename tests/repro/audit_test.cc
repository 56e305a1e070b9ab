// What `repro audit` says of files.
#include <sys/stat.h>

#include <random>

#include "audit_examples.h"
#include "auditing.h"
#include "builds/catalogue.h"

namespace scifuzz::test {
namespace {

using Audit = Auditing;

TEST_F(Audit, EachArchiveCaseGetsItsAnswer) {
  if (!fs::exists(shared())) GTEST_SKIP() << "no cases";
  const Rows all = rows({shared() / "cases/archive"});
  for (const char* name :
       {"whole.nc", "vds_source.h5", "sparse_records.h5", "vds_source_present.h5",
        "external_link.h5", "never_written.nc", "vlen_partly.nc", "plugins.h5", "zstd.nc",
        "modis_sound.hdf", "short_refs.h5", "scale36.hdf", "deleted_dataset.h5"})
    expect(all, name, "intact");
  for (const auto& [name, cause] :
       Rows{{"truncated4.nc", "10366 of 15550 bytes"},
            {"zeroed_chunk.nc", "the chunk at (2,0) of /rain"},
            {"zeroed_attribute.h5", "the attribute units of /v"},
            {"zeroed_start.nc", "no signature"},
            {"empty.nc", "no signature"},
            {"killed_writer.h5", "h5clear"},
            {"vds_source_gone.h5", "/joined needs moved_away.h5"},
            {"killed_classic.nc", "counts 0 records, and about 24"},
            {"killed_nc4.nc", "left open"},
            {"killed_after_flush.h5", "left open"},
            {"classic_zero_after_dims.nc", "ends in zeros"},
            {"modis_zero_metadata.hdf", "zeros"},
            {"modis_bit_flip.hdf", "cannot be read"},
            {"ext_half.h5", "ext_half.raw, which has 2000 of its 4000 bytes"},
            {"vds_source_too_small.h5", "/stack maps more than its source"},
            {"short_inner_chunk.h5", "inflates to"},
            {"btree_count_lowered.h5", "lost 5 of its 8 chunks"},
            {"two_chunks_one_address.h5", "no two chunks, share a byte"},
            {"attribute_order_index.h5", "= 8, expected 12"},
            {"copied_scales.h5", "DIMENSION_LIST"},
            {"regref_heap_lost.h5", "zeros"},
            {"zip_named_nc.nc", "is a zip archive"},
            {"mm_cut.mtx", "3 of 6 entries"},
            {"repeated_dimids.nc", "/a has 5 elements for netCDF-C and 2 for HDF5"}})
    expect(all, name, "damaged", cause);
  EXPECT_THAT(all.at("modis_bit_flip.hdf").dump(), Not(HasSubstr("element ")));
  expect(all, "fletcher_zeroed.h5", "intact", "not protected");
  for (const char* name : {"split-m.h5", "split-r.h5"})
    expect(all, name, "unverified", "set of files");
  expect(all, "hdf5_2_latest.h5", "unverified", "/packed needs a newer HDF5");
}

TEST_F(Audit, NoValidFileIsDamagedUnlessItsLinksLeadNowhere) {
  Words folders{checkout() / "conformance"};
  for (const char* name : {"hdf5", "hdf5_2", "netcdf3", "netcdf4", "hdf4", "limits"})
    folders.push_back(checkout() / "seeds" / name);
  if (fs::exists(shared()))
    folders.insert(folders.end(), {shared() / "samples", shared() / "cases/valid"});
  std::size_t intact = 0;
  for (const Json& row : audit(folders).json()) {
    if (row["state"] == "intact") ++intact;
    const bool refers = row["file"].get<std::string>().ends_with("reference_to_another_file.h5");
    for (const Json& fault : row.value("faults", Json::array()))
      EXPECT_EQ(fault["kind"], refers ? "dangling reference" : "missing source") << row;
  }
  EXPECT_GT(intact, 450);
}

// The parts of a file in which any change can be seen.
std::vector<Range> protected_parts(const std::string& name, const FormatMap& map) {
  std::vector<Range> parts;
  for (const Checksum& checksum : map.checksums) {
    if (checksum.covered.offset != 0) parts.push_back(checksum.covered);
  }
  const bool is_deflated = name.find("gzip") != name.npos || name.find("zlib") != name.npos ||
                           name.ends_with("_deflate.hdf");
  for (const Structure& structure : map.structures) {
    if (is_deflated && (structure.name == "chunk" || structure.name == "compressed data"))
      parts.push_back(structure);
  }
  return parts;
}

TEST_F(Audit, EachCutAndEachChangeUnderAChecksumIsDamage) {
  std::mt19937 random{1};
  std::size_t written = 0;
  for (const char* folder : {"conformance/hdf5", "conformance/netcdf4", "conformance/netcdf3",
                             "seeds/hdf4", "seeds/hdf5"}) {
    for (const fs::path& path : files_in(checkout() / folder)) {
      if (path.extension() == ".json") continue;
      const std::string name = std::to_string(written) + path.filename().string();
      std::string file = content_of(path);
      const FormatMap map = format_for(nullptr, as_bytes(file)).map(as_bytes(file));
      // After its last value a file may have padding, or room that was never used.
      std::uint64_t used = 0;
      for (const Field& field : map.fields) used = std::max(used, field.end());
      write("archive/cut" + name, file.substr(0, random() % (used - 3)));
      ++written;
      const std::vector<Range> parts = protected_parts(name, map);
      if (parts.empty()) continue;
      const Range& part = parts[random() % parts.size()];
      const std::size_t at = part.offset + random() % part.size;
      file[at] = static_cast<char>(~file[at]);
      write("archive/changed" + std::to_string(at) + '-' + name, file);
      ++written;
    }
  }
  const Ended ended = audit({"archive", "--timeout", "5"});
  EXPECT_EQ(ended.json().size(), written);
  EXPECT_GT(written, 500);
  for (const Json& row : ended.json()) EXPECT_EQ(row["state"], "damaged") << row;
}

TEST_F(Audit, ItGoesOnAfterAFaultAndSaysWhatIsLeft) {
  write("chunk.h5", with_chunk_damaged(example("hdf5/filter_gzip.h5"), 1));
  const std::string classic = example("netcdf3/coordinate.nc");
  write("classic.nc", classic.substr(0, classic.size() - 5));
  const std::string two = example("hdf5/type_reference.h5");
  write("two.h5", two.substr(0, two.size() - 1));
  std::string plain = example("hdf5/layout_chunked.h5");
  const FormatMap map = format_named("hdf5").map(as_bytes(plain));
  const auto size = std::find_if(map.fields.begin(), map.fields.end(), [&](const Field& field) {
    return field.name == "chunk size" && map.get(as_bytes(plain), field) == 24 &&
           field.offset > 1000;
  });
  ++plain.at(size->offset);
  write("size.h5", plain);
  const Rows all = rows({"."});
  expect(all, "chunk.h5", "damaged", "the chunk at (2,0) of /data");
  EXPECT_EQ(all.at("classic.nc")["object"], "/x");
  EXPECT_EQ(all.at("classic.nc")["readable"], Json::array({"/data"}));
  EXPECT_EQ(all.at("two.h5")["readable"], Json::array({"/data"}));
  expect(all, "size.h5", "damaged", "gives a chunk the wrong size");
}

TEST_F(Audit, EveryKindOfIndexLeadsToAllItsChunks) {
  std::size_t files = 0;
  for (const char* folder : {"seeds/hdf5", "conformance/hdf5"}) {
    for (const fs::path& path : files_in(checkout() / folder)) {
      const std::string name = path.filename();
      if (path.extension() != ".h5" || !(name.starts_with("index_") || name.starts_with("latest_")))
        continue;
      std::uint64_t stored = 0;
      for (const Structure& structure :
           format_named("hdf5").map(as_bytes(content_of(path))).structures) {
        if (structure.name == "chunk") stored += structure.size;
      }
      if (stored == 0 || name.find("implicit") != name.npos) continue;
      EXPECT_EQ(rows({path}).at(name)["data_bytes"], stored) << name;
      ++files;
    }
  }
  EXPECT_GT(files, 12);
}

TEST_F(Audit, ContentDecidesAndTheExitStatusIsTheWorstState) {
  write("a/no extension", example("hdf5/file_user_block.h5"));
  write("a/classic.H5", example("netcdf3/shape_matrix.nc"));
  write("a/notes.txt", "text");
  write("a/._mac.nc", {"\0\5\x16\7", 4});
  mkfifo("a/pipe.nc", 0600);
  EXPECT_EQ(audit({"a"}).status, 0);
  write("a/newer", content_of(checkout() / "seeds/hdf5_2/complex.h5"));
  EXPECT_EQ(audit({"a"}).status, 2);
  write("a/page.NC", "<html>Not found\n");
  EXPECT_EQ(audit({"a"}).status, 1);
  const Rows all = rows({"a"});
  EXPECT_EQ(all.at("no extension")["format"], "hdf5");
  EXPECT_EQ(all.at("classic.H5")["format"], "netcdf3");
  for (const char* name : {"notes.txt", "._mac.nc", "pipe.nc"}) expect(all, name, "other");
  expect(all, "page.NC", "damaged", "<html>Not found");
}

TEST_F(Audit, ItSaysHowMuchAChecksumProtects) {
  write("packed", example("hdf5/filter_gzip.h5"));
  write("plain", example("hdf5/layout_chunked.h5"));
  const Rows all = rows({"."});
  EXPECT_EQ(all.at("packed")["checksummed_bytes"], all.at("packed")["data_bytes"]);
  EXPECT_GT(all.at("packed")["data_bytes"], 0);
  EXPECT_EQ(all.at("plain")["checksummed_bytes"], 0);
  EXPECT_EQ(all.at("plain")["data_bytes"], 96);
}

TEST_F(Audit, ALibrarysCrashIsOneRowAndNoDamage) {
  std::string file = example("netcdf3/shape_matrix.nc");
  const FormatMap map = format_named("netcdf3").map(as_bytes(file));
  Buffer longer{file.begin(), file.end()};
  ASSERT_TRUE(
      map.resize(map, longer, *map.field_at(16), 400));  // The format has no limit on a name.
  write("a", file);
  write("b", std::string(as_text(longer)));
  write("c", file);
  const Rows all = rows({"--jobs", "1", "."});
  expect(all, "a", "intact");
  expect(all, "b", "unverified", "netCDF-C crashes");
  expect(all, "c", "intact");
}

TEST_F(Audit, LinksAreFollowedOnlyWithinWhatWasGiven) {
  const std::string linking = content_of(checkout() / "seeds/hdf5/link_external_old.h5");
  write("in/linking.h5", linking);
  write("out/other.h5", with_chunk_damaged(example("hdf5/filter_gzip.h5"), 0));
  expect(rows({"in"}), "linking.h5", "damaged", "other.h5, which is missing");
  fs::create_symlink("../out/other.h5", "in/other.h5");
  fs::create_directory_symlink(".", "in/circle");
  fs::create_symlink("gone", "in/dangling.nc");
  const Rows alone = rows({"in"});
  EXPECT_EQ(alone.size(), 3);
  expect(alone, "linking.h5", "unverified", "outside the folders");
  expect(alone, "other.h5", "unverified", "leads out");
  expect(alone, "dangling.nc", "damaged", "missing");
  expect(rows({"in/linking.h5"}), "linking.h5", "unverified", "outside the folders");
  expect(rows({"in", "out"}), "linking.h5", "damaged", "/outside");
}

TEST_F(Audit, ANameStaysTextAndNothingIsWrittenIntoTheArchive) {
  write("list", "\xef\xbb\xbf=1+1\r\n\r\na \"b\",c\r\n=1+1\r\nmissing\r\n");
  write("=1+1", "");
  write("a \"b\",c", "");
  EXPECT_EQ(audit({"--list", "list", "--jobs", "1", "--csv", "rows.csv"}).json().size(), 3);
  EXPECT_THAT(content_of("rows.csv"), HasSubstr("\r\n\"./=1+1\",other,"));
  EXPECT_THAT(content_of("rows.csv"), HasSubstr("\r\n\"./a \"\"b\"\",c\",other,"));
  for (const char* flag : {"--csv", "--state"}) {
    EXPECT_THAT(audit({".", flag, "new"}).errors, HasSubstr("nothing is written there"));
    EXPECT_THAT(audit({"rows.csv", flag, "rows.csv"}).errors,
                HasSubstr("nothing is written there"));
  }
  EXPECT_FALSE(fs::exists("new"));
  EXPECT_THAT(audit({"=1+1", "--state", "list"}).errors, HasSubstr("not a database"));
  EXPECT_THAT(content_of("list"), HasSubstr("missing"));
}

TEST_F(Audit, AMisnamedFileIsCalledWhatItIs) {
  const Rows kinds{{"a.nxs", "is a zip archive"},  {"b.h5ad", "is a gzip file"},
                   {"c.NWB", "is an HTML page"},   {"d.fast5", "is empty"},
                   {"e.mtx", "starts with zeros"}, {"f.nc", "has the version byte 3"}};
  write("a.nxs", "PK\3\4");
  write("b.h5ad", "\x1f\x8b\x08");
  write("c.NWB", "\r\n<!DOCTYPE HTML>\r\n");
  write("d.fast5", "");
  write("e.mtx", std::string(100, '\0'));
  write("f.nc", example("netcdf3/shape_matrix.nc").replace(3, 1, "\3"));
  const Rows all = rows({"."});
  for (const auto& [name, words] : kinds) expect(all, name, "damaged", words);
}

TEST_F(Audit, AWrongVersionByteIsNoCut) {
  const auto vary = [](const std::string& name, std::size_t at, const std::string& versions) {
    std::string file = example(name);
    const char right = file[at];
    for (const char version : versions) {
      file[at] = version;
      if (version != right)
        write(std::to_string(version) + fs::path(name).filename().string(), file);
    }
  };
  vary("netcdf3/coordinate.nc", 3, "\1\2\5");
  for (const char* name : {"hdf5/type_int16.h5", "hdf5/latest_btree_deep.h5"})
    vary(name, 8, {"\0\1\2\3\4\x40", 6});
  const Rows all = rows({"."});
  EXPECT_EQ(all.size(), 12);
  for (const auto& [name, row] : all) expect(all, name, "damaged", "its version byte is");
}

TEST_F(Audit, MatrixMarketIsJudgedByItsRules) {
  const std::string start = "%%MatrixMarket matrix coordinate real general\r\n3 3 3\r\n1 1 1.5\r\n";
  write("whole", start + "2 2 2.5\r\n3 3 3.5\r\n");
  write("cut", start);
  write("zeroed", start + std::string(18, '\0'));
  write("flipped", start + "2 2 2.%\r\n3 3 3.5\r\n");
  write("dialect", "%%MatrixMarket matrix coordinate double general\n1 1 1\n1 1 1\n");
  const Rows all = rows({"."});
  expect(all, "whole", "intact");
  expect(all, "cut", "damaged", "1 of 3 entries");
  expect(all, "zeroed", "damaged");
  expect(all, "flipped", "damaged", "a value is a number");
  expect(all, "dialect", "unverified", "double");
}

TEST_F(Audit, WhatWasNotLookedAtDoesNotPass) {
  write("archive/notes.txt", "text");
  EXPECT_EQ(audit({"archive"}).status, 2);
  write("archive/sound.h5", example("hdf5/type_int16.h5"));
  EXPECT_EQ(audit({"archive"}).status, 0);
  fs::create_directory_symlink("/no such disk", "archive/2019");
  EXPECT_EQ(audit({"archive"}).status, 2);
}

TEST_F(Audit, APathThroughALinkIsNoRepeat) {
  write("a/x.h5", example("hdf5/type_int16.h5"));
  write("b/x.h5", example("hdf5/type_int16.h5").substr(0, 900));
  fs::create_directories("b/inner");
  fs::create_directory_symlink("../b/inner", "a/link");
  const Ended ended = audit({"a/x.h5", "a/link/../x.h5", "b/../a/x.h5"});
  EXPECT_EQ(ended.status, 1);
  EXPECT_EQ(ended.json().size(), 2);
}

TEST_F(Audit, CheckDoesNotPassWhereItRejectsOneFile) {
  const std::string sound = example("hdf5/type_int16.h5");
  EXPECT_EQ(repro({"check", write("sound.h5", sound)}).status, 0);
  EXPECT_EQ(repro({"check", "sound.h5", write("cut.h5", sound.substr(0, 900))}).status, 2);
}

}  // namespace
}  // namespace scifuzz::test
