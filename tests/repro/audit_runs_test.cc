// Long runs of `repro audit`: its state file, resuming, and sharing the work under Slurm.
#include <random>

#include "audit/record.h"
#include "audit_examples.h"
#include "auditing.h"

namespace scifuzz::test {
namespace {

class AuditRuns : public Auditing {
 protected:
  Ended slurm_task(int task, int first, int count) {
    using std::to_string;
    return run({"env", "SLURM_ARRAY_TASK_ID=" + to_string(task),
                "SLURM_ARRAY_TASK_MIN=" + to_string(first),
                "SLURM_ARRAY_TASK_COUNT=" + to_string(count), "SLURM_CPUS_PER_TASK=3",
                "REPRO=" + fs::absolute("repro").string(),
                checkout() / "examples/slurm/audit.sbatch", "list", "out", "--bin", bin()});
  }
};

TEST_F(AuditRuns, ARowOfFewerChecksIsNotReused) {
  write("a/x.h5", example("hdf5/type_int16.h5") + std::string(100, 'x'));
  ASSERT_EQ(audit({"a", "--state", "state"}).status, 2);
  for (const char* flag : {"--jobs=1", "--skip-unchanged"}) {
    {
      // As the first version of the state has it, from a run that was interrupted.
      repro::Database state{"state"};
      state.run("UPDATE runs SET finished = 0");
      state.run(
          "UPDATE rows SET libraries = CAST(replace(libraries, ' checks 2', '') AS BLOB), json = ?",
          {R"({"file":"{}","state":"intact","format":"hdf5","size":1,"data_bytes":1,"checksummed_bytes":0})"});
    }
    const Ended ended = audit({"a", "--state", "state", flag});
    EXPECT_THAT(ended.errors, HasSubstr("Resuming"));
    EXPECT_EQ(ended.json().at(0)["state"], "unverified");
  }
}

TEST_F(AuditRuns, NeitherADamagedStateNorAFullDiskStopsIt) {
  for (int number = 0; number < 60; ++number) write("a/" + std::to_string(number) + ".nc", "");
  ASSERT_EQ(audit({"a", "--state", "state"}).status, 1);
  const std::string sound = content_of("state");
  const auto expect_all_rows = [](const Ended& ended) {
    EXPECT_EQ(ended.status, 1) << ended.errors;
    EXPECT_THAT(ended.errors, HasSubstr("60  damaged"));
  };
  std::mt19937 random{1};
  for (std::size_t start = 0; start < sound.size(); start += 2048) {
    std::string damaged = sound;
    for (std::size_t at = start; at < start + 200; ++at) damaged[at] = static_cast<char>(random());
    for (const std::string& state : {damaged, sound.substr(0, start + 100)}) {
      write("state", state);
      expect_all_rows(audit({"a", "--state", "state", "--skip-unchanged"}));
    }
  }
  EXPECT_TRUE(fs::exists("state.damaged"));
  // The lowest limit on the size of files that repro allows stands in for the disk.
  audit({"a/0.nc", "--state", "full"});
  repro::Database{"full"}.run("CREATE TABLE filler AS SELECT zeroblob(65 * 1024 * 1024)");
  Words limited{"prlimit", "--fsize=67108864"};
  for (const std::string& word : command({"a", "--state", "full"})) limited.push_back(word);
  const Ended full = run(limited);
  expect_all_rows(full);
  EXPECT_THAT(full.errors, HasSubstr("cannot be resumed"));
}

TEST_F(AuditRuns, TheSlurmTasksShareAListBetweenThem) {
  write("list", "a\nb\nc\n");
  for (const char* name : {"a", "b", "c"}) write(name, example("hdf5/filter_gzip.h5"));
  write("repro",
        "#!/bin/sh\necho \"$@\" >>calls\nexec '" + (bin() / "repro").string() + "' \"$@\"\n");
  fs::permissions("repro", fs::perms::owner_all);
  const auto files = [] {
    Words all;
    for (const char* task : {"out/1.jsonl", "out/2.jsonl", "out/3.jsonl", "out/4.jsonl"}) {
      for (const Json& row : Ended{0, content_of(task), {}}.json()) all.push_back(row["file"]);
    }
    return all;
  };
  for (const int task : {1, 2, 3, 4}) EXPECT_EQ(slurm_task(task, 1, 4).status, 0);
  EXPECT_EQ(files(), (Words{"a", "b", "c"}));
  EXPECT_THAT(content_of("calls"), HasSubstr("--jobs 3"));

  // Only one is submitted again, and then one that cannot start.
  EXPECT_EQ(slurm_task(2, 2, 1).status, 0);
  write("repro", "#!/bin/sh\nexit 2\n");
  EXPECT_EQ(slurm_task(3, 3, 1).status, 2);
  EXPECT_EQ(files(), (Words{"a", "b", "c"}));
  // The results of a script that kept no shares.
  fs::remove("out/shares");
  EXPECT_THAT(slurm_task(2, 2, 1).errors, HasSubstr("Submit all"));
}

TEST_F(AuditRuns, AnInterruptedRunResumesAndALaterOneMayPassOverUnchangedFiles) {
  const std::string file = example("hdf5/filter_gzip.h5");
  for (int number = 0; number < 1500; ++number) write("a/" + std::to_string(number), file);
  write("a/0", with_chunk_damaged(file, 0));
  // The pipe stays full until the signal has been sent, so the run cannot end before that.
  Words interrupted{
      "sh", "-c",
      R"(mkfifo rows; "$@" >rows & exec <rows; head -c 1000 >/dev/null; kill $!; cat >/dev/null; wait $!)",
      "sh"};
  for (const std::string& word : command({"a", "--jobs", "1"})) interrupted.push_back(word);
  EXPECT_EQ(run(interrupted).status, 2);
  const Ended resumed = audit({"a"});
  EXPECT_THAT(resumed.errors, HasSubstr("are from an earlier run"));
  EXPECT_EQ(resumed.json().size(), 1500);
  EXPECT_EQ(resumed.status, 1);

  write("a/7", file + "more");
  const Ended later = audit({"a", "--skip-unchanged"});
  EXPECT_THAT(later.errors, HasSubstr("1499 unchanged files"));
  EXPECT_EQ(later.status, 1);
  EXPECT_THAT(audit({"a"}).errors, Not(HasSubstr("earlier run")));
}

TEST_F(AuditRuns, AResumedRunReadsAFileWithLinksAgain) {
  const repro::Inventory::Entry entry{"/a.h5", "a.h5", 1, "stamp"};
  for (const bool has_links : {false, true}) {
    const std::string state = has_links ? "with" : "without";
    {
      repro::AuditRecord record{state, "", repro::AuditRecord::Reuse::nothing};
      record.add(entry, {.format = "hdf5", .needs_other_files = has_links});
      record.close(false);
    }
    repro::AuditRecord resumed{state, "", repro::AuditRecord::Reuse::unfinished_run};
    EXPECT_EQ(resumed.find(entry).has_value(), !has_links);
  }
}

}  // namespace
}  // namespace scifuzz::test
