// What HDF5 2 has added, on the default libraries, and on HDF5 2 where the readers' Python has it.
#include "program.h"

namespace scifuzz::test {
namespace {

using Hdf5Two = InFolder;

TEST_F(Hdf5Two, AnOlderLibrarySkipsItsSeedsAndSaysWhy) {
  const Ended ended = repro({"fuzz", "hdf5,", "--time", "0.001", "--out", "out"});
  EXPECT_THAT(ended.errors,
              HasSubstr("skipping seeds/hdf5_2: they need hdf5 2.0.0, and this is 1.14.5"));
  const std::string seed = content_of(checkout() / "seeds/hdf5_2/complex.h5");
  for (const fs::path& entry : files_in("out/corpus/hdf5")) EXPECT_NE(content_of(entry), seed);
  EXPECT_EQ(repro({"run", checkout() / "seeds/hdf5_2"}).status, 0);
}

TEST_F(Hdf5Two, ItsSeedsAreReadWholeAndShowTheValuesThatWereWritten) {
  const fs::path prefix = fs::path(readers_python()).parent_path().parent_path();
  if (content_of(prefix / "include/H5public.h").find("H5_VERS_MAJOR 2") == std::string::npos)
    GTEST_SKIP() << "SCIFUZZ_PYTHON is not in a prefix that has HDF5 2";
  const Ended built = run({"env", "LIBS=" + prefix.string(), checkout() / "scripts/build.sh",
                           "hdf5_replay", "hdf5_tool"});
  ASSERT_EQ(built.status, 0) << built.errors;
  const std::string program = built.output.substr(0, built.output.size() - 1) + "/bin/repro";
  const fs::path seeds = checkout() / "seeds/hdf5_2";
  for (const Json& result : run({program, "run", "--json", seeds}).json()) {
    EXPECT_EQ(result["verdict"], "ok") << result;
    EXPECT_EQ(result["objects"]["failed"], 0) << result;
  }
  const auto dump = [&](const std::string& name) {
    return run({program, "dump", seeds / name}).output;
  };
  EXPECT_THAT(dump("complex_converted.h5"), HasSubstr("/half (3)\n0: 1+2i, -0.5-4i, 0+0.25i\n"));
  EXPECT_THAT(dump("complex_nested.h5"), HasSubstr("0: {1+2i,-0.5}, {-4+0i,0.25}\n"));
  for (const char* name : {"bfloat16.h5", "float8.h5", "float6.h5", "float4.h5"})
    EXPECT_THAT(dump(name), HasSubstr("0: 0, 0.5, -1, 1.5\n")) << name;
}

}  // namespace
}  // namespace scifuzz::test
