#include "mutate/mutator.h"

#include <algorithm>
#include <bit>

#include "mutate/boundary_values.h"
#include "mutate/deflated_chunks.h"

namespace scifuzz {
namespace {

class Mutation {
 public:
  Mutation(const Format& format, const FormatMap& map, Buffer& file, unsigned seed,
           const PlainMutation& plain)
      : format_(format), map_(map), file_(file), random_(seed), plain_(plain) {}

  // Returns false for the share that is left to plain mutation of the whole file.
  bool apply(Bytes donor) {
    if (below(100) < format_.remodelled_percent && remodel()) return true;
    const std::uint64_t roll = below(100);
    if (map_.fields.empty() || (roll < 15 && !map_.is_an_archive)) return false;
    if (roll < 19 && drop_structure()) return true;
    if (roll < 23 && splice(map_, Buffer{file_})) return true;
    note_change("inflate");
    if (roll >= 94 && mutate_deflated_chunk(map_, file_, random_, plain_)) return true;
    if (roll >= 88 && !map_.encoded.empty()) return change_packed_sizes();
    if (roll >= 74 && !donor.empty() && splice(format_.map(donor), donor)) return true;
    if (roll >= 60 && roll < 74 && resize()) return true;
    set(pick_field(), roll < 34);
    return true;
  }

  // Some checks fail only on two fields together, such as an address and a size.
  void apply_to(const Field& field) {
    if (below(4) == 0 && resize(field)) return;
    const auto index = static_cast<std::size_t>(&field - map_.fields.data());
    if (const std::size_t other = index + below(7) - 3;
        below(3) == 0 && other < map_.fields.size() &&
        map_.fields[other].structure == field.structure)
      set(map_.fields[other], false);
    set(field, below(6) == 0);
  }

  [[nodiscard]] Change change() const { return change_; }

 private:
  void note_change(std::string_view way, std::string_view structure = {}) {
    change_ = hash_of(as_bytes(way)) * 31 + hash_of(as_bytes(structure));
  }

  // Values count as alike that are about as long.
  void note_change(std::string_view way, const Field& field, std::uint64_t value) {
    note_change(way, map_.structures[field.structure].name);
    change_ = (change_ * 31 + hash_of(as_bytes(field.name))) * 31 +
              (static_cast<unsigned>(std::bit_width(value)) + 3) / 4;
  }

  std::uint64_t below(std::uint64_t limit) { return random_.below(limit); }

  template <typename Item>
  const Item& pick(const std::vector<Item>& items) {
    return random_.pick(items);
  }

  void set(const Field& field, bool by_the_engine) {
    if (!field.is_integer() || by_the_engine) {
      mutate_in_place(field);
    } else {
      map_.set(file_, field, new_value(field));
    }
    note_change("set", field, field.is_integer() ? map_.get(file_, field) : 0);
  }

  // The rarer its kind of structure in the file, the likelier a field: a long index would otherwise
  // take all the mutations. The first structure, which every file has, gets fewer.
  const Field& pick_field() {
    const Field* best = nullptr;
    std::ptrdiff_t best_cost = 0;
    for (int draw = 0; draw < 2; ++draw) {
      const Field& field = pick(map_.fields);
      const std::string_view name = map_.structures[field.structure].name;
      std::ptrdiff_t cost =
          std::count_if(map_.structures.begin(), map_.structures.end(),
                        [&](const Structure& other) { return other.name == name; });
      if (field.structure == 0 && map_.structures.size() > 8) cost += 4;
      if (field.kind == FieldKind::signature || field.kind == FieldKind::checksum ||
          field.kind == FieldKind::reserved) {
        cost += 1000;
      }
      if (best == nullptr || cost < best_cost) {
        best = &field;
        best_cost = cost;
      }
    }
    return *best;
  }

  std::uint64_t new_value(const Field& field) {
    const std::uint64_t current = map_.get(file_, field);
    if (field.kind == FieldKind::address && below(3) != 0) return other_address(current);
    // A size to which the library adds a header's then wraps around to zero, or just beyond.
    if (field.kind == FieldKind::size && field.size >= 4 && below(6) == 0)
      return (unlimited >> (64 - 8 * field.size)) - below(48);
    switch (below(4)) {
      case 0: return field.kind == FieldKind::code ? (current & ~15ULL) + below(26) : below(17);
      case 1:
        return below(2) == 0 ? current + below(17) - 8 : current ^ (1ULL << below(8 * field.size));
      default: return pick(boundary_values(map_, file_, field));
    }
  }

  // Mostly of the same kind of structure, since any other fails on its signature or checksum.
  std::uint64_t other_address(std::uint64_t current) {
    const auto pointed_at = std::find_if(
        map_.structures.begin(), map_.structures.end(),
        [&](const Structure& one) { return one.offset - map_.base_address == current; });
    std::vector<std::uint64_t> alike;
    for (const Structure& other : map_.structures) {
      if (pointed_at == map_.structures.end()) break;
      if (other.name == pointed_at->name && other.offset != pointed_at->offset) {
        alike.push_back(other.offset);
      }
    }
    const bool any_kind = alike.empty() || below(4) == 0;
    return (any_kind ? pick(map_.structures).offset : pick(alike)) - map_.base_address;
  }

