// A harness that links the mutator and outlives its crashes.
#include <algorithm>
#include <csignal>

#include "program.h"

namespace scifuzz::test {
namespace {

// Its first inputs are the corpus. Of the others, about one in 64 does what FAULT says.
constexpr const char* harness_source = R"(
#include <pthread.h>
#include <stdint.h>
#include <stdlib.h>
#include <stdio.h>
#include <string.h>
#include <time.h>
#include <unistd.h>
int asked[2], answered[2];
void* echo(void* unused) {
  for (char byte; read(asked[0], &byte, 1) == 1;) write(answered[1], &byte, 1);
  return unused;
}
void ask_a_thread(void) {
  static pthread_t thread;
  char byte = 0;
  if (!thread && !pipe(asked) && !pipe(answered)) pthread_create(&thread, NULL, echo, NULL);
  write(asked[1], &byte, 1);
  read(answered[0], &byte, 1);
}
pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
volatile int has_lock;
void* start_slowly(void* unused) {
  pthread_mutex_lock(&lock);
  has_lock = 1;
  for (clock_t start = clock(); clock() - start < CLOCKS_PER_SEC / 20;) {}
  pthread_mutex_unlock(&lock);
  pause();
  return unused;
}
void start_a_thread(void) {
  pthread_t thread;
  pthread_create(&thread, NULL, start_slowly, NULL);
  while (!has_lock) {}
}
void take(size_t size) { memset(malloc(size), 1, size); }
void one_way(void) { abort(); }
void another_way(void) { abort(); }
int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  static unsigned inputs;
  uint32_t hash = 0;
  for (size_t at = 0; at < size; ++at) hash = (hash + data[at]) * 2654435761u;
  EACH;
  if (++inputs > CORPUS && hash >> 26 == 0) FAULT;
  return 0;
})";

class KeepGoing : public InFolder {
 protected:
  void build(const std::string& fault, const std::string& each = "", int corpus = 4) {
    write("harness.c", harness_source);
    write("corpus/seed", content_of(checkout() / "seeds/netcdf3/cdf1_numbers.nc"));
    run({"cmake", "--install", bin() / "..", "--component", "mutator", "--prefix", "."});
    const Ended built = run(
        {"clang", "-g", "-no-pie", "-fsanitize=address,fuzzer", "-DFAULT=" + fault,
         "-DEACH=" + each, "-DCORPUS=" + std::to_string(corpus), "harness.c", "-o", "harness",
         "-Wl,--undefined=LLVMFuzzerCustomMutator", "lib/libscifuzz_mutator.a", "-lz", "-lstdc++"});
    ASSERT_EQ(built.status, 0) << built.errors;
  }

  static Words command(const Words& flags, const std::string& setting = "1") {
    Words words{"env",
                "SCIFUZZ_KEEP_GOING=" + setting,
                "ASAN_OPTIONS=symbolize=0:detect_leaks=0",
                "./harness",
                "-seed=1",
                "corpus"};
    words.insert(words.end(), flags.begin(), flags.end());
    return words;
  }

  static std::ptrdiff_t saved(const std::string& kind) {
    const std::vector<fs::path> files = files_in(".");
    return std::count_if(files.begin(), files.end(), [&](const fs::path& file) {
      return file.filename().string().starts_with(kind);
    });
  }

  static bool is_running() {
    const std::vector<fs::path> processes = files_in("/proc");
    return std::any_of(processes.begin(), processes.end(), [](const fs::path& process) {
      std::error_code gone;
      return fs::read_symlink(process / "exe", gone) == fs::absolute("harness");
    });
  }
};

TEST_F(KeepGoing, OnlyWhenAskedAndTheExitStatusTellsOfTheCrashes) {
  build("abort()");
  EXPECT_NE(run(command({"-runs=2000"}, "0")).status, 0);
  EXPECT_EQ(saved("crash-"), 1);
  const Ended ended = run(command({"-runs=2000"}));
  EXPECT_EQ(ended.status, 1);
  EXPECT_THAT(ended.errors, HasSubstr("Done 2000 runs"));
  EXPECT_GT(saved("crash-"), 5);
}

