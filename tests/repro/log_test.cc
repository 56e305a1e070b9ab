// The parser of a child's output, and the rules for signatures.
#include "verdict/log.h"

#include <random>

#include "io/text.h"
#include "program.h"
#include "protocol/markers.h"
#include "verdict/classify.h"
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

TEST(Signature, GroupsIgnoreTheKindOfAccessAndNotTheVerdict) {
  EXPECT_EQ(group_of(Verdict::crash, "SEGV in a < b"),
            group_of(Verdict::crash, "heap-buffer-overflow in a < c"));
  EXPECT_NE(group_of(Verdict::crash, "SEGV in a < b"), group_of(Verdict::leak, "leak in a < b"));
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