  // The engine knows the dictionary, and the values that the library compares with.
  void mutate_in_place(const Range& range) {
    const auto room = std::span{file_}.subspan(range.offset, range.size);
    plain_(room, room.size());
  }

  // Most filters begin a chunk with sizes of their own, in either byte order, which no map has.
  bool change_packed_sizes() {
    constexpr std::uint64_t longest_header = 24;
    note_change("packed sizes");
    const Range& chunk = pick(map_.encoded);
    const std::uint64_t at = below(std::min<std::uint64_t>(chunk.size, longest_header));
    if (below(2) == 0) {
      mutate_in_place({chunk.offset + at, std::min<std::uint64_t>(chunk.size - at, 8)});
    } else {
      std::uint8_t& byte = file_[chunk.offset + at];
      byte = static_cast<std::uint8_t>(below(2) == 0 ? byte + below(9) - 4 : 1U << below(9));
    }
    return true;
  }

  bool remodel() {
    note_change("remodel");
    for (int draw = 0; draw < 4; ++draw) {
      if (format_.remodel(map_, file_, random_)) return true;
    }
    return false;
  }

  // The file stays consistent, so the library's first checks pass it.
  bool resize() {
    for (int draw = 0; draw < 24 && map_.resize != nullptr; ++draw) {
      if (resize(pick(map_.fields))) return true;
    }
    return false;
  }

  bool resize(const Field& field) {
    const std::span<const std::uint64_t> limits = field.sizes_to_try();
    if (map_.resize == nullptr || !field.is_integer() || limits.empty()) return false;
    const std::uint64_t value = below(2) == 0 ? limits[below(limits.size())] : below(18);
    note_change("resize", field, value);
    return value != map_.get(file_, field) && map_.resize(map_, file_, field, value);
  }

  bool drop_structure() {
    const Structure& structure = pick(map_.structures);
    note_change("drop", structure.name);
    if (structure.removal) map_.remove(file_, structure);
    return structure.removal.has_value();
  }

  // A structure goes over one of its kind, so that two objects come to share a description.
  bool splice(const FormatMap& donor_map, Bytes donor) {
    if (donor_map.structures.empty()) return false;
    note_change("splice");
    if (map_.splice != nullptr && below(4) != 0) {
      return map_.splice(map_, file_, donor_map, donor, random_);
    }
    const Structure& from = pick(donor_map.structures);
    const Bytes part = donor.subspan(from.offset, from.size);
    for (int draw = 0; draw < 16; ++draw) {
      const Structure& to = pick(map_.structures);
      if (to.name != from.name) continue;
      const auto start = file_.begin() + static_cast<std::ptrdiff_t>(to.offset);
      if (map_.keeps_places()) {
        std::copy_n(part.begin(), std::min(from.size, to.size), start);
      } else {
        const auto end = start + static_cast<std::ptrdiff_t>(to.size);
        file_.insert(file_.erase(start, end), part.begin(), part.end());
      }
      return true;
    }
    return false;
  }

  const Format& format_;
  const FormatMap& map_;
  Buffer& file_;
  Random random_;
  const PlainMutation& plain_;
  Change change_ = 0;
};

}  // namespace

std::size_t change_a_byte(std::span<std::uint8_t> room, std::size_t size, std::mt19937& random) {
  if (room.size() > size && random() % 4 == 0) size = 1 + random() % room.size();
  if (size != 0) room[random() % size] = static_cast<std::uint8_t>(random());
  return size;
}

Change make_change(const Format& format, const FormatMap& map, Buffer& file, Bytes donor,
                   std::size_t max_size, unsigned seed, const PlainMutation& plain) {
  const Buffer original = file;
  Mutation mutation{format, map, file, seed, plain};
  if (mutation.apply(donor) && file.size() <= max_size) return mutation.change();
  file = original;
  if (map.is_an_archive) return 0;
  const std::size_t size = file.size();
  // Where everything has an address, a file that grows or shrinks is only refused.
  file.resize(map.keeps_places() ? size : std::max(size, max_size));
  const std::size_t mutated = file.empty() ? 0 : plain(file, size);
  file.resize(map.keeps_places() ? size : mutated);
  return 0;
}

Change change_field(const Format& format, const FormatMap& map, Buffer& file, const Field& field,
                    unsigned seed, const PlainMutation& plain) {
  Mutation mutation{format, map, file, seed, plain};
  mutation.apply_to(field);
  return mutation.change();
}

void repair(const Format& format, const FormatMap& map, Buffer& file) {
  // A change seldom brings a checksum into a file that had none, and mapping it again takes time.
  if (!map.checksums.empty() || map.fields.empty()) format.map(file).repair_checksums(file);
}

void mutate(const Format& format, Buffer& file, Bytes donor, std::size_t max_size, unsigned seed,
            const PlainMutation& plain) {
  const FormatMap map = format.map(file);
  make_change(format, map, file, donor, max_size, seed, plain);
  repair(format, map, file);
}

}  // namespace scifuzz
