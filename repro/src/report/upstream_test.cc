#include "report/upstream_test.h"

#include <fmt/format.h>

#include "builds/catalogue.h"
#include "io/text.h"

namespace scifuzz::repro {
namespace {

constexpr std::string_view plain_registration = R"(In CMakeLists.txt:

    add_executable(test_@name@ test_@name@.c)
    target_link_libraries(test_@name@ PRIVATE <the library>)
    add_test(NAME @name@ COMMAND test_@name@ ${CMAKE_CURRENT_SOURCE_DIR}/@data@)
)";

// So that the test fails as the program did, with no environment around it.
std::string sanitizer_defaults(const Finding& finding, const StandaloneProgram& program) {
  const std::string options = program.environment.substr(program.environment.find('=') + 1);
  return fmt::format("const char* __{}_default_options(void) {{\n  return \"{}\";\n}}\n",
                     finding.sanitizer == "undefined" ? "ubsan" : "asan", options);
}

std::string summary_of(const Finding& finding) {
  std::string text = finding.result.signature;
  if (finding.needs_valgrind()) text += "\n   Run it under valgrind --error-exitcode=1.";
  if (finding.diagnosis && !finding.diagnosis->cause.empty()) {
    for (const Culprit& culprit : finding.diagnosis->cause)
      text += "\n   " + printable(describe(culprit));
  }
  // It stands in a comment, and may hold text from the file.
  return replace_all(replace_all(text, "*/", "* /"), "/*", "/ *");
}

}  // namespace

UpstreamTest make_upstream_test(const Finding& finding, const StandaloneProgram& program,
                                const std::string& name, const Build& build) {
  const TargetFormat& format = format_of(finding.target);
  const Declaration& library = *library_and_its_needs(format.library).at(0);
  UpstreamTest test;
  test.is_in_their_style = !library.test_file.empty();
  const auto named = [&](std::string_view text) {
    return replace_all(replace_all(text, "@name@", name), "@folder@", format.test_folder);
  };
  test.source_path = named(test.is_in_their_style ? library.test_file : "test_@name@.c");
  const fs::path data = named(test.is_in_their_style ? library.test_data : "@name@.bin");
  if (!program.writes_its_file) test.data_path = data;
  // A line that is only for a test with a file of data starts with @with-data@.
  const auto filled = [&](const std::string& pattern) {
    std::string text;
    for (const std::string_view line : split_lines(pattern)) {
      if (line.starts_with(program.writes_its_file ? "@with-data@" : "@without-data@")) continue;
      text += replace_all(replace_all(line, "@with-data@", ""), "@without-data@", "") + '\n';
    }
    return replace_all(named(text), "@data@", data.filename().string());
  };
  if (!test.is_in_their_style) {
    test.source = fmt::format("/* {} */\n{}\n{}", summary_of(finding), program.source,
                              sanitizer_defaults(finding, program));
    test.registration = filled(std::string(plain_registration));
    return test;
  }
  const std::string body = program.source.substr(0, program.source.rfind("int main("));
  test.source = replace_all(filled(read_text(library.folder / "upstream_test.c.in")), "@program@\n",
                            body + sanitizer_defaults(finding, program));
  test.source = replace_all(test.source, "@summary@", summary_of(finding));
  test.registration = filled(read_text(library.folder / "upstream_test.txt"));
  for (const std::string& flag : library.test_flags) {
    test.compile_flags.push_back(
        replace_all(flag, "@source@", build.library(library.name)->source.string()));
  }
  test.generated_headers = library.test_generated_headers;
  return test;
}

}  // namespace scifuzz::repro
