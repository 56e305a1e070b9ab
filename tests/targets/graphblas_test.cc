#include <random>

#include "graphblas/binary_io.h"
#include "graphblas/comparison.h"
#include "graphblas/recipe.h"
#include "program.h"

namespace scifuzz::test {
namespace {

using namespace graphblas;

Buffer seed(const std::string& name) {
  const std::string content = content_of(checkout() / "seeds/grb" / (name + ".grb"));
  return {content.begin(), content.end()};
}

std::string refusal_of(Bytes file) {
  try {
    binread(file);
  } catch (const Refusal& refusal) {
    return refusal.what();
  }
  return "accepted";
}

template <typename Value>
std::string refusal_with(const std::string& name, std::size_t offset, Value value) {
  Buffer file = seed(name);
  std::memcpy(&file.at(offset), &value, sizeof value);
  return refusal_of(file);
}

TEST(Binread, NamesTheFieldOfEachRefusal) {
  const std::uint64_t wraps_when_multiplied = 1ULL << 61;
  EXPECT_THAT(refusal_with("python_sparse_row", 0, 's'), StartsWith("text: "));
  EXPECT_THAT(refusal_with("python_sparse_row", 520, 2), StartsWith("orientation: "));
  EXPECT_THAT(refusal_with("python_sparse_row", 524, 102), StartsWith("kind: "));
  EXPECT_THAT(refusal_with("python_sparse_row", 564, unlimited),
              StartsWith("pointers (vectors + 1): "));
  EXPECT_THAT(refusal_with("python_sparse_row", 572, wraps_when_multiplied),
              StartsWith("indices (values): "));
  EXPECT_THAT(refusal_with("python_sparse_row", 580, 13), StartsWith("type code: "));
  EXPECT_THAT(refusal_with("python_sparse_row", 584, 4), StartsWith("type size: "));
  EXPECT_THAT(refusal_with("python_sparse_row", 592, '\2'), StartsWith("iso: "));
  EXPECT_THAT(refusal_with("python_bitmap_row", 548, 1ULL << 62),
              StartsWith("presence (rows * columns): "));
  EXPECT_THAT(refusal_with("lagraph_sparse_row", 568, 11), StartsWith("type code: "));
  EXPECT_THAT(refusal_with("lagraph_sparse_row", 516, 100), StartsWith("kind: "));
  // An index beyond the columns is content, which is the library's to refuse.
  EXPECT_THAT(refusal_with("python_sparse_row", 593 + 4 * 8, 4), StartsWith("arrays: GraphBLAS"));
}

TEST(Binread, RefusesABooleanThatIsNeitherFalseNorTrue) {
  for (const Layout layout : {Layout::sparse, Layout::bitmap}) {
    Buffer file = binwrite(
        *build({.layout = layout, .rows = 1, .columns = 3, .entries = {{{0, 0}, 1}, {{0, 1}, 0}}}),
        Dialect::python);
    const bool has_absent_cell = layout == Layout::bitmap;
    if (has_absent_cell) file.back() = 7;
    ASSERT_EQ(refusal_of(file), "accepted");
    file.at(file.size() - (has_absent_cell ? 2 : 1)) = 2;
    EXPECT_EQ(refusal_of(file), "data: 2 is neither false nor true");
  }
}

TEST(Binread, RefusesEveryTruncation) {
  for (const char* name : {"python_hyper_col", "lagraph_bitmap_row", "python_full_row_iso"}) {
    const Buffer file = seed(name);
    ASSERT_EQ(refusal_of(file), "accepted");
    for (std::size_t size = 0; size < file.size(); ++size) {
      ASSERT_NE(refusal_of(Bytes{file}.first(size)), "accepted") << name << size;
    }
  }
}

std::string difference_between(GrB_Matrix written, GrB_Matrix read, bool with_settings) {
  return first_difference(facts_of(written, with_settings), facts_of(read, with_settings));
}

TEST(Binread, TakesAnyLibraryVersionAndTheWriterStampsOne) {
  const Matrix matrix = binread(seed("python_hyper_row"));
  const Buffer stamped = binwrite(*matrix, Dialect::python, 5'001'007);
  EXPECT_EQ(parse_grb(stamped).library_version, 5'001'007);
  EXPECT_THAT(std::string(as_text(stamped)), HasSubstr("\nv5.1.7 "));
  EXPECT_EQ(difference_between(*matrix, *binread(stamped), true), "");
  EXPECT_THROW(binwrite(*matrix, Dialect::python, 1), Refusal);
  EXPECT_THROW(binwrite(*binread(seed("python_GxB_FC32")), Dialect::lagraph), Refusal);
}

TEST(Binwrite, EveryLayoutAndTypeComesBack) {
  for (std::size_t type = 0; type < value_types.size(); ++type) {
    for (int variant = 0; variant < 16; ++variant) {
      const bool iso = (variant & 8) != 0;
      Recipe recipe{type, static_cast<Layout>(1 << (variant & 3)), (variant & 4) != 0, 2, 3};
      for (GrB_Index cell = recipe.layout == Layout::full ? 0 : 2; cell < 6; ++cell) {
        recipe.entries[{cell / 3, cell % 3}] = iso ? 1 : -static_cast<std::int64_t>(cell % 3);
      }
      const Matrix matrix = build(recipe);
      const Buffer written = binwrite(*matrix, Dialect::python);
      const GrbFile file = parse_grb(written);
      ASSERT_EQ(std::tuple(file.type, file.layout, file.by_column, file.iso),
                std::tuple(type, recipe.layout, recipe.by_column, iso));
      ASSERT_EQ(difference_between(*matrix, *binread(written), true), "");
      if (type >= first_complex_type) continue;
      ASSERT_EQ(difference_between(*matrix, *binread(binwrite(*matrix, Dialect::lagraph)), false),
                "");
    }
  }
}

TEST(Comparison, SeesEachPlantedDifference) {
  const Recipe recipe{
      .type = 4, .rows = 3, .columns = 3, .entries = {{{0, 1}, (1LL << 60) + 1}, {{2, 2}, 5}}};
  const auto difference = [&](const std::function<void(Recipe&)>& change) {
    Recipe changed = recipe;
    change(changed);
    return difference_between(*build(recipe), *build(changed), true);
  };
  EXPECT_THAT(difference([](Recipe& r) { --r.entries[{0, 1}]; }), StartsWith("wrote (0,1) = "));
  EXPECT_THAT(difference([](Recipe& r) { r.entries.erase({2, 2}); }), HasSubstr("no more entries"));
  EXPECT_THAT(difference([](Recipe& r) { r.type = 8; }), StartsWith("wrote type "));
  EXPECT_THAT(difference([](Recipe& r) { r.rows = 4; }), StartsWith("wrote shape "));
  EXPECT_THAT(difference([](Recipe& r) { r.by_column = true; }), StartsWith("wrote orientation "));
  EXPECT_THAT(difference([](Recipe& r) { r.layout = Layout::bitmap; }),
              StartsWith("wrote layout "));
  EXPECT_THAT(difference([](Recipe& r) { r.hyper_switch = 1; }), StartsWith("wrote hyper switch "));
  EXPECT_THAT(difference([](Recipe& r) { r.bitmap_switch = 1; }),
              StartsWith("wrote bitmap switch "));
}

class Grb : public InFolder {
 protected:
  static Entries entries_in(const fs::path& path) {
    return entries_of(*binread(as_bytes(content_of(path))));
  }
};

TEST_F(Grb, RandomRecipesPassTheRoundTripTarget) {
  std::mt19937 random{1};
  for (int number = 0; number < 150; ++number) {
    std::string recipe(random() % 300, '\0');
    for (char& byte : recipe) byte = static_cast<char>(random());
    write("recipes/" + std::to_string(number), recipe);
  }
  const Ended ended = repro({"run", "--target", "grb_roundtrip", "recipes"});
  EXPECT_THAT(ended.output, HasSubstr("150 ok, "));
}

TEST_F(Grb, ThePythonSamplesHaveTheirValues) {
  if (!fs::exists(shared())) GTEST_SKIP() << "no samples";
  for (const fs::path& path : files_in(shared() / "samples/grb")) {
    const std::string name = path.stem();
    if (!name.starts_with("python_")) continue;
    std::map<Position, double> expected;
    for (GrB_Index cell = 0; cell < 12; ++cell) {
      const bool present = name.starts_with("python_full") || (0b1101'0000'1010 >> cell & 1) != 0;
      const GrB_Index whole = cell / 4 * 10 + cell % 4;
      if (present)
        expected[{cell / 4, cell % 4}] =
            name.ends_with("bool") ? 1 : static_cast<double>(whole) + 0.5;
    }
    std::map<Position, double> found;
    for (const auto& [position, value] : entries_in(path)) found[position] = value.second.real();
    EXPECT_EQ(found, expected) << name;
  }
}

// These hold sorted rows, so their arrays give the entries without the library's help.
TEST_F(Grb, TheLagraphSamplesHaveTheirValues) {
  if (!fs::exists(shared())) GTEST_SKIP() << "no samples";
  for (const fs::path& path : files_in(shared() / "samples/grb")) {
    if (path.stem().string().starts_with("python_")) continue;
    const std::string content = content_of(path);
    const auto at = [&]<typename Value>(std::size_t offset, Value value) {
      std::memcpy(&value, &content.at(offset), sizeof value);
      return value;
    };
    const GrB_Index index{};
    std::map<Position, double> expected;
    if (path.stem() == "pygraphblas_test_binfile") {  // A 7 by 7 bitmap of int64.
      for (GrB_Index cell = 0; cell < 49; ++cell) {
        if (content[580 + cell] != 0)
          expected[{cell / 7, cell % 7}] = static_cast<double>(at(629 + 8 * cell, index));
      }
    }
    constexpr std::size_t indices = 580 + 68 * 8;
    constexpr std::size_t data = indices + std::size_t{294} * 8;
    for (GrB_Index row = 0; path.stem().string().starts_with("LAGraph") && row < 67; ++row) {
      for (GrB_Index entry = at(580 + 8 * row, index); entry < at(588 + 8 * row, index); ++entry) {
        expected[{row, at(indices + 8 * entry, index)}] = path.stem().string().ends_with("int32")
                                                              ? at(data + 4 * entry, 0)
                                                              : at(data + 8 * entry, 0.0);
      }
    }
    std::map<Position, double> found;
    for (const auto& [position, value] : entries_in(path)) found[position] = value.second.real();
    EXPECT_GE(expected.size(), 12);
    EXPECT_EQ(found, expected) << path;
  }
}

TEST_F(Grb, TheRealPythonReaderReadsWhatWeWrite) {
  if (readers_python().empty()) GTEST_SKIP() << "SCIFUZZ_PYTHON is not set";
  const std::uint64_t version =
      std::stoull(run({readers_python(), "-c",
                       "import suitesparse_graphblas as g; print(g.lib.GxB_IMPLEMENTATION)"})
                      .output);
  // One process for all files, in which the library can be initialized only once.
  const std::string script =
      "import sys; sys.path.insert(0, sys.argv[1]); import read_grb as r; r.initialize()\n"
      "r.initialize = lambda: None\n"
      "for path in sys.argv[2:]: r.main(path)";
  Words command{readers_python(), "-B", "-c", script, checkout() / "examples/readers"};
  std::vector<double> expected;
  for (const fs::path& path : files_in(checkout() / "seeds/grb")) {
    const Matrix matrix = binread(as_bytes(content_of(path)));
    command.push_back(
        write(path.filename(), std::string(as_text(binwrite(*matrix, Dialect::python, version)))));
    const GrbFile shape = describe(*matrix);
    for (const std::uint64_t number : {shape.rows, shape.columns, shape.values})
      expected.push_back(static_cast<double>(number));
    for (const auto& [position, value] : entries_of(*matrix)) {
      expected.insert(expected.end(), {static_cast<double>(position.first),
                                       static_cast<double>(position.second), value.second.real()});
    }
  }
  const Ended ended = run(command);
  ASSERT_EQ(ended.status, 0) << ended.errors;
  std::istringstream numbers{ended.output};
  EXPECT_EQ(std::vector<double>(std::istream_iterator<double>(numbers), {}), expected);
}

}  // namespace
}  // namespace scifuzz::test
