// What the machine lacks is never a library's bug.
#include <sched.h>

#include <array>
#include <csignal>

#include "program.h"

namespace scifuzz::test {
namespace {

class Machine : public InFolder {
 protected:
  Ended after(const std::string& setting, const Words& command) {
    Words words{"bash", "-c", setting + R"( && exec "$@")", "bash"};
    words.insert(words.end(), command.begin(), command.end());
    return run(words);
  }

  static Words recipes() {
    return repro_command(
        {"run", "--target", "netcdf_roundtrip", checkout() / "seeds/netcdf_roundtrip"});
  }
};

TEST_F(Machine, ALowUlimitIsNamedAndNothingIsStored) {
  for (const std::string limit : {"-f 8", "-v 4000000", "-d 4000000", "-s 256", "-n 20", "-t 5"}) {
    for (const Words& command : {recipes(), repro_command({"fuzz", "netcdf", "--time", "1"})}) {
      const Ended ended = after("ulimit " + limit, command);
      EXPECT_EQ(ended.status, 2) << limit;
      EXPECT_THAT(ended.errors,
                  HasSubstr("ulimit " + limit.substr(0, 2) + " is" + limit.substr(2)));
    }
  }
  EXPECT_TRUE(files_in("campaign/findings").empty());
}

TEST_F(Machine, AMissingTemporaryFolderIsNamed) {
  const Ended ended = after("export TMPDIR=absent", recipes());
  EXPECT_EQ(ended.status, 2);
  EXPECT_THAT(ended.errors, HasSubstr("TMPDIR"));
}

TEST_F(Machine, ATemporaryFolderThatFillsUpStopsACampaign) {
  const std::string mount = "mkdir -p small && mount -t tmpfs -o size=32M none small";
  const Words apart{"unshare", "--map-root-user", "--mount", "bash", "-c"};
  Words command = apart;
  command.push_back(mount);
  if (run(command).status != 0) GTEST_SKIP() << "no file system can be mounted here";
  // It is filled once the fuzzer has run, and kept so.
  command.back() += R"(
    (until ls campaign/history/* >/dev/null 2>&1 || [[ -e ended ]]; do sleep 0.1; done
     while [[ ! -e ended ]]; do cat /dev/zero >>small/full 2>/dev/null; sleep 0.05; done) &
    TMPDIR=$PWD/small "$0" fuzz netcdf_roundtrip --jobs 1 --time 200; status=$?; touch ended; exit $status)";
  command.push_back(bin() / "repro");
  const Ended ended = run(command);
  EXPECT_EQ(ended.status, 2);
  EXPECT_THAT(ended.errors, HasSubstr("No space left on device"));
  for (const fs::path& finding : files_in("campaign/findings")) {
    const std::string stored = content_of(finding / "finding.json");
    EXPECT_THAT(stored,
                Not(testing::ContainsRegex("netCDF-.: nc_(create|close|enddef) fails|No space")));
    // These calls also fail for a store that has room, and then they do so here too.
    if (stored.find("NCZarr: nc_") != std::string::npos)
      EXPECT_EQ(repro({"run", finding / "minimized"}).status, 1) << stored;
  }
}

TEST_F(Machine, WaitingForAProcessorMakesNoTimeout) {
  const Words on_one_core{"taskset", "--cpu-list", std::to_string(sched_getcpu())};
  Words command = on_one_core;
  command.insert(command.end(), {"setsid", "sh", "-c", "while :; do :; done"});
  std::array<pid_t, 8> loops{};
  for (pid_t& loop : loops) loop = start(command);
  command =
      planted_command({"run", "--timeout", "1", "--target", "planted", write("input", "<work>")});
  command.insert(command.begin(), on_one_core.begin(), on_one_core.end());
  const Ended ended = run(command);
  for (const pid_t loop : loops) kill(loop, SIGKILL);
  for (const pid_t loop : loops) finish(loop);
  EXPECT_THAT(ended.output, StartsWith("ok "));
}

TEST_F(Machine, AFileSystemWithoutLocksWillDo) {
  write("no_locks.c", "#include <errno.h>\nint flock(int f, int o) { errno = ENOSYS; return -1; }");
  ASSERT_EQ(run({"clang", "-shared", "-fPIC", "no_locks.c", "-o", "no_locks.so"}).status, 0);
  const Ended ended =
      after("export LD_PRELOAD=./no_locks.so",
            repro_command({"audit", "--bin", bin(), "--state", "state", write("notes", "text")}));
  EXPECT_THAT(ended.errors, HasSubstr("without locks"));
  EXPECT_THAT(ended.output, HasSubstr("other"));
}

}  // namespace

}  // namespace scifuzz::test
