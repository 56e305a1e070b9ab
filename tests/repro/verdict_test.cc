// Each verdict and signature, on planted bugs.
#include <csignal>

#include "program.h"

namespace scifuzz::test {
namespace {

class Verdicts : public InFolder {
 protected:
  Json replay(const std::string& input, const Words& flags = {}) {
    Words arguments{"run", "--json", "--verbose", "--target", "planted", write("input", input)};
    arguments.insert(arguments.end(), flags.begin(), flags.end());
    const Ended ended = planted(arguments);
    Json result = ended.json().at(0);
    EXPECT_EQ(ended.status, result.contains("group") ? 1 : 0) << ended.errors;
    return result;
  }

  void expect(const std::string& input, const std::string& verdict, const std::string& signature,
              const Words& flags = {}) {
    const Json result = replay(input, flags);
    EXPECT_EQ(result["verdict"], verdict);
    EXPECT_THAT(result["signature"], StartsWith(signature));
  }
};

TEST_F(Verdicts, OkAndRejected) {
  EXPECT_EQ(replay("calm")["verdict"], "ok");
  EXPECT_EQ(replay("")["verdict"], "rejected");
}

TEST_F(Verdicts, Overflow) {
  EXPECT_EQ(replay("<dimension>")["signature"],
            "heap-buffer-overflow in planted::copy_name < planted::read_dimension < "
            "planted::dispatch");
}

TEST_F(Verdicts, UseAfterFree) {
  expect("<freed>", "crash", "heap-use-after-free in planted::use_after_free <");
}

TEST_F(Verdicts, TheWholeReportSaysWhereTheBlockCameFrom) {
  const std::string report = replay("<freed>")["report"];
  EXPECT_THAT(report.substr(report.find("allocated by")), HasSubstr("planted::dispatch"));
}

TEST_F(Verdicts, UndefinedBehaviour) {
  expect("<undefined>", "undefined", "signed-integer-overflow in planted::signed_overflow <");
}

TEST_F(Verdicts, Assertion) {
  expect("<assertion>", "assertion", "assertion in planted::assertion <");
}

TEST_F(Verdicts, WrongValue) { expect("<wrong>", "wrong-value", "a strided read differs"); }

TEST_F(Verdicts, Leak) { expect("<leak>", "leak", "leak in planted::allocate < planted::leak <"); }

TEST_F(Verdicts, AHangIsNamedByItsLoopAndNotByWhatTheLoopCalls) {
  for (int round = 0; round < 3; ++round) {
    expect("<loop>", "timeout", "timeout in planted::endless_loop <", {"--timeout", "0.5"});
  }
}

TEST_F(Verdicts, RecursionIsNamedByItsCycleWhereverItStarts) {
  for (const char* input : {"<group>", "<link>"}) {
    EXPECT_EQ(replay(input)["signature"],
              "stack-overflow in planted::visit_group + planted::visit_link");
  }
}

TEST_F(Verdicts, HugeAllocation) {
  expect("<huge>", "out-of-memory",
         "oversized-allocation in planted::allocate < planted::huge_allocation <");
}

TEST_F(Verdicts, ACrashAfterAFailedAllocationIsACrash) {
  expect("<unchecked>", "crash", "SEGV in planted::unchecked_allocation <");
}

TEST_F(Verdicts, CreepingAllocation) {
  const Json result = replay("<creep>", {"--memory", "200M"});
  EXPECT_EQ(result["verdict"], "out-of-memory");
  EXPECT_THAT(result["signature"], StartsWith("memory-limit in "));
  EXPECT_THAT(result["signature"], HasSubstr("planted::creeping_allocation"));
}

TEST_F(Verdicts, TheGravestFaultCounts) {
  expect("<huge><stateful><leak><quit>", "crash", "exit-0");
}

TEST_F(Verdicts, TwoCallersOfOneBugAreOneGroup) {
  const Json dimension = replay("<dimension>");
  const Json variable = replay("<variable>");
  EXPECT_NE(dimension["signature"], variable["signature"]);
  EXPECT_EQ(dimension["group"], variable["group"]);
  EXPECT_NE(dimension["group"], replay("<other>")["group"]);
  EXPECT_EQ(dimension["signature"], replay("other bytes <dimension> around")["signature"]);
}

TEST_F(Verdicts, CrashesOutsideTheLibraryAreToldApart) {
  EXPECT_EQ(replay("<dangling name>")["group"],
            "SEGV outside the library, at render after read_name");
  EXPECT_EQ(replay("<dangling row>")["group"],
            "SEGV outside the library, at render after read_row");
  EXPECT_EQ(replay("<dangling size>")["group"],
            "SEGV outside the library, at measure after read_name");
}

TEST_F(Verdicts, ATemplateKeepsItsName) {
  EXPECT_EQ(replay("<copy>")["group"], "crash in planted::copy_values");
  EXPECT_EQ(replay("<swap>")["group"], "crash in planted::swap_values");
}

TEST_F(Verdicts, NoOpeningFunctionGetsPastTheGuard) {
  write("private", "text");
  EXPECT_EQ(replay("<reach>")["verdict"], "ok");
  const fs::path fuzzer = fs::path(planted_command({}).back()) / "planted_fuzzer";
  EXPECT_EQ(run({fuzzer, "input"}).status, 0);
  EXPECT_EQ(files_in(".").size(), 2);
  // The engine still saves an input.
  write("corpus/input", "<freed>");
  run({fuzzer, "-runs=1", "corpus"});
  EXPECT_THAT(files_in(".").at(1).filename(), StartsWith("crash-"));
}

TEST_F(Verdicts, EndlessOutput) {
  expect("<output>", "timeout", "timeout", {"--timeout", "1", "--memory", "200M"});
}

TEST_F(Verdicts, AChildThatIgnoresSignals) {
  expect("<deaf>", "timeout", "timeout", {"--timeout", "0.2"});
}

TEST_F(Verdicts, NoProcessIsLeftBehind) {
  const Ended ended = planted({"run", "--verbose", "--target", "planted", write("a", "<orphan>")});
  const std::size_t at = ended.output.find("orphan ");
  ASSERT_NE(at, std::string::npos) << ended.output;
  EXPECT_NE(kill(std::stoi(ended.output.substr(at + 7)), 0), 0);
}

TEST_F(Verdicts, AChildThatKillsItsWorkerSpoilsOnlyItsOwnResult) {
  const auto results = planted({"run", "--json", "--jobs", "1", "--target", "planted",
                                write("a", "<parent>"), write("b", "calm")})
                           .json();
  EXPECT_EQ(results.at(0)["verdict"], "crash");
  EXPECT_EQ(results.at(1)["verdict"], "ok");
}

TEST_F(Verdicts, EachFileGetsAFreshProcess) {
  const Ended ended = planted(
      {"run", "--jobs", "1", "--target", "planted", write("a", "calm"), write("b", "<stateful>")});
  EXPECT_EQ(ended.status, 0) << ended.output;
}

}  // namespace
}  // namespace scifuzz::test