TEST_F(KeepGoing, ASoundHarnessEndsWithZero) {
  build("");
  const Ended ended = run(command({"-runs=2000"}));
  EXPECT_EQ(ended.status, 0);
  EXPECT_THAT(ended.errors, HasSubstr("failed inputs: 0"));
}

TEST_F(KeepGoing, AHarnessWithThreadsIsNotForked) {
  build("", "ask_a_thread()");
  const Ended ended = run(command({"-runs=500", "-timeout=60"}));
  EXPECT_EQ(ended.status, 0);
  EXPECT_THAT(ended.errors, Not(HasSubstr("failed inputs")));
}

// On a busy machine libFuzzer's own thread is as late, with a lock of the sanitizer's.
TEST_F(KeepGoing, NoForkIsMadeWhileAThreadIsStarting) {
  build("",
        "if (inputs == 0) start_a_thread(); "
        "if (inputs > 50) { pthread_mutex_lock(&lock); pthread_mutex_unlock(&lock); }");
  const Ended ended = run(command({"-runs=100", "-rss_limit_mb=0", "-timeout=5"}));
  EXPECT_EQ(ended.status, 0) << ended.errors;
}

TEST_F(KeepGoing, ACampaignOutlivesAReportThatNeverEnds) {
  // The first fault stalls as a sanitizer does in a damaged heap.
  build(R"(if (access("stalled", F_OK) == 0) one_way(); else { fopen("stalled", "w"); )"
        R"(fputs("AddressSanitizer:DEADLYSIGNAL\n", stderr); alarm(0); for (;;) pause(); })",
        "", 1000);
  const pid_t campaign = start(repro_command(
      {"fuzz", "--harness", "harness", "--format", "netcdf3", "--time", "0", "--jobs", "1"}));
  EXPECT_TRUE(eventually([] { return !finding_with(" in one_way").empty(); }));
  kill(campaign, SIGINT);
  EXPECT_EQ(finish(campaign).status, 0);
}

TEST_F(KeepGoing, HangsAreStillStoppedAndAKillLeavesNoProcess) {
  build("for (;;) pause()");
  const pid_t fuzzer = start(command({"-timeout=1"}));
  EXPECT_TRUE(eventually([] { return saved("timeout-") >= 2; }));
  kill(fuzzer, SIGKILL);
  finish(fuzzer);
  EXPECT_TRUE(eventually([] { return !is_running(); }));
}

TEST_F(KeepGoing, AnInputThatTakesTooMuchMemoryIsSaved) {
  build("{ take(1100 << 20); take(1100 << 20); for (;;) pause(); }");
  const pid_t fuzzer = start(command({}));
  EXPECT_TRUE(eventually([] { return saved("crash-") >= 1; }));
  kill(fuzzer, SIGKILL);
  finish(fuzzer);
  EXPECT_TRUE(eventually([] { return !is_running(); }));
}

TEST_F(KeepGoing, LeaksThatAddUpEndItAndNoInputIsBlamed) {
  build("", "{ take(1 << 20); usleep(500); }");
  const Ended ended = run(command({}));
  EXPECT_EQ(ended.status, 1);
  EXPECT_THAT(ended.errors, HasSubstr("it has grown beyond 1 GiB"));
  EXPECT_EQ(saved("crash-"), 0);
}

TEST_F(KeepGoing, AHarnessThatNoLongerWorksEndsIt) {
  build("", "if (inputs > 100) abort()");
  const Ended ended = run(command({}));
  EXPECT_EQ(ended.status, 1);
  EXPECT_THAT(ended.errors, HasSubstr("it fails again and again"));
}

TEST_F(KeepGoing, ACampaignTakesEachCrashAsItComes) {
  build("hash & 1 << 20 ? one_way() : another_way()", "", 1000);
  const pid_t campaign = start(repro_command(
      {"fuzz", "--harness", "harness", "--format", "netcdf3", "--time", "0", "--jobs", "1"}));
  EXPECT_TRUE(eventually([] {
    return !finding_with(" in one_way").empty() && !finding_with(" in another_way").empty();
  }));
  kill(campaign, SIGINT);
  EXPECT_EQ(finish(campaign).status, 0);
  EXPECT_TRUE(eventually([] { return !is_running(); }));
}

}  // namespace
}  // namespace scifuzz::test
