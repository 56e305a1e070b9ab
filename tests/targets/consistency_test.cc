// The oracle of `repro check`, on an array with one planted fault at a time.
#include "oracle/consistency.h"

#include "oracle/numbers.h"
#include "program.h"

namespace scifuzz::test {
namespace {

using values::Element;
using values::Request;
using Way = Request::Way;
using Fault = std::function<bool(const Request&)>;

// Holds its own indexes. A read that `is_faulty` picks leaves its last element unwritten.
class Counting : public values::Array {
 public:
  explicit Counting(Fault is_faulty) : is_faulty_(std::move(is_faulty)) {
    library = "planted";
    name = "/grid";
    shape = {5, 7};
    element_size = sizeof(double);
    number = Element::float64;
  }

  std::optional<values::Cells> read(const Request& request, std::uint8_t marker) override {
    const Element type = request.as.value_or(Element::float64);
    const std::size_t size = values::traits(type).size;
    Buffer bytes(request.size() * size, marker);
    for (std::uint64_t index = 0; index + (is_faulty_(request) ? 1 : 0) < request.size(); ++index) {
      const values::Value value =
          values::convert(values::index_of(request.position(index), shape), type).value;
      std::memcpy(&bytes[index * size], &value, size);
    }
    return values::Cells{type, std::move(bytes), marker};
  }

  [[nodiscard]] std::string describe(const Request& request) const override {
    return "get" + values::describe_arguments(request);
  }

 private:
  Fault is_faulty_;
};

bool never(const Request& /*request*/) { return false; }

std::string check(const Fault& own, const Fault& peers = never) {
  values::Consistency consistency{std::chrono::hours{1}};
  Counting array{own};
  std::vector<values::Peer> others;
  others.push_back({"a read from memory", std::make_unique<Counting>(peers)});
  testing::internal::CaptureStderr();
  consistency.check(array, others);
  EXPECT_TRUE(consistency.finish({}).opened);
  return testing::internal::GetCapturedStderr();
}

TEST(Consistency, ASoundArrayGivesOnlyTheCounts) {
  EXPECT_THAT(check(never),
              testing::MatchesRegex("\nscifuzz: compared: [1-9][0-9]+\t[1-9][0-9]+\t1\n"));
}

TEST(Consistency, EachKindOfReadIsJudgedAndNoOtherIsBlamed) {
  const auto by_way = [](Way way) { return [way](const Request& one) { return one.way == way; }; };
  const std::vector<std::pair<std::string, Fault>> faults{
      {"a whole read", by_way(Way::whole)},
      {"a single-element read", by_way(Way::single)},
      {"a strided read", by_way(Way::strided)},
      {"a mapped read", by_way(Way::mapped)},
      {"a converted read", [](const Request& one) { return one.as.has_value(); }},
      {"a row read", [](const Request& one) { return one.way == Way::slab && one.count[0] > 1; }}};
  for (const auto& [kind, fault] : faults) {
    const std::string lines = check(fault);
    EXPECT_THAT(lines,
                StartsWith("\nscifuzz: wrong value: planted: " + kind + " differs\t/grid\tat ("));
    EXPECT_EQ(std::count(lines.begin(), lines.end(), '\n'), 4) << lines;
  }
}

TEST(Consistency, ARangeErrorForValuesThatFitIsAFinding) {
  struct Complaining : Counting {
    using Counting::Counting;
    std::optional<values::Cells> read(const Request& request, std::uint8_t marker) override {
      std::optional<values::Cells> cells = Counting::read(request, marker);
      cells->has_range_error = request.as.has_value();
      return cells;
    }
  } array{never};
  std::vector<values::Peer> none;
  testing::internal::CaptureStderr();
  values::Consistency{std::chrono::hours{1}}.check_whole(array, none);
  EXPECT_THAT(
      testing::internal::GetCapturedStderr(),
      StartsWith("\nscifuzz: wrong value: planted: a converted read reports a range error"));
}

TEST(Consistency, AFindingNamesTheIndexBothCallsAndBothValues) {
  EXPECT_THAT(check(never, [](const Request&) { return true; }),
              HasSubstr("a read from memory differs\t/grid\tat (4,6), get (start 0,0; count 5,7) "
                        "gives nothing, and get (start 0,0; count 5,7) gives 34\n"));
}

}  // namespace
}  // namespace scifuzz::test
