// The three answers, and what a campaign does about a failure.
#include "campaign/retries.h"
#include "gates/faults.h"
#include "io/error.h"
#include "program.h"

namespace scifuzz::repro {
namespace {

int status_of(const std::vector<Answer>& all) try {
  Answers answers;
  for (const Answer& answer : all) answers.add(answer);
  return answers.exit_status();
} catch (const std::runtime_error&) {
  return could_not_work;
}

TEST(Answers, OnlyAbsentOnesPassAndASeenOneComesFirst) {
  EXPECT_EQ(status_of({}), could_not_work);
  EXPECT_EQ(status_of({Answer::absent(), Answer::absent()}), nothing_found);
  EXPECT_EQ(status_of({Answer::absent(), Answer{}}), could_not_work);
  EXPECT_EQ(status_of({Answer{}, Answer::seen(), Answer::absent()}), something_found);
}

TEST(Answers, AFaultIsAbsentOnlyWhereItCouldHaveShown) {
  Build build = Build::load(test::bin());
  const Result fault{Verdict::crash, "heap-buffer-overflow in a"};
  EXPECT_TRUE(same_fault(fault, {Verdict::crash, "SEGV in a < b"}, build).is_seen());
  EXPECT_TRUE(same_fault(fault, {Verdict::rejected}, build).is_absent());
  EXPECT_TRUE(same_fault(fault, {Verdict::timeout, "timeout in b"}, build).is_unknown());
  EXPECT_TRUE(same_fault(fault, {}, build).is_unknown());
  build.sanitizer = "undefined";
  EXPECT_TRUE(same_fault(fault, {Verdict::ok}, build).is_unknown());
}

TEST(Retries, OutliveAChildButNeitherTheMachineNorWorkThatAlwaysFails) {
  const auto child = []() -> bool { fail("the child is gone"); };
  Retries retries;
  for (int round = 0; round < 9; ++round) {
    EXPECT_FALSE(retries.attempt(child));
    EXPECT_TRUE(retries.attempt([] { return true; }));
  }
  EXPECT_NO_THROW(retries.finish());
  EXPECT_ANY_THROW(retries.attempt([]() -> bool { throw MachineFault("the disk is full"); }));
  EXPECT_ANY_THROW(for (int round = 0; round < 9; ++round) retries.attempt(child));
  Retries never_worked;
  never_worked.attempt(child);
  EXPECT_ANY_THROW(never_worked.finish());
}

}  // namespace
}  // namespace scifuzz::repro
