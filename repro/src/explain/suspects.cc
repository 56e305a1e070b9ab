#include "explain/suspects.h"

#include <algorithm>

#include "explain/cause.h"
#include "minimize/needed_items.h"

namespace scifuzz::repro {
namespace {

// Those that can be taken out, in the order of the file and the outer ones first.
std::vector<const Structure*> removable_parts(const FormatMap& map) {
  std::vector<const Structure*> parts;
  for (const Structure& structure : map.structures) {
    if (structure.removal) parts.push_back(&structure);
  }
  std::stable_sort(parts.begin(), parts.end(),
                   [](const Structure* a, const Structure* b) { return a->offset < b->offset; });
  return parts;
}

Buffer without(const FormatMap& map, Bytes file, const std::vector<const Structure*>& parts,
               const std::vector<bool>& kept) {
  std::vector<const Structure*> outermost;
  for (std::size_t index = 0; index < parts.size(); ++index) {
    if (!kept[index] && (outermost.empty() || parts[index]->offset >= outermost.back()->end())) {
      outermost.push_back(parts[index]);
    }
  }
  Buffer reduced(file.begin(), file.end());
  // From the back, since taking an entry out moves what follows it.
  std::for_each(outermost.rbegin(), outermost.rend(),
                [&](const Structure* part) { map.remove(reduced, *part); });
  return reduced;
}

}  // namespace

std::vector<bool> find_suspects(Trials& trials, const FormatMap& map, Bytes file) {
  const std::vector<const Structure*> parts = removable_parts(map);
  const std::vector<bool> needed = needed_items(
      parts.size(),
      [&](const std::vector<bool>& kept) {
        return trials.shows_fault(sealed(trials.mapper(), without(map, file, parts, kept)));
      },
      trials.deadline());

  // Where structures have addresses, what was pointed to only from a removed part is gone as well.
  std::vector<bool> is_left(file.size(), !map.end_of_file);
  const auto mark = [&](const Range& range, bool left) {
    std::fill_n(is_left.begin() + static_cast<std::ptrdiff_t>(range.offset), range.size, left);
  };
  for (const Field& field : trials.mapper()(without(map, file, parts, needed)).fields)
    mark(field, true);
  for (std::size_t index = 0; index < parts.size(); ++index) mark(*parts[index], needed[index]);

  std::vector<bool> suspects;
  suspects.reserve(map.fields.size());
  for (const Field& field : map.fields) suspects.push_back(is_left[field.offset]);
  return suspects;
}

}  // namespace scifuzz::repro
