#include <sys/resource.h>

#include <csignal>
#include <random>

#include "formats/hdf5/map.h"
#include "io/files.h"
#include "minimize/reducer.h"
#include "program.h"

namespace scifuzz::test {
namespace {

std::string noise(std::size_t size, unsigned seed) {
  std::mt19937 random{seed};
  std::string text(size, ' ');
  for (char& letter : text) letter = static_cast<char>('a' + random() % 26);
  return text;
}

class Minimize : public InFolder {
 protected:
  std::string minimized(const std::string& content, const Words& flags = {}) {
    fs::remove("out put");
    Words arguments{"minimize", write("in put", content), "-o", "out put", "--target", "planted"};
    arguments.insert(arguments.end(), flags.begin(), flags.end());
    const Ended ended = planted(arguments);
    EXPECT_EQ(ended.status, 0) << ended.errors;
    EXPECT_EQ(content_of("in put"), content);
    return content_of("out put");
  }

  void expect_refusal(const Words& arguments, const std::string& cause) {
    const Ended ended = planted(arguments);
    EXPECT_EQ(ended.status, 2);
    EXPECT_THAT(ended.errors, HasSubstr(cause));
    EXPECT_FALSE(fs::exists("out"));
  }
};

TEST_F(Minimize, KeepsEachKindOfFault) {
  for (const std::string word : {"<freed>", "<leak>", "<huge>", "<loop>"}) {
    EXPECT_EQ(minimized(noise(37, 1) + word + noise(20, 2), {"--timeout", "1"}), word);
  }
}

TEST_F(Minimize, DoesNotSlideToAnotherBug) {
  // The longer word is the one that strikes first.
  EXPECT_EQ(minimized("<other>" + noise(500, 1) + "<dimension>"), "<dimension>");
}

TEST_F(Minimize, KeepsWhatTheFaultNeedsInAFreshProcess) {
  const std::string input = noise(90, 1) + "<tired>" + noise(90, 2) + "<out>" + noise(90, 3);
  EXPECT_EQ(minimized(input), "<tired><out>");
}

TEST_F(Minimize, AnInterruptionLeavesTheBestFileSoFar) {
  const std::string input = noise(50'000, 1) + "<loop>" + noise(50'000, 2);
  const pid_t process = start(planted_command(
      {"minimize", write("in", input), "-o", "out", "--target", "planted", "--timeout", "1"}));
  EXPECT_TRUE(eventually([&] { return fs::exists("out") && fs::file_size("out") < input.size(); }));
  kill(process, SIGINT);
  const Ended ended = finish(process);
  EXPECT_EQ(ended.status, 2);
  EXPECT_THAT(ended.errors, HasSubstr("best file so far"));
  EXPECT_THAT(content_of("out"), HasSubstr("<loop>"));
}

TEST_F(Minimize, BadInputNamesItsCause) {
  expect_refusal({"minimize", write("a", "calm"), "-o", "out", "--target", "planted"},
                 "does not fail");
  expect_refusal({"minimize", "a", "-o", "out"}, "--target");
  expect_refusal({"minimize", "absent", "-o", "out"}, "No such file");
  expect_refusal({"minimize", write("b", "<other>"), "-o", "./b", "--target", "planted"},
                 "names the input");
  expect_refusal({"minimize", "b", "-o", "out/c", "--target", "planted"}, "cannot write out/c");
}

// A limit on the size of files stands in for a full disk.
TEST_F(Minimize, AFailedWriteLeavesTheOldFileWhole) {
  write("out", "old");
  rlimit limit{};
  getrlimit(RLIMIT_FSIZE, &limit);
  const rlimit small{100, limit.rlim_max};
  std::signal(SIGXFSZ, SIG_IGN);
  setrlimit(RLIMIT_FSIZE, &small);
  std::string message;
  try {
    repro::write_file("out", noise(1000, 1));
  } catch (const std::exception& error) {
    message = error.what();
  }
  setrlimit(RLIMIT_FSIZE, &limit);
  EXPECT_EQ(message, "cannot write out: File too large");
  EXPECT_EQ(content_of("out"), "old");
  EXPECT_EQ(std::distance(fs::directory_iterator("."), {}), 1);
}

bool checksums_are_right(Bytes file) {
  const FormatMap map = hdf5::map_file(file);
  return std::all_of(map.checksums.begin(), map.checksums.end(),
                     [&](const Checksum& checksum) { return map.is_right(file, checksum); });
}

Buffer reduced(Buffer start, const std::function<bool(Bytes)>& is_interesting) {
  repro::Reducer reducer{std::move(start),
                         {{hdf5::map_file},
                          [&](unsigned, Bytes file) { return is_interesting(file); },
                          [](Bytes) {},
                          2,
                          repro::Clock::time_point::max()}};
  repro::reduce(reducer);
  return reducer.best();
}

bool reaches_a_filter(Bytes file) {
  const FormatMap map = hdf5::map_file(file);
  return std::any_of(map.fields.begin(), map.fields.end(), [&](const Field& field) {
    return field.name == "filter id" && map.get(file, field) == 1;
  });
}

TEST(Reducer, ShrinksAChecksummedFileAndKeepsItsChecksumsRight) {
  const Buffer start = repro::read_file(checkout() / "seeds/netcdf4/storage_deflate.nc");
  const Buffer best = reduced(
      start, [](Bytes file) { return checksums_are_right(file) && reaches_a_filter(file); });
  EXPECT_LT(best.size(), start.size() / 4);
  EXPECT_LT(repro::count_non_zero(best), repro::count_non_zero(start) / 10);
}

TEST_F(Minimize, AnHdf5FileIsCompactedAndStillOpens) {
  const Buffer start = repro::read_file(checkout() / "seeds/hdf5/filter_deflate_old.h5");
  repro::Reducer reducer{
      start,
      {{hdf5::map_file},
       [&](unsigned, Bytes file) {
         if (!reaches_a_filter(file)) return false;
         repro::write_file("tried", file);
         return run({"h5ls", "tried/d"}).output.find("Dataset") != std::string::npos;
       },
       [](Bytes) {},
       1,
       repro::Clock::time_point::max()}};
  repro::reduce(reducer);
  // Its two B-tree nodes alone declare more.
  EXPECT_LT(reducer.best().size(), 800);
}

TEST(Reducer, KeepsAWrongChecksumThatTheBugNeeds) {
  Buffer start = repro::read_file(checkout() / "seeds/netcdf4/storage_deflate.nc");
  start[hdf5::map_file(start).checksums.at(0).field.offset] ^= 1;
  const Buffer best = reduced(
      start, [](Bytes file) { return !checksums_are_right(file) && reaches_a_filter(file); });
  EXPECT_LT(repro::count_non_zero(best), repro::count_non_zero(start) / 10);
}

}  // namespace
}  // namespace scifuzz::test
