#include "process/work_queue.h"

#include <future>

#include "program.h"

namespace scifuzz::test {
namespace {

using repro::Pace;
using repro::WorkQueue;

TEST(WorkQueue, OneThreadTakesTheUrgentFirstAndTheSlowLast) {
  WorkQueue queue;
  std::string order;
  const auto noting = [&](char letter) {
    return [&order, letter](unsigned /*thread*/) { order += letter; };
  };
  queue.add(Pace::slow, [&](unsigned /*thread*/) { queue.add(Pace::slow, noting('s')); });
  queue.add(Pace::quick, noting('q'));
  queue.add(Pace::urgent, noting('u'));
  queue.run(1);
  EXPECT_EQ(order, "uqs");
}

TEST(WorkQueue, SlowWorkNeverHoldsUpTheQuick) {
  WorkQueue queue;
  std::promise<void> quick_work;
  const std::shared_future<void> is_done = quick_work.get_future();
  std::atomic<int> outlasted = 0;
  for (int slow = 0; slow < 3; ++slow) {
    queue.add(Pace::slow, [&](unsigned /*thread*/) {
      outlasted += is_done.wait_for(std::chrono::minutes{1}) == std::future_status::ready;
    });
  }
  queue.add(Pace::quick, [&](unsigned /*thread*/) { quick_work.set_value(); });
  queue.run(2);
  EXPECT_EQ(outlasted, 3);
}

TEST(WorkQueue, AFailureEndsTheRest) {
  WorkQueue queue;
  bool has_gone_on = false;
  queue.add(Pace::urgent, [](unsigned /*thread*/) { throw std::runtime_error("planted"); });
  queue.add(Pace::quick, [&](unsigned /*thread*/) { has_gone_on = true; });
  EXPECT_THROW(queue.run(1), std::runtime_error);
  EXPECT_FALSE(has_gone_on);
}

}  // namespace
}  // namespace scifuzz::test
