// --reader, and `repro stress`.
#include "exec/reader.h"

#include <random>
#include <set>

#include "builds/catalogue.h"
#include "io/text.h"
#include "program.h"
#include "replay/stress_plan.h"

namespace scifuzz::test {
namespace {

using repro::shell_word;
using repro::split_command;

fs::path seed(const std::string& name) { return checkout() / "seeds" / name; }

TEST(Command, IsSplitAsByAShellAndNotExpanded) {
  EXPECT_EQ(split_command(R"( a  'b c'"d\"e" f\ g "" $HOME;* "\n")"),
            (Words{"a", "b cd\"e", "f g", "", "$HOME;*", "\\n"}));
  EXPECT_THROW(split_command("a 'b"), std::runtime_error);
}

TEST(Command, AnyQuotedWordsComeBack) {
  constexpr std::string_view letters = "ab '\"\\\n$\xc3{}";
  std::mt19937 random{1};
  for (int round = 0; round < 2000; ++round) {
    Words words(random() % 4);
    std::string command;
    for (std::string& word : words) {
      while (random() % 5 != 0) word += letters[random() % letters.size()];
      command += shell_word(word) + ' ';
    }
    ASSERT_EQ(split_command(command), words) << command;
  }
}

class Readers : public InFolder {
 protected:
  static std::string shell(const std::string& script) {
    return "sh -c " + shell_word(script) + " sh {}";
  }

  std::string verdict_of(const std::string& reader, const Words& flags = {}) {
    Words arguments{"run", "--json", "--reader", reader, write("$(a) 'b'.txt", "text")};
    arguments.insert(arguments.end(), flags.begin(), flags.end());
    return repro(arguments).json().at(0)["verdict"];
  }

  // The variants with this verdict.
  Words stressed(Words arguments, const std::string& verdict) {
    arguments.insert(arguments.begin(), {"stress", "--json"});
    const Ended ended = repro(arguments);
    EXPECT_NE(ended.status, 2) << ended.errors;
    Words variants;
    for (const Json& result : ended.json()) {
      if (result["verdict"] == verdict) variants.push_back(result["variant"]);
    }
    return variants;
  }

