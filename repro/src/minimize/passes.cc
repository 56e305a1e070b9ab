// The ways to make a file simpler. Those that use the map do nothing on an unknown format.
#include <algorithm>
#include <bit>
#include <map>

#include "minimize/reducer.h"

namespace scifuzz::repro {
namespace {

using Queue = Reducer::Queue;

constexpr std::size_t tried_one_by_one = 8;
constexpr std::size_t long_name = 64;

void zero(Buffer& file, const Range& range) {
  const std::uint64_t end = std::min<std::uint64_t>(range.end(), file.size());
  for (std::uint64_t at = range.offset; at < end; ++at) file[at] = 0;
}

// Tries `edit` on all of the items, then on each half, and so on. Later items go first, since
// removing one moves only what follows it.
template <typename Item, typename Edit>
bool bisect(Reducer& reducer, const std::vector<Item>& items, Edit edit) {
  Queue queue;
  std::function<void(std::span<const Item>)> plan = [&](std::span<const Item> part) {
    if (part.empty()) return;
    queue.push_front({[&, part](Buffer& file) { edit(file, part); },
                      [&, part] {
                        if (part.size() == 1) return;
                        // Most of so few are needed, and halving would take twice the trials.
                        if (part.size() <= tried_one_by_one) {
                          for (const Item& item : part) plan({&item, 1});
                          return;
                        }
                        plan(part.first(part.size() / 2));
                        plan(part.subspan(part.size() / 2));
                      }});
  };
  plan(items);
  return reducer.work(queue);
}

bool zero_ranges(Reducer& reducer, const std::vector<Range>& ranges) {
  return bisect(reducer, ranges, [](Buffer& file, std::span<const Range> part) {
    for (const Range& range : part) zero(file, range);
  });
}

bool cut_tail(Reducer& reducer) {
  bool improved = false;
  for (std::size_t step = std::bit_floor(reducer.best().size()); step > 0; step /= 2) {
    const std::size_t size = reducer.best().size() - std::min(step, reducer.best().size());
    // Some bugs need the file to claim more than it has.
    Queue queue{{[&, size](Buffer& file) { reducer.map(file).truncate(file, size); }},
                {[size](Buffer& file) { file.resize(size); }}};
    improved |= reducer.work(queue);
  }
  return improved;
}

bool zero_opaque(Reducer& reducer) {
  return zero_ranges(reducer, reducer.map(reducer.best()).opaque_ranges(reducer.best().size()));
}

// Drops messages, links, attributes, variables and chunks.
bool drop_structures(Reducer& reducer) {
  std::vector<std::uint64_t> offsets;
  for (const Structure& structure : reducer.map(reducer.best()).structures) {
    if (structure.removal) offsets.push_back(structure.offset);
  }
  std::sort(offsets.begin(), offsets.end());
  return bisect(reducer, offsets, [&](Buffer& file, std::span<const std::uint64_t> part) {
    const FormatMap map = reducer.map(file);
    std::map<std::uint64_t, const Structure*> chosen;
    for (const Structure& structure : map.structures) {
      if (structure.removal && std::binary_search(part.begin(), part.end(), structure.offset)) {
        chosen.emplace(structure.offset, &structure);
      }
    }
    std::vector<const Structure*> outermost;
    for (const auto& [offset, structure] : chosen) {
      if (outermost.empty() || offset >= outermost.back()->end()) outermost.push_back(structure);
    }
    std::for_each(outermost.rbegin(), outermost.rend(),
                  [&](const Structure* structure) { map.remove(file, *structure); });
  });
}

bool is_zero(Bytes file, const Range& range) {
  return count_non_zero(file.subspan(range.offset, range.size)) == 0;
}

bool zero_structures(Reducer& reducer) {
  Queue queue;
  for (const Structure& structure : reducer.map(reducer.best()).structures) {
    if (structure.removal) continue;
    queue.push_back({[range = Range{structure}](Buffer& file) { zero(file, range); }});
  }
  return reducer.work(queue);
}

bool zero_fields(Reducer& reducer) {
  std::vector<Range> fields;
  for (const Field& field : reducer.map(reducer.best()).fields) {
    // Without its signature a structure is gone, which zero_structures() has tried.
    const bool holds_content =
        field.kind != FieldKind::signature && field.kind != FieldKind::checksum;
    if (holds_content && !is_zero(reducer.best(), field)) fields.push_back(field);
  }
  return zero_ranges(reducer, fields);
}

bool zero_bytes(Reducer& reducer) {
  const Buffer& best = reducer.best();
  std::vector<bool> settled(best.size());
  for (const Field& field : reducer.map(best).fields) {
    // zero_fields() has just tried a field's only byte that is not zero.
    // A name that is still long is needed for its length.
    if (field.kind == FieldKind::signature || field.kind == FieldKind::checksum ||
        field.kind == FieldKind::address ||
        (field.kind == FieldKind::text && field.size > long_name) ||
        count_non_zero(Bytes{best}.subspan(field.offset, field.size)) == 1) {
      std::fill_n(settled.begin() + static_cast<std::ptrdiff_t>(field.offset), field.size, true);
    }
  }
  // Single bytes once few are left, and blocks until then.
  const std::uint64_t block = 1 + count_non_zero(best) / 4096;
  std::vector<Range> ranges;
  for (std::uint64_t at = 0; at < best.size(); ++at) {
    if (best[at] == 0 || settled[at]) continue;
    ranges.push_back({at, block});
    at += block - 1;
  }
  return zero_ranges(reducer, ranges);
}

bool cut_out(Reducer& reducer, std::vector<Range> gaps) {
  std::sort(gaps.begin(), gaps.end(),
            [](const Range& a, const Range& b) { return a.offset < b.offset; });
  return bisect(reducer, gaps, [&](Buffer& file, std::span<const Range> part) {
    std::for_each(part.rbegin(), part.rend(), [&](const Range& gap) {
      if (gap.end() <= file.size()) reducer.map(file).cut_out(file, gap);
    });
  });
}

// What is no longer used is cut out, and the rest moves up.
bool close_gaps(Reducer& reducer) {
  const FormatMap map = reducer.map(reducer.best());
  std::vector<Range> gaps(map.fillers.begin(), map.fillers.end());
  for (const Range& range : map.opaque_ranges(reducer.best().size())) {
    const bool is_in_a_structure =
        std::any_of(map.structures.begin(), map.structures.end(), [&](const Structure& one) {
          return one.offset < range.offset && range.offset < one.end();
        });
    if (!is_in_a_structure && range.offset > map.base_address) gaps.push_back(range);
  }
  return cut_out(reducer, gaps);
}

// A structure can lie over the zeros at the end of another, which nothing may read.
bool overlap_structures(Reducer& reducer) {
  const Buffer& file = reducer.best();
  const FormatMap map = reducer.map(file);
  std::map<std::uint64_t, Range> gaps;
  for (const Field& field : map.fields) {
    if (field.kind != FieldKind::address) continue;
    const std::uint64_t start = saturating_add(map.get(file, field), map.base_address);
    if (start > file.size()) continue;
    std::uint64_t zeros = 0;
    while (zeros < start && file[start - zeros - 1] == 0) ++zeros;
    // The first few are the high bytes of a number, or end a name.
    constexpr std::uint64_t kept = 8;
    if (zeros > kept) gaps[start] = {start - zeros + kept, zeros - kept};
  }
  std::vector<Range> ranges;
  for (const auto& [start, gap] : gaps) {
    if (ranges.empty() || gap.offset >= ranges.back().end()) ranges.push_back(gap);
  }
  return cut_out(reducer, ranges);
}

bool lower_capacities(Reducer& reducer) {
  const FormatMap map = reducer.map(reducer.best());
  return bisect(reducer, map.capacities, [&](Buffer& file, std::span<const Range> part) {
    for (const Range& field : part) map.set(file, field, 1);
  });
}

// Names, values and lists become as short as they can be, and the file stays consistent.
bool shrink_sizes(Reducer& reducer) {
  const FormatMap map = reducer.map(reducer.best());
  Queue queue;
  for (const Field& field : map.fields) {
    if (!field.is_integer() || field.sizes == nullptr || map.get(reducer.best(), field) <= 2)
      continue;
    queue.push_front({[&, offset = field.offset](Buffer& file) {
      const FormatMap now = reducer.map(file);
      if (const Field* size = now.field_at(offset)) now.resize(now, file, *size, 2);
    }});
  }
  return reducer.work(queue);
}

bool delete_blocks(Reducer& reducer) {
  constexpr std::size_t most_blocks = 256;
  // Where everything has an address, deleting bytes moves it all.
  if (reducer.map(reducer.best()).keeps_places()) return false;
  bool improved = false;
  for (std::size_t block = std::bit_floor(reducer.best().size());
       block >= reducer.smallest_block() && reducer.best().size() / block <= most_blocks;
       block /= 2) {
    const std::size_t finest = std::max<std::size_t>(4, reducer.smallest_block());
    const std::size_t stride =
        reducer.best().size() <= most_blocks ? std::min(block, finest) : block;
    Queue queue;
    for (std::size_t start = 0; start < reducer.best().size(); start += stride) {
      queue.push_front({[=](Buffer& file) {
        const auto at = [&](std::size_t offset) {
          return file.begin() + static_cast<std::ptrdiff_t>(std::min(offset, file.size()));
        };
        file.erase(at(start), at(start + block));
      }});
    }
    improved |= reducer.work(queue);
  }
  return improved;
}

}  // namespace

void reduce(Reducer& reducer) {
  for (bool worthwhile = true; worthwhile;) {
    // The cheap passes that remove much run until they stall, before the fine ones have a turn.
    for (bool improved = true; improved;) {
      improved = cut_tail(reducer);
      improved |= drop_structures(reducer);
      improved |= zero_opaque(reducer);
    }
    const std::size_t size = reducer.best().size();
    const std::size_t non_zero = count_non_zero(reducer.best());
    for (const auto pass : {delete_blocks, zero_structures, zero_fields, zero_bytes}) pass(reducer);
    cut_tail(reducer);
    // Another round costs as much as this one, and after a small gain finds next to nothing.
    worthwhile = reducer.best().size() < size || 3 * count_non_zero(reducer.best()) < 2 * non_zero;
  }
  // Last, since these move what the cause of a finding is known by.
  shrink_sizes(reducer);
  if (!reducer.map(reducer.best()).keeps_places()) return;
  for (const auto pass : {lower_capacities, close_gaps, overlap_structures, cut_tail})
    pass(reducer);
}

}  // namespace scifuzz::repro
