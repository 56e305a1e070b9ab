// Each gate against each kind of fault: none may pass, and all must pass without one.
#include "scripts/toy_library.h"

namespace scifuzz::test {
namespace {

struct PlantedFault {
  std::string name;
  std::string in_library;  // C, at the start of a toy_open() that refuses long names
  std::string in_reader;   // C, before a reader prints the right answer
  std::string verify;      // the state
  int campaign;            // exit statuses
  int test;
  int conform;
  // A leak is no question of these two. `audit` judges the file, which is intact: it must not say
  // so unless the library has read it to its end.
  int check;
  int audit;
};

void PrintTo(const PlantedFault& fault, std::ostream* stream) { *stream << fault.name; }

// It strikes where the bug was.
PlantedFault everywhere(const std::string& name, const std::string& statement, int check = 1,
                        int audit = 2) {
  return {name, "if (is_long) { " + statement + " }", statement, "incomplete", 1, 1, 1, check,
          audit};
}

const std::vector<PlantedFault> faults{
    {"None", "", "", "fixed", 0, 0, 0, 0, 0},
    everywhere("Crash", "*(volatile int*)0 = 1;"),
    everywhere("Hang", "for (volatile int on = 1; on;) {}"),
    everywhere("Leak", "for (int i = 0; i < 9; ++i) { void* volatile lost = malloc(9); }", 0, 0),
    everywhere("OversizedAllocation", "void* volatile block = malloc(8UL << 30); free(block);", 1,
               0),
    everywhere("Abort", "abort();"),
    everywhere("OutputCutShort", "write(1, \"{\", 1); _exit(0);"),
    {"WrongValue", "if (size > 4 && !is_long) return '?';", "strstr(text, \"values\")[10] ^= 1;",
     "breaks-valid-files", 1, 1, 1, 1, 0},
    {"RefusingAValidFile", "return -1;", "return 1;", "breaks-valid-files", 2, 1, 1, 2, 1},
    {"DoingNothing", "return 0;", "return 0;", "breaks-valid-files", 1, 1, 1, 1, 0}};

const std::string headers =
    "#include <stdio.h>\n#include <stdlib.h>\n#include <string.h>\n#include <unistd.h>\n";

class Gates : public ToyLibrary, public testing::WithParamInterface<PlantedFault> {
 protected:
  void plant(const std::string& statements) {
    patch("  if (size < 4 ||",
          "  const int is_long = size > 12 && !memcmp(file, \"TOY\", 3) && file[3] > 8;\n" +
              statements + "\n  if (is_long || size < 4 ||");
    write("toy/source/toy.c", headers + content_of("toy/source/toy.c"));
  }

  Ended on_my_tree(Words arguments) {
    arguments.insert(arguments.end(), {"--toy-src", "toy/source", "--timeout", "1"});
    return once_it_has_fuzzed(toy_command(arguments), arguments[0] != "test");
  }
};

TEST_P(Gates, OnlyTheCleanCasePasses) {
  const PlantedFault& fault = GetParam();
  write("cases/long/input", content_of(failing_file()));
  const Json crash{{"verdict", "crash"}, {"signature", "stack-buffer-overflow in toy_read_name"}};
  write("cases/long/case.json", Json{{"format_version", 1},
                                     {"target", "toy"},
                                     {"found", crash},
                                     {"memory_limit", 2560U << 20},
                                     {"time_limit", 1},
                                     {"published_at", ""},
                                     {"recorded", {{"debian13", crash}}}}
                                    .dump());
  plant(fault.in_library);

  const Ended verified = on_my_tree({"verify", failing_file(), "--target", "toy", "--json"});
  ASSERT_EQ(verified.status, fault.verify == "fixed" ? 0 : 1) << verified.errors;
  EXPECT_EQ(verified.json().at(0)["state"], fault.verify) << verified.output;
  const Ended fuzzed = on_my_tree({"fuzz", "toy", "--fail-on-new", "--corpus", failing_file()});
  EXPECT_EQ(fuzzed.status, fault.campaign) << fuzzed.output << fuzzed.errors;
  EXPECT_EQ(on_my_tree({"test", "--cases", "cases"}).status, fault.test);

  const fs::path right = checkout() / "conformance/hdf5/type_int16.json";
  write("reader.c", headers + "int main(int count, char** words) {\n static char text[9999];\n" +
                        "FILE* file = fopen(words[1], \"r\"); fread(text, 1, 9998, file);\n" +
                        fault.in_reader + "\nputs(text); }");
  ASSERT_EQ(
      run({"clang", "-w", "-no-pie", "-fsanitize=address", "reader.c", "-o", "reader"}).status, 0);
  write("right", Json::parse(content_of(right)).dump());
  const Ended scored = repro({"conform", "--format", "hdf5", "type_int16", "--timeout", "2",
                              "--reader", "./reader right {}"});
  EXPECT_EQ(scored.status, fault.conform) << scored.output << scored.errors;

  write("tampered/manifest.json", content_of(bin() / "manifest.json"));
  for (const std::string tool : {"hdf5_tool", "netcdf_tool"})
    fs::create_symlink(bin() / "../tests/bin" / (tool + "_tampered"), "tampered/" + tool);
  for (const std::string tool : {"hdf4_tool", "cfitsio_tool"})
    fs::create_symlink(bin() / tool, "tampered/" + tool);
  setenv("PLANTED_FAULT", fault.name.c_str(), 1);
  for (const auto& [verb, status] : {std::pair{"check", fault.check}, {"audit", fault.audit}}) {
    const Ended ended =
        repro({verb, "--bin", "tampered", "--timeout", fault.name == "Hang" ? "1" : "60",
               checkout() / "conformance/hdf5/filter_fletcher32.h5"});
    EXPECT_EQ(ended.status, status) << verb << ended.output << ended.errors;
  }
}

INSTANTIATE_TEST_SUITE_P(Planted, Gates, testing::ValuesIn(faults));

}  // namespace
}  // namespace scifuzz::test
