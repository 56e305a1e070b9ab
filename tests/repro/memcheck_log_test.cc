// Valgrind's log, as a sanitizer's report.
#include "verdict/memcheck_log.h"

#include <array>
#include <random>

#include "program.h"

namespace scifuzz::repro {
namespace {

using testing::EndsWith;
using testing::HasSubstr;

const std::vector<Mapping> mappings = parse_mappings(
    "04800000-04801000 r--p 00000000 08:01 7    /my prefix/libtoy.so\n"
    "04801000-04803000 r-xp 00001000 08:01 7    /my prefix/libtoy.so\n"
    "04900000-04901000 rw-p 00000000 00:00 0\n");

std::string log_of(const std::string& title, const std::string& place) {
  return "==7== Warning: a large range\n==7== memcheck-error\n==7== " + title +
         "\n==7==    at 0x4801234: ??? (in /my prefix/libtoy.so)\n==7==  " + place +
         "\n==7==    at 0x4900010: ???\n==7== \n==7== memcheck-error\n==7== Invalid free()\n";
}

TEST(MemcheckLog, GivesEachErrorTheSanitizersName) {
  for (const auto& [title, place, kind] : std::vector<std::array<std::string, 3>>{
           {"Invalid write of size 4", "Address 0x5000 is 0 bytes after a block of size 8 alloc'd",
            "heap-buffer-overflow"},
           {"Invalid read of size 1", "Address 0x5000 is 4 bytes inside a block of size 8 free'd",
            "heap-use-after-free"},
           {"Invalid read of size 1",
            "Address 0x5000 is not stack'd, malloc'd or (recently) free'd", "SEGV"},
           {"Invalid read of size 1", "Address 0x5000 is on thread 1's stack",
            "stack-use-after-return"},
           {"Invalid free() / delete", "Address 0x5000 is 0 bytes inside a block of size 8 free'd",
            "double-free"},
           {"Invalid free() / delete", "Address 0x5000 is 4 bytes inside a block of size 8 alloc'd",
            "bad-free"},
           {"realloc() with size 0", "Address 0x5000 is 0 bytes inside a block of size 8 alloc'd",
            "invalid-argument"},
           {"Use of uninitialised value of size 8", "Uninitialised value was created",
            "use-of-uninitialized-value"}}) {
    const std::string report = first_memcheck_error(log_of(title, place), mappings).report;
    EXPECT_THAT(report, EndsWith("SUMMARY: Memcheck: " + kind + '\n'));
    EXPECT_THAT(report, HasSubstr("#0 0x4801234  (/my prefix/libtoy.so+0x1234)"));
  }
}

TEST(MemcheckLog, TakesNoWarningForAnError) {
  EXPECT_EQ(first_memcheck_error("==7== Warning: Invalid read\n", mappings).report, "");
  EXPECT_TRUE(first_memcheck_error(
                  log_of("8 bytes in 1 blocks are definitely lost in loss record 1", ""), mappings)
                  .is_leak);
}

TEST(MemcheckLog, KeepsAnErrorWhereverTheLogIsCutOrDamagedAfterIt) {
  const std::string log = log_of("Invalid read of size 1", "Address 0x8 is not stack'd");
  const std::size_t title_end = log.find("size 1");
  std::mt19937 random{1};
  for (int round = 0; round < 2000; ++round) {
    std::string damaged = log.substr(0, title_end + 1 + random() % (log.size() - title_end));
    damaged[title_end + random() % (damaged.size() - title_end)] = static_cast<char>(random());
    EXPECT_THAT(first_memcheck_error(damaged, parse_mappings(damaged)).report,
                HasSubstr("SUMMARY: Memcheck: "));
  }
}

}  // namespace
}  // namespace scifuzz::repro
