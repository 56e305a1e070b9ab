#include "lagraph/equality.h"

#include <algorithm>
#include <cmath>

#include "graphblas/recipe.h"
#include "runtime/wrong_value.h"

namespace scifuzz::lagraph {
namespace {

using std::to_string;

constexpr std::uint64_t most_entries = 10'000;

struct Difference {
  std::string kind;  // empty for none
  std::string detail = {};
};

std::string text_of(const graphblas::Position& position) {
  return '(' + to_string(position.first) + ',' + to_string(position.second) + ')';
}

Difference first_difference(GrB_Matrix expected, GrB_Matrix found) {
  const graphblas::GrbFile one = graphblas::describe(expected);
  const graphblas::GrbFile other = graphblas::describe(found);
  if (one.type != other.type) return {"type", std::string(graphblas::value_types[other.type].name)};
  if (one.rows != other.rows || one.columns != other.columns)
    return {"shape", to_string(other.rows) + " by " + to_string(other.columns)};
  if (one.values != other.values)
    return {"number of entries", to_string(other.values) + ", not " + to_string(one.values)};
  if (one.values > most_entries) return {};
  const graphblas::Entries entries = graphblas::entries_of(found);
  for (const auto& [position, value] : graphblas::entries_of(expected)) {
    const auto twin = entries.find(position);
    if (twin == entries.end()) return {"pattern", "no entry at " + text_of(position)};
    const double real = value.second.real();
    const double other_real = twin->second.second.real();
    if (value.first != twin->second.first ||
        (real != other_real && !(std::isnan(real) && std::isnan(other_real)))) {
      return {"value",
              text_of(position) + " is " + to_string(other_real) + ", not " + to_string(real)};
    }
  }
  return {};
}

}  // namespace

void require_equal(GrB_Matrix expected, GrB_Matrix found, const std::string& subject) {
  const Difference difference = first_difference(expected, found);
  const std::string signature = subject + " another " + difference.kind;
  if (!difference.kind.empty() && is_wanted(signature))
    report_wrong_value(signature, difference.detail);
}

}  // namespace scifuzz::lagraph
