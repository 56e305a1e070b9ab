#include "survey/hdf5.h"

#include <deque>

#include "formats/hdf5/model.h"
#include "formats/hdf5/rules.h"

namespace scifuzz::hdf5 {
namespace {

using namespace map;
using std::to_string;
using enum Sign::Weight;

constexpr std::size_t most_places = 1'000'000;

// The shortest path to each object.
class Paths {
 public:
  explicit Paths(const Model& model) : root_(model.root) {
    for (std::deque<std::uint64_t> queue{root_}; !queue.empty(); queue.pop_front()) {
      const auto group = model.objects.find(queue.front());
      if (group == model.objects.end()) continue;
      for (const auto& [name, at] : group->second.hard_links) {
        if (at != root_ && links_.try_emplace(at, group->first, name).second) queue.push_back(at);
      }
    }
  }

  // Empty where none leads to it.
  [[nodiscard]] std::string to(std::uint64_t at) const {
    constexpr std::size_t longest = 4 * kibibyte;
    std::string path = at == root_ && at != nowhere ? "/" : "";
    for (auto link = links_.find(at); link != links_.end() && path.size() < longest;
         link = links_.find(link->second.first))
      path.insert(0, '/' + std::string(link->second.second.substr(0, longest)));
    return path;
  }

 private:
  std::uint64_t root_;
  std::map<std::uint64_t, std::pair<std::uint64_t, std::string_view>> links_;  // group and name
};

class Surveyor : public Watcher {
 public:
  Surveyor(const Surveyed& surveyed, Survey& survey) : surveyed_(surveyed), survey_(survey) {}

  void progress() override { surveyed_.on_progress(); }

  void stored_values(std::uint64_t subject, const Range& place,
                     const std::function<std::uint64_t()>& used_bytes) override {
    Notes& own = notes_of(subject);
    ++own.stored_parts;
    if (surveyed_.holes.bytes_in(place) != 0)
      own.in_holes += surveyed_.holes.bytes_in({place.offset, used_bytes()});
  }

  void chunk_in_array(std::uint64_t subject, std::uint64_t place) override {
    if (Notes& own = notes_of(subject); own.places.size() <= most_places)
      own.places.push_back(place);
  }

  void beyond_count(std::uint64_t subject, const Leftover& target) override {
    notes_of(subject).leftovers.push_back(target);
  }

  void empty_node(std::uint64_t subject) override { notes_of(subject).has_empty_node = true; }

  void finish(const MapDraft& draft, const Model& model) override {
    draft_ = &draft;
    model_ = &model;
    survey_.has_damaged_heap = model.has_damaged_heap;
    survey_.keeps_the_rules = draft.errors() == 0 && draft.goes_on();
    for (const Breach& breach : first_errors(draft.map)) add_error(breach);
    for (const Breach& breach : draft.map.breaches) add_if_a_loss(breach);
    for (const auto& [at, object] : model.objects) {
      Notes& own = notes_of(at);
      if (survey_.keeps_the_rules) add_losses(object, own);
      Survey::Object& kept = survey_.objects[at - draft.map.base_address];
      if (object.storage.empty() || object.storage[0].kind.value != chunked) continue;
      const Storage& storage = object.storage[0];
      kept.chunk_bytes = storage.chunk_bytes();
      const bool has_array =
          storage.index.value == Storage::fixed || storage.index.value == Storage::extensible;
      if (has_array && survey_.keeps_the_rules && own.places.size() <= most_places)
        kept.chunk_places = std::move(own.places);
    }
  }

 private:
  struct Notes {
    std::uint64_t stored_parts = 0;
    std::uint64_t in_holes = 0;
    bool has_empty_node = false;
    std::vector<std::uint64_t> places;
    std::vector<Leftover> leftovers;
  };

  Notes& notes_of(std::uint64_t subject) { return notes_[subject]; }

  std::string path_of(std::uint64_t subject) {
    if (!paths_) paths_.emplace(*model_);
    return paths_->to(subject);
  }

  void add(Sign sign, std::uint64_t subject) {
    sign.subject = subject == nowhere ? unlimited : subject - draft_->map.base_address;
    if (subject != nowhere) survey_.objects[sign.subject].has_signs = true;
    survey_.signs.push_back(std::move(sign));
  }

  void add(Sign::Weight weight, std::string_view kind, std::uint64_t subject,
           const std::string& words) {
    const std::string path = path_of(subject);
    add({weight, kind, (path.empty() ? "an object" : path) + ' ' + words, path}, subject);
  }

