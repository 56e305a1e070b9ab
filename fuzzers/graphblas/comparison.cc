#include "graphblas/comparison.h"

#include <algorithm>

#include "graphblas/recipe.h"

namespace scifuzz::graphblas {
namespace {

std::string describe_entry(const Entries& entries, Entries::const_iterator entry) {
  if (entry == entries.end()) return "no more entries";
  const auto& [position, value] = *entry;
  return "(" + std::to_string(position.first) + "," + std::to_string(position.second) +
         ") = " + std::to_string(value.first) + " or " + std::to_string(value.second.real()) + "+" +
         std::to_string(value.second.imag()) + "i";
}

}  // namespace

std::string first_difference(GrB_Matrix expected, GrB_Matrix actual, bool with_settings) {
  const GrbFile wanted = describe(expected);
  const GrbFile found = describe(actual);
  if (wanted.type != found.type) return "type";
  if (wanted.rows != found.rows || wanted.columns != found.columns) return "shape";

  const Entries before = entries_of(expected);
  const Entries after = entries_of(actual);
  const auto [left, right] =
      std::mismatch(before.begin(), before.end(), after.begin(), after.end());
  if (left != before.end() || right != after.end()) {
    return "wrote " + describe_entry(before, left) + ", read " + describe_entry(after, right);
  }

  if (wanted.by_column != found.by_column) return "orientation";
  if (wanted.hyper_switch != found.hyper_switch) return "hyper switch";
  if (!with_settings) return {};
  if (wanted.layout != found.layout) return "layout";
  if (wanted.sparsity_control != found.sparsity_control) return "sparsity control";
  return wanted.bitmap_switch != found.bitmap_switch ? "bitmap switch" : "";
}

}  // namespace scifuzz::graphblas
