#include "graphblas/comparison.h"

#include <algorithm>
#include <charconv>

#include "graphblas/recipe.h"

namespace scifuzz::graphblas {
namespace {

std::string exactly(double number) {
  std::array<char, 32> text{};
  return {text.data(), std::to_chars(text.data(), text.data() + text.size(), number).ptr};
}

}  // namespace

std::vector<std::string> facts_of(GrB_Matrix matrix, bool with_settings) {
  using std::to_string;
  const GrbFile file = describe(matrix);
  std::vector<std::string> facts{"type " + to_string(file.type),
                                 "shape " + to_string(file.rows) + 'x' + to_string(file.columns),
                                 file.by_column ? "orientation by column" : "orientation by row",
                                 "hyper switch " + exactly(file.hyper_switch)};
  if (with_settings) {
    facts.insert(facts.end(), {"layout " + to_string(static_cast<int>(file.layout)),
                               "sparsity control " + to_string(file.sparsity_control),
                               "bitmap switch " + exactly(file.bitmap_switch)});
  }
  for (const auto& [position, value] : entries_of(matrix)) {
    facts.push_back('(' + to_string(position.first) + ',' + to_string(position.second) +
                    ") = " + to_string(value.first) + " or " + exactly(value.second.real()) + '+' +
                    exactly(value.second.imag()) + 'i');
  }
  return facts;
}

std::string first_difference(const std::vector<std::string>& written,
                             const std::vector<std::string>& read) {
  const auto [left, right] =
      std::mismatch(written.begin(), written.end(), read.begin(), read.end());
  if (left == written.end() && right == read.end()) return {};
  return "wrote " + (left == written.end() ? "no more entries" : *left) + ", read " +
         (right == read.end() ? "no more entries" : *right);
}

}  // namespace scifuzz::graphblas
