// The three answers, and what a campaign does about a failure.
#include <random>

#include "campaign/retries.h"
#include "exec/executor.h"
#include "io/error.h"
#include "io/text.h"
#include "program.h"
#include "verdict/answer.h"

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
  const Buffer seed = read_file(build.target("thinc").seeds().at(0));
  const auto answer = [&](Verdict fault, const RunRequest& request) {
    return same_fault({fault, "it in a"}, Executor{build}.run({"thinc", seed, {}, request}));
  };
  EXPECT_TRUE(answer(Verdict::crash, {}).is_absent());
  EXPECT_TRUE(answer(Verdict::leak, {}).is_absent());
  EXPECT_TRUE(answer(Verdict::leak, {.check_leaks = false}).is_unknown());
  EXPECT_TRUE(answer(Verdict::wrong_value, {.mutes = true}).is_unknown());
  EXPECT_TRUE(answer(Verdict::crash, {.allocation_limit = mebibyte}).is_unknown());
  EXPECT_TRUE(answer(Verdict::crash, {.step = 0}).is_unknown());
  EXPECT_TRUE(answer(Verdict::undefined, {}).is_unknown());
  build.sanitizer = "undefined";
  EXPECT_TRUE(answer(Verdict::crash, {}).is_unknown());

  const Result fault{Verdict::crash, "heap-buffer-overflow in a"};
  EXPECT_TRUE(same_fault(fault, {Verdict::crash, "SEGV in a < b"}).is_seen());
  EXPECT_TRUE(same_fault(fault, {Verdict::timeout, "timeout in b"}).is_unknown());
  EXPECT_TRUE(same_fault(fault, {Verdict::ok}).is_unknown()) << "no executor has made it";
  EXPECT_TRUE(any_fault({Verdict::ok}).is_unknown());
}

// A campaign of an earlier release has kept programs that know only these.
TEST(Protocol, KeptReplayersAreStillUnderstood) {
  EXPECT_THAT(words_of({.mutes = true, .ignored = {"a"}, .sought = "b", .allocation_limit = 7}),
              testing::IsSupersetOf({"check-leaks", "mute", "ignore=a", "seek=b"}));
  EXPECT_EQ(words_of({.allocation_limit = 7}).at(0), "7");
  EXPECT_EQ(parse_event("scifuzz: wrong value: a: b")->fields[0], "a: b");
  EXPECT_EQ(offsetof(Status, outcome), 48);
  EXPECT_EQ(offsetof(Status, object), 80);
  EXPECT_EQ(offsetof(Status, machine_fault), 10329);
}

TEST(Protocol, AnyRequestAndAnyEventComeThrough) {
  std::mt19937 random{1};
  const auto text = [&] {
    constexpr std::array pieces{"=", "mute", "path=", "\t", "\n", "scifuzz: done: ", "\xff", " "};
    std::string all;
    for (auto count = random() % 5; count > 0; --count) all += pieces[random() % pieces.size()];
    return all;
  };
  for (int round = 0; round < 300; ++round) {
    const RunRequest request{text(), text(), round % 2 == 0, round % 3 == 0, {text()}, text()};
    const RunRequest taken = request_from(words_of(request));
    ASSERT_EQ(std::tie(taken.verb, taken.path, taken.check_leaks, taken.mutes, taken.ignored,
                       taken.sought),
              std::tie(request.verb, request.path, request.check_leaks, request.mutes,
                       request.ignored, request.sought));
    testing::internal::CaptureStderr();
    emit_event(Event::lack, {request.verb, request.path});
    const std::string lines = testing::internal::GetCapturedStderr();
    const Event event = parse_event(split_lines(lines).at(1)).value();
    ASSERT_EQ(event.kind, Event::lack);
    ASSERT_EQ(event.fields,
              (std::array<std::string, 4>{printable(request.verb), printable(request.path)}));
  }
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
