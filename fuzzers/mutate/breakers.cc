#include "mutate/breakers.h"

#include <algorithm>
#include <map>
#include <numeric>
#include <set>
#include <utility>

#include "mutate/boundary_values.h"
#include "validate/validation.h"

namespace scifuzz {
namespace {

// Of one kind in one kind of structure, after one kind of field. More would seldom break more.
constexpr unsigned fields_of_a_kind = 3;
constexpr std::size_t tiny_file = 256;  // of which all are tried
constexpr std::uint64_t bytes_of_values = 24;
constexpr unsigned remodellings = 40;

class Search {
 public:
  explicit Search(const Format& format) : format_(format) {}

  void vary(std::size_t original, const Buffer& file) {
    if (!validate(file, format_).breaches.empty()) return;
    original_ = original;
    file_ = &file;
    map_ = format_.map(file);
    std::map<std::size_t, const Field*> latest;  // of each name
    std::size_t context = 0;
    for (const Field& field : map_.fields) {
      const std::size_t name = mixed(hash(map_.structures[field.structure].name), hash(field.name));
      if (field.offset == map_.structures[field.structure].offset) context = 0;
      const Field* earlier = std::exchange(latest[name], &field);
      if (field.kind == FieldKind::code && field.size <= 2)
        context = mixed(context, map_.get(file, field));
      const std::size_t form =
          field.size == 1 ? map_.get(file, field) : std::min<std::uint64_t>(field.size, 9);
      // A zero after others often ends a list, and is no entry of it.
      const std::size_t place = earlier == nullptr                                 ? 0
                                : field.is_integer() && map_.get(file, field) == 0 ? 2
                                                                                   : 1;
      const std::size_t kind = mixed(mixed(mixed(name, context), form), place);
      if (++tried_[kind] <= fields_of_a_kind || file.size() <= tiny_file) vary(field, earlier);
    }
    offer(Buffer(file.begin(), file.end() - 1));
    offer(Buffer(file.begin(), file.begin() + static_cast<std::ptrdiff_t>(file.size() / 2)));
    for (unsigned draw = 0;
         format_.remodel != nullptr && draw < remodellings && format_.remodelled_percent > 50;
         ++draw) {
      Buffer changed = file;
      if (format_.remodel(map_, changed, random_)) offer(std::move(changed));
    }
  }

  std::vector<Breaker> finish() {
    std::vector<Breaker> breakers;
    for (const Rule* rule : rules_of(format_)) {
      if (best_.contains(rule)) breakers.push_back(std::move(best_[rule].second));
    }
    return breakers;
  }

 private:
  // Others that it breaks, and then how far its value is from a valid one.
  using Cost = std::pair<std::size_t, std::uint64_t>;

  static std::size_t hash(std::string_view text) { return hash_of(as_bytes(text)); }
  static std::size_t mixed(std::size_t one, std::size_t other) {
    return one * 0x9e3779b97f4a7c15 + other;
  }

  template <typename Edit>
  void offer_edit(Edit edit, bool seals = true) {
    Buffer changed = *file_;
    edit(changed);
    if (changed != *file_) offer(std::move(changed), seals);
  }

