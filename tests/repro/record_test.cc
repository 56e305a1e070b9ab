// The record of a target's calls, and the programs that are made of it.
#include "builds/catalogue.h"
#include "exec/executor.h"
#include "program.h"
#include "report/program_trial.h"
#include "report/recorded_program.h"

namespace scifuzz::test {
namespace {

using repro::RecordedProgram;

TEST(Record, ComesBackWholeAndOfACutOneAllThatIsWhole) {
  Random random{1};
  std::vector<Statement> statements;
  std::string record;
  std::vector<std::size_t> ends;
  for (std::size_t place = 0; place < 50; ++place) {
    Statement& statement = statements.emplace_back();
    statement.text = std::string(random.below(5), "\n\t $"[random.below(4)]);
    if (place != 0) statement.needs.assign(random.below(3), random.below(place));
    ends.push_back((record += encode(statement)).size());
  }
  for (std::size_t size = 0; size <= record.size(); ++size) {
    const auto whole = std::ranges::upper_bound(ends, size) - ends.begin();
    ASSERT_EQ(decode_record(record.substr(0, size)),
              std::vector(statements.begin(), statements.begin() + whole));
  }
  EXPECT_TRUE(decode_record(encode({.needs = {0}})).empty());
}

TEST(Record, AProgramLosesTheCallsWhoseHandleItLacks) {
  const RecordedProgram program{{{.text = "open()", .name = "open", .result_type = "long"},
                                 {.kind = Statement::declaration, .text = "int $1;", .name = "n"},
                                 {.text = "ask($0, &$1)", .name = "ask", .needs = {0, 1}},
                                 {.text = "other()", .name = "other"}}};
  EXPECT_THAT(program.source(program.just(2)),
              HasSubstr("  long id1 = open();\n  int n2;\n  ask(id1, &n2);\n  return 0;"));
  EXPECT_THAT(program.source(program.completed({false, true, true, true})),
              HasSubstr("{\n  other();\n  return 0;"));
}

class Recorded : public InFolder {
 protected:
  std::string whole_program(const std::string& target, Bytes input) {
    const repro::Finding finding =
        repro::make_finding(build, target, repro::Executor{build}.run({target, input}), {});
    const RecordedProgram program{
        repro::ProgramTrial{build, library_of(target), finding, input}.record(target)};
    return program.source(program.completed(std::vector(program.statements().size(), true)));
  }

  const repro::Library& library_of(const std::string& target) {
    return *build.library(repro::format_of(target).library);
  }

  const repro::Build build = repro::Build::load(bin());
};

using Walk = std::tuple<std::string, std::string, std::string>;  // a target, a seed, and a call
class EachWalk : public Recorded, public testing::WithParamInterface<Walk> {};

TEST_P(EachWalk, IsAProgramThatRunsToItsEndAndLeavesItsFileAlone) {
  const auto& [target, seed, call] = GetParam();
  const std::string content = content_of(checkout() / "seeds" / target / seed);
  const std::string source = whole_program(target, as_bytes(content));
  EXPECT_THAT(source, HasSubstr(call));
  repro::Worker launcher = repro::Worker::launcher();
  const auto compiled = repro::compile_program(launcher, build, library_of(target), source);
  ASSERT_NE(compiled, nullptr);
  const Ended ended =
      run({"env", "ASAN_OPTIONS=detect_leaks=0", compiled->program, write("a é", content)});
  EXPECT_EQ(ended.status, 0) << ended.errors;
  EXPECT_EQ(content_of("a é"), content);
}

INSTANTIATE_TEST_SUITE_P(
    Record, EachWalk,
    testing::Values(Walk{"hdf5", "superblock_0.h5", "H5Pcreate(H5P_FILE_ACCESS)"},
                    Walk{"netcdf3", "cdf1_records.nc", "path = copy_of(path);"},
                    Walk{"nczarr", "type_int.zip",
                         R"(url_of("file://", path, "#mode=nczarr,zip"))"},
                    Walk{"hdf4", "vgroup_attribute.hdf", "Hopen(path, "},
                    Walk{"cfitsio", "binary_others.fits", "fits_read_col_str("},
                    Walk{"grb_blob", "lz4_hyper.blob", "GxB_Matrix_Option_set("},
                    Walk{"matrix_market", "crlf.mtx", "LAGraph_MMWrite("}),
    [](const auto& row) { return std::get<0>(row.param); });

TEST_F(Recorded, TheLibraryOpensAProgramsCopyOfItsFile) {
  std::string source =
      whole_program("netcdf4", repro::read_file(checkout() / "seeds/netcdf4/groups.nc"));
  source.insert(source.find('\n', source.find("path = copy_of(path);")),
                " int id; return nc_open(path, NC_WRITE, &id);");
  repro::Worker launcher = repro::Worker::launcher();
  const auto compiled = repro::compile_program(launcher, build, library_of("netcdf4"), source);
  EXPECT_EQ(run({compiled->program, checkout() / "seeds/netcdf4/groups.nc"}).status, 0);
}

TEST_F(Recorded, ANameFromTheFileStaysText) {
  std::string file = content_of(checkout() / "seeds/cfitsio/keywords.fits");
  file.replace(file.find("A LONG NAME"), 11, "$0\");\\@x@;a");
  EXPECT_THAT(whole_program("cfitsio", as_bytes(file)), HasSubstr(R"(\0440\");\\\100x\100;a)"));
}

}  // namespace
}  // namespace scifuzz::test