  static std::string example(const std::string& name) {
    return shell_word(readers_python()) + ' ' +
           shell_word((checkout() / "examples/readers" / name).string()) + " {}";
  }
};

TEST_F(Readers, HowAProgramEndsIsItsVerdict) {
  EXPECT_EQ(verdict_of("grep -q text {}"), "ok");
  EXPECT_EQ(verdict_of("grep -q other {}"), "rejected");
  EXPECT_EQ(verdict_of(shell("kill -SEGV $$")), "crash");
  EXPECT_EQ(verdict_of(shell("trap '' TERM; yes"), {"--timeout", "0.3"}), "timeout");
  EXPECT_EQ(verdict_of(shell("tail /dev/zero & wait"), {"--memory", "100M"}), "out-of-memory");
}

TEST_F(Readers, ASanitizersReportGivesASignature) {
  const fs::path program = fs::path(planted_command({}).back()) / "planted_replay";
  const Json result = repro({"run", "--json", "--reader", shell_word(program.string()) + " {}",
                             write("a", "<freed>")})
                          .json()
                          .at(0);
  EXPECT_EQ(result["target"], "reader");
  EXPECT_THAT(result["signature"], StartsWith("heap-use-after-free in planted::use_after_free"));
}

TEST_F(Readers, CannotHarmTheOriginal) {
  EXPECT_EQ(verdict_of("rm {}"), "ok");
  EXPECT_EQ(files_in(".").size(), 1);
}

TEST_F(Readers, BadInputNamesItsCause) {
  write("a", "text");
  EXPECT_THAT(repro({"run", "--reader", "cat", "a"}).errors, HasSubstr("needs {}"));
  EXPECT_THAT(repro({"run", "--reader", "no-such-reader {}", "a"}).errors,
              HasSubstr("'no-such-reader'"));
  EXPECT_THAT(repro({"stress", "a"}).errors, HasSubstr("--target"));
  EXPECT_THAT(repro({"stress", "--reader", "false {}", seed("grb/python_empty.grb")}).errors,
              HasSubstr("must be a valid file"));
}

TEST_F(Readers, MinimizeTakesOne) {
  const std::string reader =
      shell(R"(case $1 in *.dat) ! grep -q bug "$1" || kill -ABRT $$;; esac)");
  EXPECT_EQ(
      repro({"minimize", "--reader", reader, write("a.dat", "a file with a bug in it"), "-o", "b"})
          .status,
      0);
  EXPECT_EQ(content_of("b"), "bug");
}

TEST(Variants, AreDistinctAndKeepTheirChecksums) {
  for (const auto& [target, name] : {std::pair{"hdf5", "superblock_3.h5"},
                                     {"netcdf3", "cdf5_records.nc"},
                                     {"grb", "lagraph_hyper_col.grb"},
                                     {"grb_blob", "zstd_sparse.blob"},
                                     {"thinc", "rows"}}) {
    const Buffer file = repro::read_file(seed(target) / name);
    const Mapper mapper = repro::format_of(target).map;
    const Variants variants{mapper, file};
    EXPECT_GT(variants.all().size(), 50);
    std::set<Buffer> seen{file};
    repro::StressPlan plan{variants};
    repro::WorkingCopy copy{file, "copy"};
    while (const auto step = plan.next()) {
      const Variant& variant = step->variant;
      const Buffer content = variants.content(variant);
      copy.become(step->changes);
      ASSERT_EQ(repro::read_file(copy.path()), content) << repro::describe(variant);
      ASSERT_TRUE(seen.insert(content).second) << repro::describe(variant);
      if (variant.damage == Variant::Damage::cut) continue;
      const FormatMap map = mapper(content);
      for (const Checksum& checksum : map.checksums)
        ASSERT_TRUE(map.is_right(content, checksum)) << repro::describe(variant);
    }
  }
}

TEST(Variants, OfALargeFileChangeOnlyTheFieldAndItsChecksums) {
  Buffer file = repro::read_file(seed("hdf5/superblock_3.h5"));
  file.resize(mebibyte);
  const Variants variants{repro::format_of("hdf5").map, file};
  repro::StressPlan plan{variants};
  repro::WorkingCopy copy{file, "copy"};
  int compared = 0;
  while (const auto step = plan.next()) {
    if (step->variant.damage != Variant::Damage::value) continue;
    std::size_t changed = 0;
    for (const auto& [offset, run] : step->changes.runs) changed += run.size();
    EXPECT_LE(changed, 16);
    copy.become(step->changes);
    const Range& field = step->variant.field;
    ASSERT_EQ(variants.map().get(copy.content(), field), step->variant.value);
    for (const Checksum& checksum : variants.map().checksums) {
      ASSERT_TRUE(variants.map().is_right(copy.content(), checksum))
          << repro::describe(step->variant);
      ++compared;
    }
  }
  EXPECT_GT(compared, 100);
}

TEST_F(Readers, StressGivesEachVariantWhateverTheReaderDidToTheLast) {
  const auto verdicts = [&](const std::string& harm) {
    return stressed({"--jobs", "1", "--target", "thinc", "--reader",
                     shell(R"(sum=$(cksum <"$1"); )" + harm +
                           R"(; case $sum in *[0-4]\ *) kill -SEGV $$;; esac)"),
                     "model"},
                    "crash");
  };
  // A file on which it does not crash as it is.
  std::string model = content_of(seed("thinc/legacy_capacity"));
  while (run({"sh", "-c", "cksum <model | grep -q '[5-9] '", write("model", model)}).status != 0)
    ++model.back();
  const Words unharmed = verdicts("true");
  EXPECT_FALSE(unharmed.empty());
  EXPECT_EQ(verdicts(R"(rm "$1")"), unharmed);
  EXPECT_EQ(verdicts(R"(printf x 1<>"$1")"), unharmed);
}

TEST_F(Readers, StressKeepsItsResultsWhenItIsInterruptedOrItsTimeIsUp) {
  const std::string reader =
      shell(R"(test -s "$1" || kill -SEGV $$; test -e kept/* && touch waiting && sleep 1; exit 0)");
  Words arguments{"stress",   "--jobs", "1",     "--target", "thinc",
                  "--reader", reader,   "--out", "kept",     seed("thinc/rows")};
  const pid_t process = start(repro_command(arguments));
  EXPECT_TRUE(eventually([] { return fs::exists("waiting"); }));
  kill(process, SIGINT);
  const Ended interrupted = finish(process);
  EXPECT_EQ(interrupted.status, 2);
  EXPECT_THAT(interrupted.output, HasSubstr("cut at 0, "));
  arguments.insert(arguments.end(), {"--time", "1"});
  const Ended limited = repro(arguments);
  EXPECT_EQ(limited.status, 1);
  EXPECT_THAT(limited.errors, HasSubstr("not every variant was tried"));
}

TEST_F(Readers, StressNamesTheFieldAndKeepsTheVariant) {
  // It crashes on a row of length -1.
  const std::string reader =
      shell(R"(od -An -tx1 -j12 -N4 "$1" | grep -q 'ff ff ff ff' && kill -SEGV $$; exit 0)");
  const Words arguments{
      "--target", "thinc", "--reader", reader, "--out", "kept", seed("thinc/legacy_capacity")};
  EXPECT_EQ(stressed(arguments, "crash"), Words{"row: length at 12 = 0xffffffff"});
  ASSERT_EQ(files_in("kept").size(), 1);
  EXPECT_EQ(repro({"run", "--reader", reader, "kept"}).status, 1);
}

TEST_F(Readers, StressHasAFixedOrder) {
  const Words arguments{"stress", "--json", "--target", "thinc", seed("thinc/rows")};
  const Ended first = repro(arguments);
  EXPECT_EQ(first.status, 0);
  EXPECT_EQ(first.output, repro(arguments).output);
}

TEST_F(Readers, OnlyATruncatedFileIsJudgedOnItsValues) {
  const fs::path model = seed("thinc/rows");
  const Words wrong = stressed({"--target", "thinc", "--reader", "cksum {}", model}, "wrong-value");
  EXPECT_THAT(wrong, testing::Each(StartsWith("cut at ")));
  EXPECT_THAT(wrong, testing::Contains(HasSubstr("before the last byte")));
  // Between two rows, a model is whole.
  EXPECT_THAT(wrong, Not(testing::Contains(StartsWith("cut at 32,"))));
  EXPECT_EQ(stressed({"--target", "thinc", "--reader", "echo {}", model}, "wrong-value"), Words{});
  EXPECT_EQ(stressed({"--target", "thinc", "--reader", shell("echo $$"), model}, "wrong-value"),
            Words{});
}

TEST_F(Readers, NcdumpPrintsWrongValuesForATruncatedFile) {
  const Words arguments{"--reader",
                        "ncdump {}",
                        "--timeout",
                        "0.5",
                        "--memory",
                        "300M",
                        seed("netcdf3/cdf1_single_record_variable.nc")};
  EXPECT_THAT(stressed(arguments, "wrong-value"), testing::Contains(HasSubstr("variable data")));
}

TEST_F(Readers, TheExamplesReadValidFilesAndRejectOthers) {
  if (readers_python().empty()) GTEST_SKIP() << "SCIFUZZ_PYTHON is not set";
  for (const auto& [script, name] : {std::pair{"read_h5py.py", "hdf5/filter_chain_new.h5"},
                                     {"read_netcdf4.py", "netcdf4/groups.nc"},
                                     {"read_scipy.py", "netcdf3/cdf2_records.nc"}}) {
    const auto results =
        repro({"run", "--json", "--reader", example(script), seed(name), write("a", "text")})
            .json();
    EXPECT_EQ(results.at(0)["verdict"], "ok") << script;
    EXPECT_EQ(results.at(1)["verdict"], "rejected") << script;
  }
}

}  // namespace
}  // namespace scifuzz::test
