#include <set>

#include "builds/catalogue.h"
#include "program.h"

namespace scifuzz::test {
namespace {

// repro reads them as it starts, and the tests that call its functions need them too.
class Declared : public testing::Environment {
  void SetUp() override { repro::learn_declarations(bin()); }
};
const testing::Environment* const declared = testing::AddGlobalTestEnvironment(new Declared);

TEST(Declarations, EveryFormatHasATargetThatReadsIt) {
  const Json manifest = Json::parse(content_of(bin() / "manifest.json"));
  std::set<std::string_view> read;
  for (const Json& target : manifest["targets"]) {
    read.insert(repro::format_of(target["name"].get<std::string>()).name);
  }
  for (const Format* format : all_formats())
    EXPECT_TRUE(read.contains(format->name)) << format->name;
}

}  // namespace

}  // namespace scifuzz::test
