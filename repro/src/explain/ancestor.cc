#include "explain/ancestor.h"

#include <fmt/format.h>

#include <algorithm>
#include <limits>

#include "minimize/needed_items.h"

namespace scifuzz::repro {
namespace {

constexpr std::size_t no_structure = std::numeric_limits<std::size_t>::max();

bool differs(Bytes one, Bytes other, const Range& range) {
  return as_text(one.subspan(range.offset, range.size)) !=
         as_text(other.subspan(range.offset, range.size));
}

void copy_range(Bytes from, Buffer& to, const Range& range) {
  std::copy_n(&from[range.offset], range.size, &to[range.offset]);
}

// The ancestor's fields that the input has changed, and the changed bytes between them.
std::vector<Field> differences(const FormatMap& map, Bytes ancestor, Bytes input) {
  std::vector<Field> fields = map.fields;
  for (const Range& gap : map.opaque_ranges(ancestor.size())) {
    const auto around = std::find_if(
        map.structures.rbegin(), map.structures.rend(),
        [&](const Structure& one) { return one.offset <= gap.offset && gap.offset < one.end(); });
    const std::size_t structure =
        around == map.structures.rend()
            ? no_structure
            : static_cast<std::size_t>(map.structures.rend() - around) - 1;
    fields.push_back({gap, "bytes", FieldKind::data, structure});
  }
  for (Field& field : fields)
    field.size = std::min(field.end(), input.size()) - std::min(field.offset, input.size());
  std::erase_if(fields, [&](const Field& field) {
    return field.size == 0 || field.kind == FieldKind::checksum || !differs(ancestor, input, field);
  });
  std::stable_sort(fields.begin(), fields.end(),
                   [](const Field& a, const Field& b) { return a.offset < b.offset; });
  fields.erase(std::unique(fields.begin(), fields.end(),
                           [](const Field& a, const Field& b) { return a.offset == b.offset; }),
               fields.end());
  return fields;
}

// What the input has gained at its end does nothing until a field points there.
Buffer with_tail_of(const FormatMap& map, Bytes ancestor, Bytes input) {
  Buffer file(ancestor.begin(), ancestor.end());
  if (input.size() > ancestor.size()) map.extend(file, input.subspan(ancestor.size()));
  return file;
}

// The last entry or message that lies where the valid file has none: the differences point to it.
const Structure* brought_in(const FormatMap& now, const FormatMap& before) {
  std::uint64_t end = 0;
  for (const Structure& old : before.structures) end = std::max(end, old.end());
  const auto found =
      std::find_if(now.structures.rbegin(), now.structures.rend(),
                   [&](const Structure& one) { return one.removal && one.offset >= end; });
  return found == now.structures.rend() ? nullptr : &*found;
}

// The innermost one that holds the range. Null for a list, or an object's whole header, which would
// say nothing.
const Structure* structure_around(const FormatMap& map, const Range& range) {
  const auto holds = [](const Range& outer, const Range& inner) {
    return outer.offset <= inner.offset && inner.end() <= outer.end();
  };
  const Structure* around = nullptr;
  for (const Structure& one : map.structures) {
    if (holds(one, range) && (around == nullptr || one.size < around->size)) around = &one;
  }
  if (around == nullptr || around->removal) return around;
  const bool is_list =
      std::any_of(map.structures.begin(), map.structures.end(),
                  [&](const Structure& inner) { return inner.removal && holds(*around, inner); });
  return is_list ? nullptr : around;
}

}  // namespace

std::int64_t likeness_of(Bytes valid_file, Bytes input) {
  std::int64_t likeness = 0;
  for (std::size_t at = 0; at < valid_file.size(); ++at) {
    // Zeros agree in any two files.
    if (at >= input.size() || valid_file[at] != input[at])
      --likeness;
    else if (valid_file[at] != 0)
      ++likeness;
  }
  return likeness;
}

Buffer nearest_of(const std::vector<fs::path>& valid_files, Bytes input) {
  Buffer nearest;
  std::int64_t best = 0;
  for (const fs::path& path : valid_files) {
    Buffer file = read_file(path);
    const std::int64_t likeness = likeness_of(file, input);
    if (likeness <= best) continue;
    best = likeness;
    nearest = std::move(file);
  }
  return nearest;
}

Buffer twin_among(const std::vector<fs::path>& valid_files, Bytes input) {
  constexpr std::size_t most_different_bytes = 32;
  Buffer nearest = nearest_of(valid_files, input);
  if (nearest.size() != input.size()) return {};
  std::size_t different = 0;
  for (std::size_t at = 0; at < input.size(); ++at) different += nearest[at] != input[at] ? 1 : 0;
  return different <= most_different_bytes ? nearest : Buffer{};
}

std::optional<Descent> undo_differences(Trials& trials, Bytes ancestor) {
  const Buffer& input = trials.fault().input;
  const FormatMap map = trials.mapper()(ancestor);
  const Buffer whole = sealed(trials.mapper(), with_tail_of(map, ancestor, input));
  const std::vector<Field> changed = differences(map, Bytes{whole}.first(ancestor.size()), input);
  // The last item is the input's length, where it is the shorter one.
  const auto with = [&](const std::vector<bool>& kept) {
    Buffer file = whole;
    for (std::size_t index = 0; index < changed.size(); ++index) {
      if (kept[index]) copy_range(input, file, changed[index]);
    }
    if (kept.back()) file.resize(input.size());
    return sealed(trials.mapper(), std::move(file));
  };
  const auto fails = [&](const std::vector<bool>& kept) { return trials.shows_fault(with(kept)); };
  if (!fails(std::vector(changed.size() + 1, true)) || !trials.confirms(whole)) return {};
  const std::vector<bool> needed = needed_items(changed.size() + 1, fails, trials.deadline());

  Descent descent{with(needed), whole, {}};
  const FormatMap now = trials.mapper()(descent.failing);
  for (std::size_t index = 0; index < changed.size(); ++index) {
    if (!needed[index]) continue;
    const Field& old = changed[index];
    const std::string_view structure =
        old.structure == no_structure ? "(not mapped)" : map.structures[old.structure].name;
    descent.fields.push_back(blame(now, structure, old, descent.failing, whole));
  }
  if (descent.failing.size() < whole.size()) {
    descent.fields.push_back({"file",
                              "length",
                              {input.size(), 0},
                              std::to_string(input.size()),
                              input.size(),
                              std::to_string(whole.size()),
                              false});
  }
  return descent.fields.empty() ? std::nullopt : std::optional{std::move(descent)};
}

Buffer undo_only(const Descent& descent, Mapper mapper, Buffer input) {
  for (const Culprit& field : descent.fields) {
    if (field.place.size == 0) {
      input.insert(input.end(), &descent.mended[input.size()],
                   descent.mended.data() + descent.mended.size());
    } else {
      copy_range(descent.mended, input, field.place);
    }
  }
  return sealed(mapper, std::move(input));
}

std::optional<Cause> cause_of(const Descent& descent, Mapper mapper) {
  const FormatMap before = mapper(descent.mended);
  const FormatMap now = mapper(descent.failing);
  const std::uint64_t first = descent.fields.front().place.offset;
  const Structure* around =
      structure_around(before, {first, descent.fields.back().place.end() - first});
  if (const Structure* added = brought_in(now, before); added != nullptr && around != nullptr) {
    return Cause{{std::string(added->name),
                  whole_structure,
                  *added,
                  "does not suit its object",
                  {},
                  "none",
                  false}};
  }
  if (descent.fields.size() <= most_culprits) return descent.fields;
  if (around == nullptr) return {};
  const Field* opening = now.field_at(around->offset);
  return Cause{
      {std::string(opening != nullptr ? now.structures[opening->structure].name : around->name),
       whole_structure,
       *around,
       fmt::format("{} fields differ", descent.fields.size()),
       {},
       "the valid file's",
       false}};
}

}  // namespace scifuzz::repro
