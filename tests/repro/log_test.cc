// The parser of a child's output, and the rules for signatures.
#include "verdict/log.h"

#include <csignal>
#include <random>

#include "io/text.h"
#include "program.h"
#include "protocol/events.h"
#include "verdict/classify.h"
#include "verdict/function_name.h"
#include "verdict/signature.h"

namespace scifuzz::repro {
namespace {

Stack stack_of(const std::vector<std::string>& functions) {
  Stack stack{{"__asan_memcpy", "program", false}};
  for (const std::string& function : functions) stack.push_back({function, "file.c:1", true});
  return stack;
}

TEST(Signature, ReachesPastHelpersToTheFunctionAtFault) {
  const std::string signature =
      fault_signature("SEGV", stack_of({"H5MM_xfree", "H5FL_blk_free", "H5FL_seq_free", "a", "b"}));
  EXPECT_EQ(signature, "SEGV in H5MM_xfree < H5FL_blk_free < H5FL_seq_free < a");
  EXPECT_EQ(group_of(Verdict::crash, signature), "crash in a");
}

TEST(Signature, TakesAnUnnamedFunctionThatAHelperCallsForAHelper) {
  EXPECT_EQ(fault_signature("leak", stack_of({"unnamed_10", "H5FL_reg_malloc", "unnamed_20", "a"})),
            "leak in H5FL_reg_malloc < unnamed_20 < a");
}

TEST(Signature, ADivisionByZeroHasOneNameOnEveryProcessor) {
  Symbolizer symbolizer{"unused", {}};
  for (const std::string kind : {"FPE", "TRAP"}) {
    repro::Run run;
    run.wait_status = 1;
    run.errors = "SUMMARY: AddressSanitizer: " + kind + " (x)\n";
    EXPECT_EQ(classify(run, symbolizer).signature, "FPE");
  }
  EXPECT_EQ(signal_name(SIGSEGV) + signal_name(SIGSYS) + signal_name(40), "SEGVSYS40");
}

TEST(Signature, GroupsIgnoreTheKindOfAccessAndNotTheVerdict) {
  EXPECT_EQ(group_of(Verdict::crash, "SEGV in a < b"),
            group_of(Verdict::crash, "heap-buffer-overflow in a < c"));
  EXPECT_NE(group_of(Verdict::crash, "SEGV in a < b"), group_of(Verdict::leak, "leak in a < b"));
}

TEST(Signature, NamesAFunctionWithoutItsTypes) {
  for (const auto& [demangled, name] :
       {std::pair{"void io::read<std::pair<int, long> >(char const*)", "io::read"},
        {"std::vector<int, std::allocator<int> > (anonymous namespace)::parse<true>(int) const",
         "parse"},
        {"Table<unsigned long>::find(int)", "Table::find"},
        {"for_each<(lambda at /a/walk.cc:55:14)>", "for_each"},
        {"decltype(fp.size()) length<Row>(Row)", "length"},
        {"bool Key<int>::operator< <long>(long)", "Key::operator<"},
        {"H5O__decode.part.0", "H5O__decode"}}) {
    EXPECT_EQ(plain_name(demangled), name);
  }
}

TEST(Log, ASampleThatTheKillCutShortTakesNoFramesFromTheOthers) {
  Symbolizer never_started{"/nonexistent", {}};
  const std::string sample = std::string(sample_marker) +
                             "\n    #0 0x1  (/absent+0x10)\n    #1 0x2  (/absent+0x20)\n"
                             "    #2 0x3  (/absent+0x30)\n\n";
  for (const Ending ending : {Ending::out_of_memory, Ending::out_of_time}) {
    for (std::size_t end = 0; end != std::string::npos; end = sample.find('\n', end + 1)) {
      const repro::Run run{.ending = ending, .errors = sample + sample.substr(0, end + 1)};
      EXPECT_EQ(classify(run, never_started).stack.size(), 3) << run.errors;
    }
  }
}

TEST(Log, AReportThatBeginsAsAWarningKeepsItsStack) {
  Symbolizer never_started{"/nonexistent", {}};
  repro::Run run;
  run.errors =
      "==1==WARNING: MemorySanitizer: use-of-uninitialized-value\n    #0 0x1  (/absent+0x10)\n\n"
      "SUMMARY: MemorySanitizer: use-of-uninitialized-value (/absent+0x10)\n";
  const Result result = classify(run, never_started);
  EXPECT_EQ(result.verdict, Verdict::crash);
  EXPECT_EQ(result.stack.size(), 1);
}

TEST(Log, AnyOutputOfAFailedChildGivesAFindingOnOneLine) {
  const std::vector<std::string> pieces{"\n",
                                        "\r\n",
                                        "    #0 0x1  (",
                                        "/dev/zero",
                                        "/no file",
                                        "+0x",
                                        "ffffffffffffffffff",
                                        ")",
                                        "(",
                                        "SUMMARY: ",
                                        "AddressSanitizer: ",
                                        "==1==ERROR: ",
                                        ": runtime error: ",
                                        "\033",
                                        "\"",
                                        "stack-overflow",
                                        "Direct leak of",
                                        sample_marker,
                                        refusal_marker,
                                        {"\0", 1}};
  Symbolizer never_started{"/nonexistent", {}};
  std::mt19937 random{1};
  for (int round = 0; round < 5000; ++round) {
    repro::Run run;
    run.is_target = true;
    run.ending = static_cast<Ending>(random() % 3);
    for (auto count = random() % 30; count > 0; --count)
      run.errors += pieces[random() % pieces.size()];
    const Result result = classify(run, never_started);
    ASSERT_TRUE(is_finding(result.verdict)) << run.errors;
    ASSERT_FALSE(result.signature.empty());
    ASSERT_EQ(result.signature, printable(result.signature));
  }
}

}  // namespace
}  // namespace scifuzz::repro
