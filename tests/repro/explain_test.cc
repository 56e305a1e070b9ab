// `repro explain` on the real libraries, with published cases.
#include <fmt/format.h>

#include <algorithm>

#include "builds/catalogue.h"
#include "explain/decoding.h"
#include "findings/diagnose.h"
#include "fixes/near_search.h"
#include "fixes/neighbours.h"
#include "formats/hdf5/map.h"
#include "io/files.h"
#include "io/text.h"
#include "program.h"

namespace scifuzz::test {
namespace {

class Explain : public InFolder {
 protected:
  static fs::path input_of(const std::string& name) {
    return checkout() / "repro/cases" / name / "input";
  }

  Json explain(Words arguments) {
    arguments.insert(arguments.begin(), {"explain", "--json"});
    const Ended ended = repro(arguments);
    EXPECT_EQ(ended.status, 0) << ended.errors;
    return ended.json().at(0);
  }
};

TEST_F(Explain, NamesTheFieldItsValueAndAValidOne) {
  const Json explained = explain({input_of("netcdf3-crash-NC3_inq_dim"), "-o", "mended.nc"});
  EXPECT_EQ(explained["signature"], "stack-buffer-overflow in NC3_inq_dim < nc_inq_dim");
  EXPECT_EQ(explained["owner"], "netcdf");
  ASSERT_EQ(explained["cause"].size(), 1);
  const Json& culprit = explained["cause"][0];
  EXPECT_EQ(culprit["rule"], "netcdf3.name.length");
  EXPECT_EQ(culprit["structure"], "dimension");
  EXPECT_EQ(culprit["field"], "name length");
  EXPECT_EQ(culprit["offset"], 16);
  EXPECT_EQ(culprit["value"], 1024);
  EXPECT_EQ(culprit["valid"], "at most 256");
  EXPECT_EQ(culprit["decoded_at"].at(0)["function"], "v1h_get_NC_string");
  EXPECT_THAT(culprit["decoded_at"].at(0)["location"], StartsWith("netcdf/libsrc/v1hpg.c:"));
  EXPECT_EQ(repro({"run", "--json", "mended.nc"}).json().at(0)["verdict"], "ok");
  EXPECT_THAT(repro({"explain", "netcdf3-crash-NC3_inq_dim"}).output,
              HasSubstr("dimension: name length = 1024 (valid: at most 256)"));
}

TEST_F(Explain, FindsWhereAFieldIsDecodedPastCopiesAndChecksums) {
  const auto build = repro::Build::load(bin());
  repro::Executor executor{build};
  const auto decoder_of = [&](const std::string& target, const std::string& seed,
                              std::string_view structure, std::string_view name) {
    const Buffer file = repro::read_file(checkout() / seed);
    const FormatMap map = repro::format_of(target).map(file);
    const auto field = std::find_if(map.fields.begin(), map.fields.end(), [&](const Field& one) {
      return one.name == name && map.structures[one.structure].name == structure;
    });
    if (field == map.fields.end()) return std::string("no such field");
    const repro::Stack stack = repro::where_decoded({target, file, {}}, executor, file, *field);
    return stack.empty() ? "" : stack[0].function;
  };
  EXPECT_EQ(decoder_of("hdf5", "conformance/netcdf4/coordinate.nc", "dataspace message", "rank"),
            "H5O__sdspace_decode");
  EXPECT_EQ(decoder_of("hdf4", "seeds/hdf4/vgroup_attribute.hdf", "Vgroup", "members"),
            "vunpackvg");
  EXPECT_EQ(decoder_of("netcdf3", "seeds/netcdf3/cdf1_text.nc", "variable", "type"),
            "v1h_get_nc_type");
}

TEST_F(Explain, LooksPastABreachThatTheLibraryOverlooks) {
  const std::string file = content_of(input_of("netcdf3-crash-new_NC_string"));
  const Json cause = explain({write("cut.nc", file)})["cause"];
  EXPECT_EQ(cause.at(0)["rule"], "netcdf3.name.length");
}

TEST_F(Explain, OnlyAnotherRuleWithOtherHarmIsNotLaidOnAPatch) {
  const auto build = repro::Build::load(bin());
  repro::Executor executor{build};
  const auto fault_of = [&](const std::string& name) {
    repro::Fault fault{"netcdf3", repro::read_file(input_of(name)), {}};
    fault.result = fault.run(executor, fault.input);
    return fault;
  };
  const repro::Fault long_name = fault_of("netcdf3-crash-NC3_inq_dim");
  const auto found = repro::explain(long_name, {&executor, 1}, {repro::Seconds{60}}).found;
  repro::NearSearch near{long_name, found, executor, {&executor, 1}};
  const repro::Fault other_rule = fault_of("netcdf3-crash-NC_check_vlen");
  EXPECT_TRUE(near.is_another_rules_bug(other_rule.input, other_rule.result));
  EXPECT_FALSE(near.is_another_rules_bug(other_rule.input, long_name.result));
  const repro::Fault same_rule = fault_of("netcdf3-out-of-memory-new_NC_string");
  EXPECT_FALSE(near.is_another_rules_bug(same_rule.input, same_rule.result));
}

TEST_F(Explain, ShowsTheLineThatFreed) {
  const auto build = repro::Build::load(bin());
  repro::Fault fault{"netcdf3", {}, {}};
  fault.result.report =
      "freed by thread T0 here:\n    #0 free a\n    #1 free_NC_dim netcdf/libsrc/dim.c:30\n\n"
      "previously allocated by thread T0 here:\n    #0 new_NC_dim netcdf/libsrc/dim.c:60\n";
  EXPECT_EQ(repro::diagnose(fault, {}, build).freeing.location,
            "netcdf/libsrc/dim.c:30, in free_NC_dim");
}

TEST_F(Explain, LeavesOutAnAncestorThatIsNone) {
  const Ended ended = repro({"explain", "--json", input_of("netcdf3-crash-NC3_inq_dim"),
                             "--ancestor", checkout() / "seeds/hdf5/comment_old.h5"});
  EXPECT_THAT(ended.errors, HasSubstr("not made from it"));
  EXPECT_EQ(ended.json().at(0)["cause"].at(0)["valid"], "at most 256");
}

TEST_F(Explain, SaysWhyAFileOrAnObjectIsRefused) {
  for (const auto& [role, rule] :
       {std::pair{hdf5::Part::superblock_version, "hdf5.structure.version"},
        {hdf5::Part::space_rank, "hdf5.dataspace.rank"}}) {
    Buffer file = repro::read_file(checkout() / "seeds/hdf5/space_rank_32.h5");
    const FormatMap map = hdf5::map_file(file);
    map.set(file, *map.field_for(role), 33);
    map.repair_checksums(file);
    repro::write_file("refused.h5", file);
    const Json explained = explain({"refused.h5"});
    EXPECT_EQ(explained["refused"], true);
    EXPECT_EQ(explained["cause"].at(0)["rule"], rule);
  }
}

TEST_F(Explain, NamesTheRuleOfARefusedFileThatNoRepairMends) {
  const std::string whole = content_of(checkout() / "seeds/hdf4/vgroup_attribute.hdf");
  const Json explained = explain({write("cut.hdf", whole.substr(0, 9))});
  EXPECT_EQ(explained["cause"].at(0)["rule"], "hdf4.element.within_file");
  EXPECT_EQ(explained["mended"], false);
  EXPECT_EQ(repro({"explain", "cut.hdf", "-o", "mended"}).status, 2);
}

TEST_F(Explain, NamesARuleWithoutBoundsWhereAnotherIdEndsTheFault) {
  Buffer file = repro::read_file(checkout() / "conformance/hdf5/latest_attributes_dense.h5");
  const FormatMap map = hdf5::map_file(file);
  const Field id = *std::find_if(map.fields.begin(), map.fields.end(),
                                 [](const Field& one) { return one.name == "heap offset"; });
  map.set(file, id, 0);
  map.repair_checksums(file);
  repro::write_file("id.h5", file);
  write("reader.sh", fmt::format("cmp -s -n {} -i {}:0 \"$1\" /dev/zero && kill -SEGV $$\nexit 1\n",
                                 id.size, id.offset));
  const Json cause = explain({"id.h5", "--reader", "sh reader.sh {}", "--time", "2"})["cause"];
  EXPECT_EQ(cause.at(0)["rule"], "hdf5.fractal_heap.id");
  EXPECT_EQ(cause.at(0)["offset"], id.offset);
}

TEST_F(Explain, AFileThatBreaksNoRuleHasNoCause) {
  if (!fs::exists(shared())) GTEST_SKIP() << "no cases";
  const Json valid = explain({shared() / "cases/valid/rank32_chunked.h5"});
  EXPECT_EQ(valid["valid_file"], true);
  EXPECT_EQ(valid["cause"], Json::array());
  const Json tolerated = explain({shared() / "cases/valid/wide_fill.nc"});
  EXPECT_EQ(tolerated["valid_file"], false);
  EXPECT_EQ(tolerated["cause"].at(0)["rule"], "netcdf3.fill_value.type");
}

TEST(Cause, ALimitIsWordedOtherwiseThanAValueThatWorked) {
  repro::Culprit culprit{"dimension", "name length", {},   "400",
                         400,         "at most 256", true, "netcdf3.name.length"};
  EXPECT_EQ(describe(culprit),
            "a name has at most 256 bytes; dimension: name length = 400 (valid: at most 256)");
  culprit = {"row", "length", {}, "9", 9, "2", false};
  EXPECT_EQ(describe(culprit), "row: length = 9 (the file reads with: 2)");
}

TEST_F(Explain, BlamesHdf5ForItsOwnFaultInANetcdf4File) {
  const Json explained = explain({"netcdf4-timeout-H5HG__cache_heap_deserialize"});
  EXPECT_EQ(explained["target"], "netcdf4");
  EXPECT_EQ(explained["owner"], "hdf5");
}

TEST_F(Explain, QuotesTheLinesOfASourceThatTheBuildWrote) {
  const auto build = repro::Build::load(bin());
  const fs::path generated = build.library("netcdf")->prefix / "generated/libsrc/attr.c";
  if (!fs::exists(generated)) GTEST_SKIP() << "the cached build has kept no generated source";
  const repro::Fault fault{
      "netcdf3", {}, {.stack = {{"NC3_get_att", "netcdf/libsrc/attr.c:1591", true}}}, {}};
  const repro::SourceLines source = repro::diagnose(fault, {}, build).source;
  const std::string text = content_of(generated);
  EXPECT_EQ(source.lines.at(source.faulting - source.first), repro::split_lines(text).at(1590));
}

TEST_F(Explain, SaysSoWhenItFindsNoCauseAndWritesNoRepair) {
  const fs::path input = write("a", "<freed>");
  const Ended ended = planted({"explain", "--target", "planted", input});
  EXPECT_EQ(ended.status, 0);
  EXPECT_THAT(ended.output, HasSubstr("none was found"));
  EXPECT_EQ(planted({"explain", "--target", "planted", input, "-o", "mended"}).status, 2);
  EXPECT_FALSE(fs::exists("mended"));
}

TEST_F(Explain, RefusesAFileThatDoesNotFailAndNeverOverwritesItsInput) {
  const Ended ended = repro({"explain", checkout() / "seeds/netcdf3/cdf1_text.nc"});
  EXPECT_EQ(ended.status, 2);
  EXPECT_THAT(ended.errors, HasSubstr("nothing to explain"));

  const std::string content = content_of(input_of("netcdf3-crash-NC3_inq_dim"));
  EXPECT_EQ(repro({"explain", write("mine.nc", content), "-o", "./mine.nc"}).status, 2);
  EXPECT_EQ(content_of("mine.nc"), content);
}

// What `verify` tries: a patch must draw its line at the format's limit, and for every name.
TEST_F(Explain, NeighboursLieJustBeyondTheLimitAndInOtherStructures) {
  const fs::path input = input_of("netcdf3-crash-NC3_inq_dim");
  explain({input, "-o", "mended.nc"});
  Buffer failing = repro::read_file(input);
  failing.resize(1064);  // As the library reads it: with zeros past its end.
  const repro::Explanation explanation{{{"dimension", "name length", {16, 4}, "1024", 1024, ""}},
                                       failing,
                                       repro::read_file("mended.nc")};
  const Mapper mapper = repro::format_of("netcdf3").map;
  Words overlong;
  repro::for_each_neighbour(
      explanation, mapper, files_in(checkout() / "seeds/netcdf3"),
      [&](const repro::Neighbouring& neighbour) {
        const std::vector<Breach> breaches = mapper(neighbour.file, Purpose::validating).breaches;
        if (breaches.size() == 1 && neighbour.kinship == repro::Kinship::same_cause &&
            breaches[0].field.value == 257)
          overlong.emplace_back(breaches[0].field.structure);
        return true;
      });
  EXPECT_THAT(overlong, testing::IsSupersetOf({"dimension", "variable", "attribute"}));
}

TEST(Neighbours, AFieldBesideTheGuiltyOneIsKinWhereItBreaksARule) {
  const Mapper mapper = repro::format_of("netcdf3").map;
  const Buffer valid = repro::read_file(checkout() / "seeds/netcdf3/cdf1_fill_value.nc");
  const FormatMap map = mapper(valid);
  const Field& type = *map.field_at(as_text(valid).find("_FillValue") + 12);
  Buffer failing = valid;
  ASSERT_TRUE(map.resize(map, failing, type, 2));
  std::vector<std::uint64_t> lengths;
  repro::for_each_neighbour({{{"attribute", "type", type, "2", 2, ""}}, failing, valid}, mapper, {},
                            [&](const repro::Neighbouring& neighbour) {
                              if (neighbour.kinship == repro::Kinship::same_structure)
                                lengths.push_back(map.get(neighbour.file, {type.end(), 4}));
                              return true;
                            });
  EXPECT_THAT(lengths, testing::Contains(2));
}

}  // namespace
}  // namespace scifuzz::test
