// HDF4 defines these too, and gtest.h is precompiled.
#undef FAIL
#undef SUCCEED

#include "hdf4/walk.h"

#include <sanitizer/lsan_interface.h>
#include <sys/inotify.h>

#include "formats/hdf4/map.h"
#include "hdf4/access_records.h"
#include "hdf4/edits.h"
#include "hdf4/session.h"
#include "program.h"

namespace scifuzz::test {
namespace {

using Hdf4 = InFolder;

std::string seed(const std::string& name) {
  return content_of(checkout() / "seeds/hdf4" / (name + ".hdf"));
}

Outcome walk(const std::string& file, const Budget& budget = fuzzing_budget) {
  const hdf4::Session session{as_bytes(file)};
  return hdf4::walk(session.path(), budget);
}

TEST_F(Hdf4, WhatIsOverBudgetIsCountedAsSkipped) {
  for (const Budget& budget : {Budget{.objects = 2}, Budget{.bytes = 1}}) {
    const Outcome outcome = walk(seed("dataset_chunked"), budget);
    EXPECT_GT(outcome.skipped, 0);
    EXPECT_EQ(outcome.failed, 0);
  }
}

TEST_F(Hdf4, EachEditSucceedsOnAValidFileAndLeavesItReadable) {
  const std::string file = seed("dataset_int32");
  const hdf4::Session session{as_bytes(file)};
  const Outcome before = hdf4::walk(session.path(), fuzzing_budget);
  EXPECT_EQ(hdf4::edit_file(session.path()), 9);
  const Outcome after = hdf4::walk(session.path(), fuzzing_budget);
  EXPECT_GT(after.read, before.read);
  EXPECT_EQ(after.failed, 0);
}

TEST_F(Hdf4, DamagedValuesAreCountedAsFailed) {
#if __has_feature(address_sanitizer)
  const __lsan::ScopedDisabler the_library_leaks_after_an_error;
#endif
  for (const std::string name : {"dataset_deflate", "image_deflate"}) {
    std::string file = seed(name);
    for (const Structure& structure : hdf4::map_file(as_bytes(file)).structures) {
      if (structure.name == "compressed data") file[structure.offset] ^= 1;
    }
    EXPECT_GT(walk(file).failed, 0) << name;
  }
}

TEST_F(Hdf4, AFileThatStaysOpenDoesNotStandInForTheNext) {
  const std::uint64_t objects = walk(seed("vdata_attributes")).read;
  const std::size_t descriptors = files_in("/proc/self/fd").size();
  for (int round = 0; round < 40; ++round) {
    const hdf4::Session session{as_bytes(seed("dataset_chunked"))};
    ASSERT_NE(Hopen(session.path(), DFACC_READ, 0), -1);
  }
  EXPECT_EQ(walk(seed("vdata_attributes")).read, objects);
  EXPECT_EQ(files_in("/proc/self/fd").size(), descriptors);
}

TEST_F(Hdf4, AccessRecordsThatWereMishandledDoNotReachTheNextInput) {
#if __has_feature(address_sanitizer)
  const __lsan::ScopedDisabler the_library_leaks_after_an_error;
#endif
  namespace records = hdf4::access_records;
  constexpr int32 failed = -1;  // GoogleTest takes the name FAIL
  int32 left_open = failed;
  {
    const hdf4::Session session{as_bytes(seed("dataset_chunked"))};
    left_open = Hstartread(Hopen(session.path(), DFACC_READ, 0), DFTAG_WILDCARD, DFREF_WILDCARD);
    ASSERT_NE(left_open, failed);
    void* const record = records::take();
    records::release(record);
    records::release(record);
  }
  const hdf4::Session session{as_bytes(seed("dataset_chunked"))};
  EXPECT_EQ(Htell(left_open), failed);
  EXPECT_NE(records::take(), records::take());
}

TEST_F(Hdf4, AnExternalElementStaysUnopened) {
  const Descriptor watcher{inotify_init1(IN_NONBLOCK | IN_CLOEXEC)};
  inotify_add_watch(watcher.get(), write("outside", std::string(24, 'x')).c_str(), IN_OPEN);
  const auto was_opened = [&] {
    std::array<char, 4096> events;
    return read(watcher.get(), events.data(), events.size()) > 0;
  };
  const auto read_anyway = [](const char* path) {
    const hdf4::Id<SDend> file{SDstart(path, DFACC_READ)};
    const hdf4::Id<SDendaccess> dataset{SDselect(*file, 0)};
    std::array<int32, 2> start{};
    std::array<int32, 2> count{1, 1};
    int16 value = 0;
    return SDreaddata(*dataset, start.data(), nullptr, count.data(), &value);
  };
  EXPECT_EQ(read_anyway(write("input", seed("dataset_external")).c_str()), 0);
  ASSERT_TRUE(was_opened());
  EXPECT_EQ(read_anyway(hdf4::Session{as_bytes(seed("dataset_external"))}.path()), -1);
  EXPECT_GT(walk(seed("dataset_external")).skipped, 0);
  EXPECT_FALSE(was_opened());
}

TEST_F(Hdf4, ItDefinesNoneOfNetcdfsFunctions) {
  const std::string symbols = run({"nm", "--defined-only", bin() / "hdf4_replay"}).output;
  if (symbols.find(" SDstart\n") == std::string::npos) GTEST_SKIP() << "it is a shared library";
  EXPECT_THAT(symbols, HasSubstr(" sd_ncopen\n"));
  EXPECT_THAT(symbols, Not(HasSubstr(" ncopen\n")));
}

}  // namespace
}  // namespace scifuzz::test
