// Writes the seeds of the thinc target. Most hold what our writer would tidy away, so they are put
// together field by field.
#include <cstdio>
#include <limits>

#include "generate/output.h"
#include "thinc/model.h"

int main(int argc, char** argv) {
  using namespace scifuzz;
  if (argc != 2) {
    std::fprintf(stderr, "usage: %s FOLDER\n", argv[0]);
    return 2;
  }
  const auto seed = [&](const char* name, std::int32_t capacity,
                        const std::vector<std::pair<std::uint64_t, thinc::Row>>& rows) {
    Buffer file;
    append_value(file, capacity);
    for (const auto& [id, row] : rows) {
      append_value(file, id);
      append_value(file, static_cast<std::int32_t>(row.size()));
      for (const thinc::Weight& weight : row) append_value(file, weight);
    }
    seeds::write_seed(std::filesystem::path(argv[1]) / name, file);
  };
  using Limits = std::numeric_limits<float>;
  seed("no_rows", 8, {});
  seed("rows", 16, {{1, {{0, 0.5}, {3, -1.25}}}, {0xfedcba9876543210, {{7, 2}}}});
  seed("legacy_capacity", 92, {{1, {{0, 1}}}});
  seed("empty_row", 8, {{1, {}}, {2, {{0, 1}}}});
  seed("unsorted_keys", 8, {{1, {{9, 1}, {2, 2}, {5, 3}}}});
  seed("negative_key", 8, {{1, {{4, 1}, {-1, 2}, {6, 3}}}});
  seed("duplicate_id", 8, {{1, {{0, 1}}}, {1, {{0, 2}}}});
  seed("odd_weights", 8,
       {{1, {{0, Limits::quiet_NaN()}, {1, Limits::infinity()}, {2, Limits::denorm_min()}}}});
}
