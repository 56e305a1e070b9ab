#include "minimize/needed_items.h"

#include <algorithm>

#include "formats/format_map.h"

namespace scifuzz::repro {

std::vector<bool> needed_items(std::size_t count,
                               const std::function<bool(const std::vector<bool>&)>& test,
                               Clock::time_point deadline) {
  std::vector<bool> kept(count, true);
  std::vector<Range> open{{0, count}};
  while (!open.empty() && Clock::now() < deadline) {
    const Range part = open.back();
    open.pop_back();
    std::vector<bool> fewer = kept;
    std::fill_n(fewer.begin() + static_cast<std::ptrdiff_t>(part.offset), part.size, false);
    if (part.size != 0 && test(fewer)) {
      kept = std::move(fewer);
    } else if (part.size > 1) {
      open.push_back({part.offset, part.size / 2});
      open.push_back({part.offset + part.size / 2, part.size - part.size / 2});
    }
  }
  return kept;
}

}  // namespace scifuzz::repro