  void vary(const Field& field, const Field* earlier) {
    const auto set = [&](const Range& place, std::uint64_t value) {
      offer_edit([&](Buffer& file) { map_.set(file, place, value); },
                 field.kind != FieldKind::checksum);
    };
    if (earlier != nullptr && earlier->size == field.size)
      offer_edit([&](Buffer& file) {
        std::copy_n(&(*file_)[earlier->offset], field.size, &file[field.offset]);
      });
    for (const std::uint64_t size : field.sizes_to_try())
      offer_edit([&](Buffer& file) { map_.resize(map_, file, field, size); });
    if (field.is_integer()) {
      for (const std::uint64_t value : boundary_values(map_, *file_, field)) set(field, value);
      for (std::uint64_t code = 1; field.kind == FieldKind::code && code < 16; ++code)
        set(field, (map_.get(*file_, field) & ~15ULL) + code);
      for (const Field& other :
           field.kind == FieldKind::address ? map_.fields : std::vector<Field>{}) {
        if (other.role == field.role && other.role != Role{} && &other - &field < 64 &&
            &field - &other < 64)
          set(field, map_.get(*file_, other));
      }
      return;
    }
    if (field.kind == FieldKind::reserved) return;
    if (field.kind == FieldKind::text) {
      for (const char letter : {'\0', '/', 'n'})
        set({field.offset, 1}, static_cast<std::uint8_t>(letter));
      offer_edit([&](Buffer& file) { std::fill_n(&file[field.offset], field.size, 'n'); });
      if ((*file_)[field.offset] == '/') lead_elsewhere(field);
      return;
    }
    // Values may hold lengths, addresses and ids.
    for (std::uint64_t at = 0;
         at < std::min(field.size, field.kind == FieldKind::data ? bytes_of_values : 1); ++at)
      set({field.offset + at, 1}, (*file_)[field.offset + at] ^ (at % 4 == 3 ? 0x80U : 0x21U));
  }

  // To each other name of the file, with slashes before it so that the path keeps its length.
  void lead_elsewhere(const Field& path) {
    const auto letters_of = [&](const Field& field) {
      const std::string_view text = as_text(*file_).substr(field.offset, field.size);
      return text.substr(0, text.find('\0'));
    };
    for (const Field& other : map_.fields) {
      if (other.kind != FieldKind::text || letters_of(other).size() >= letters_of(path).size())
        continue;
      std::string text(letters_of(path).size() - letters_of(other).size(), '/');
      text += letters_of(other);
      offer_edit([&](Buffer& file) { std::copy(text.begin(), text.end(), &file[path.offset]); });
    }
  }

  void offer(Buffer file, bool seals = true) {
    // Most changes gain nothing, and that shows without their checksums.
    if (seals && !map_.checksums.empty()) {
      const FormatMap map = format_.map(file, Purpose::explaining);
      if (!improves(map.breaches, nullptr)) return;
      map.repair_checksums(file);
    }
    improves(validate(file, format_).breaches, &file);
  }

  // Keeps the file where one is given.
  bool improves(const std::vector<Breach>& breaches, const Buffer* file) {
    std::set<const Rule*> rules;
    for (const Breach& breach : breaches) rules.insert(breach.rule);
    bool is_better = false;
    for (const Breach& breach : breaches) {
      const std::uint64_t nearest =
          breach.has_bounds() ? breach.nearest_valid() : breach.field.value;
      const Cost cost{rules.size(), std::max(nearest, breach.field.value) -
                                        std::min(nearest, breach.field.value)};
      const auto known = best_.find(breach.rule);
      if (breach.is_another_side || (known != best_.end() && known->second.first <= cost)) continue;
      is_better = true;
      if (file != nullptr) best_[breach.rule] = {cost, {breach.rule, *file, original_}};
    }
    return is_better;
  }

  const Format& format_;
  Random random_{1};
  std::size_t original_ = 0;
  const Buffer* file_ = nullptr;
  FormatMap map_;
  std::map<std::size_t, unsigned> tried_;
  std::map<const Rule*, std::pair<Cost, Breaker>> best_;
};

}  // namespace

std::vector<Breaker> break_each_rule(const Format& format, const std::vector<Buffer>& valid_files) {
  if (format.rules.empty()) return {};
  std::vector<std::size_t> order(valid_files.size());
  std::iota(order.begin(), order.end(), 0);
  std::stable_sort(order.begin(), order.end(), [&](std::size_t one, std::size_t other) {
    return valid_files[one].size() < valid_files[other].size();
  });
  Search search{format};
  for (const std::size_t index : order) {
    if (!valid_files[index].empty()) search.vary(index, valid_files[index]);
  }
  return search.finish();
}

}  // namespace scifuzz