  [[nodiscard]] const Object* object_at(std::uint64_t subject) const {
    const auto found = model_->objects.find(subject);
    return found == model_->objects.end() ? nullptr : &found->second;
  }

  void add_error(const Breach& breach) {
    constexpr std::uint64_t newest_likely = 15;
    Sign sign = scifuzz::broken_rule(surveyed_.file, breach, path_of(breach.subject));
    const Object* object = object_at(breach.subject);
    // Under a checksum that holds, it is as the writer meant it.
    if (object != nullptr && object->is_checksummed && object->is_whole &&
        breach.rule == &"structure.version"_rule && breach.most != 0 &&
        breach.field.value > breach.most && breach.field.value <= newest_likely) {
      sign.weight = doubt;
      sign.kind = "newer HDF5";
    }
    add(std::move(sign), breach.subject);
  }

  // Real writers break these rules, but not with zeros.
  void add_if_a_loss(const Breach& breach) {
    if (!survey_.keeps_the_rules || breach.is_another_side) return;
    const Object* object = object_at(breach.subject);
    const bool is_miscounted = breach.rule == &"object.messages"_rule && object != nullptr;
    if (is_miscounted && object->blank_messages > 1) {
      add(damage, "zeros", breach.subject, "has zeros in place of messages of its header");
    } else if ((is_miscounted && breach.field.value > breach.most) ||
               breach.rule == &"btree.siblings"_rule) {
      Sign sign = scifuzz::broken_rule(surveyed_.file, breach, path_of(breach.subject));
      if (breach.field.value != 0) {
        sign.weight = doubt;
        sign.kind = "lost entries";
      }
      add(std::move(sign), breach.subject);
    }
  }

  void add_losses(const Object& object, const Notes& own) {
    const std::uint64_t at = object.address.at;
    if (own.in_holes != 0) add(values_in_holes(path_of(at), own.in_holes), at);
    if (own.has_empty_node) add(doubt, "lost entries", at, "has a node of links that counts none");
    std::map<Leftover::Kind, std::uint64_t> lost;
    for (const Leftover& leftover : own.leftovers) {
      if (is_unclaimed(leftover)) ++lost[leftover.kind];
    }
    for (const auto& [kind, count] : lost) {
      const std::string words =
          kind == Leftover::chunk
              ? to_string(count) + " of its " + to_string(count + own.stored_parts) + " chunks"
          : kind == Leftover::chunk_node ? "whole nodes of its chunks"
          : kind == Leftover::link       ? to_string(count) + " of its links"
                                         : "whole nodes of its links";
      // An old library leaves the last of those behind when it has deleted that node's links.
      const bool is_certain = kind != Leftover::link_node;
      add(is_certain ? damage : doubt, "lost entries", at,
          (is_certain ? "has lost " : "may have lost ") + words +
              ": its index has them beyond a node's count");
    }
  }

  bool is_unclaimed(const Range& range) {
    if (gaps_.empty()) gaps_ = draft_->unclaimed();
    const auto gap = std::partition_point(
        gaps_.begin(), gaps_.end(), [&](const Range& one) { return one.end() <= range.offset; });
    return range.size != 0 && gap != gaps_.end() && gap->holds(range);
  }

  const Surveyed& surveyed_;
  Survey& survey_;
  std::map<std::uint64_t, Notes> notes_;

  // While it finishes.
  const MapDraft* draft_ = nullptr;
  const Model* model_ = nullptr;
  std::optional<Paths> paths_;
  std::vector<Range> gaps_;
};

}  // namespace

Survey survey(const Surveyed& surveyed) {
  Survey survey{.size = surveyed.file.size()};
  survey.start = check_superblock(surveyed, survey.signs);
  if (survey.start == Start::unusable) return survey;
  const std::size_t of_the_superblock = survey.signs.size();
  Surveyor surveyor{surveyed, survey};
  const FormatMap map = map_watched(surveyed.file, surveyor);
  if (map.unchecked == part_of_a_set) {
    // Each part states the size of all.
    return {{{doubt, "several files", std::string(part_of_a_set)}}, Start::unusable};
  }
  // What follows from a cut says nothing new, but its objects are not whole.
  if (survey.start == Start::mendable) {
    for (Sign& sign : std::span{survey.signs}.subspan(of_the_superblock)) sign.cause.clear();
  } else if (!map.unchecked.empty() && first_errors(map).empty()) {
    survey.signs.push_back(not_checked(map.unchecked));
  }
  survey.keeps_the_rules = survey.keeps_the_rules && map.unchecked.empty();
  return survey;
}

}  // namespace scifuzz::hdf5
