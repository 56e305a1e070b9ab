// Selections, and the global heap object that says where a virtual dataset's values are.
#include "formats/hdf5/parser.h"

namespace scifuzz::hdf5::map {
namespace {

enum Kind : std::uint64_t { none, points, hyperslab, all };

// In version 1, which came with HDF5 2, a mapping can take its names from an earlier one.
enum Sharing : std::uint64_t { earlier_file = 1, earlier_dataset = 2, same_file = 4 };

class Shapes {
 public:
  Shapes(Cursor& cursor, std::uint64_t width, const Space* space, Selection& selection)
      : cursor_(cursor), width_(width), space_(space), selection_(selection) {}

  void regular() {
    selection_.elements = 1;
    for (std::uint64_t axis = 0; axis < selection_.rank.value && cursor_; ++axis) {
      const Stated start = cursor_.stated("start", number, width_);
      const Stated stride = cursor_.stated("stride", size, width_);
      const Stated blocks = selection_.measure = cursor_.stated("blocks", count, width_);
      const Stated extent = cursor_.stated("block extent", size, width_);
      const bool is_endless = blocks.value == all_ones(width_) || extent.value == all_ones(width_);
      if (blocks.value > 1)
        cursor_.draft().require_within("selection.blocks"_rule, {}, extent, stride);
      selection_.elements =
          is_endless ? unlimited
                     : saturating_multiply(selection_.elements,
                                           saturating_multiply(blocks.value, extent.value));
      if (is_endless || blocks.value == 0 || extent.value == 0) continue;
      const std::uint64_t last =
          saturating_add(saturating_multiply(stride.value, blocks.value - 1), extent.value - 1);
      if (require_within(axis, start, saturating_add(start.value, last))) continue;
      for (const Stated& other : {stride, blocks, extent}) cursor_.draft().blame_too(other, 1, 1);
    }
  }

  void listed(bool has_blocks) {
    selection_.measure = cursor_.stated("places", count, width_);
    const std::uint64_t axes = selection_.rank.value;
    std::array<std::uint64_t, highest_rank> first{};
    for (std::uint64_t place = 0; place < selection_.measure.value && axes != 0 && cursor_;
         ++place) {
      std::uint64_t elements = 1;
      for (std::uint64_t index = 0; index < (has_blocks ? 2 * axes : axes); ++index) {
        const Stated coordinate = cursor_.stated("coordinate", number, width_);
        require_within(index % axes, coordinate, coordinate.value);
        if (index < axes) {
          first[index] = coordinate.value;
        } else if (cursor_.draft().require("selection.blocks"_rule, coordinate, first[index - axes],
                                           unlimited)) {
          elements = saturating_multiply(elements, coordinate.value - first[index - axes] + 1);
        }
      }
      selection_.elements = saturating_add(selection_.elements, elements);
    }
  }

 private:
  bool require_within(std::uint64_t axis, const Stated& field, std::uint64_t last) {
    return space_ == nullptr ||
           cursor_.draft().require_that("selection.within"_rule, last < space_->limit(axis).value,
                                        field, "a place within the dataset", 0);
  }

  Cursor& cursor_;
  std::uint64_t width_;
  const Space* space_;
  Selection& selection_;
};

}  // namespace

Selection Parser::selection(Cursor& cursor, const Space* space) {
  const Rule& rule = "selection.kind"_rule;
  const std::uint64_t kind = cursor.bounded(rule, "selection type", code, 4, none, all);
  const std::uint64_t newest = kind == hyperslab ? 3 : kind == points ? 2 : 1;
  const std::uint64_t format =
      cursor.bounded("structure.version"_rule, "version", version, 4, 1, newest);
  stop_unless(kind <= all && format >= 1 && format <= newest, cursor);
  const bool is_regular = kind == hyperslab && format > 1 && (flags_field(cursor, 1) & 1) != 0;
  std::uint64_t width = format == 1 ? 4 : 8;
  if (format == 1) cursor.field("reserved", reserved, 4);
  if (format > 1 && format == newest) {
    width = cursor.field("number size", size, 1);
  } else {
    cursor.field("selection size", size, 4);
  }
  if (!draft_.require_that(rule, width == 2 || width == 4 || width == 8, cursor.last(), "2, 4 or 8",
                           4))
    cursor.stop();
  Selection found{{}, {}, kind != all ? 0 : space == nullptr ? unlimited : space->elements()};
  if (kind != points && kind != hyperslab) return found;
  found.rank = cursor.stated("rank", rank, 4);
  if (!draft_.require(rule, found.rank, 1, highest_rank)) cursor.stop();
  if (space != nullptr && !draft_.require_equal("selection.within"_rule, found.rank, space->rank))
    space = nullptr;
  Shapes shapes{cursor, width, space, found};
  if (cursor) is_regular ? shapes.regular() : shapes.listed(kind == hyperslab);
  return found;
}

void Parser::virtual_mappings(Cursor& whole, const Object& dataset) {
  const Rule& rule = "virtual.names"_rule;
  const Range content{whole.position(),
                      whole.remaining() - std::min<std::uint64_t>(whole.remaining(), 4)};
  Cursor block = whole.part(content.size);
  const bool may_share = version_field(block, 0, 1) == 1;
  const std::uint64_t mappings = length(block, "mappings", count);
  std::vector<std::array<Stated, 2>> names;  // of each one's file and dataset
  for (std::uint64_t index = 0; index < mappings && block; ++index) {
    Cursor mapping = block.nested("virtual dataset mapping");
    const std::uint64_t shared = may_share ? flags_field(mapping, 7) : 0;
    const auto name = [&](bool is_shared, std::string_view earlier, std::string_view own,
                          std::size_t part) {
      const Stated field =
          is_shared ? mapping.stated(earlier, number, length_size_) : mapping.terminated_text(own);
      const bool is_named = is_shared ? field.value < index : field.size != 0;
      draft_.require_that(rule, is_named, field, is_shared ? "an earlier mapping" : "a name");
      return !is_named ? Stated{} : is_shared ? names[field.value][part] : field;
    };
    const Stated file =
        (shared & same_file) != 0
            ? Stated{}
            : name((shared & earlier_file) != 0, "mapping with the file name", "file name", 0);
    const Stated path =
        name((shared & earlier_dataset) != 0, "mapping with the dataset name", "dataset name", 1);
    names.push_back({file, path});
    const bool is_here = draft_.checks_rules() && (!file || draft_.text_of(file) == ".") &&
                         draft_.scan(path.size / 16);
    const Object* origin = is_here ? model_.at_path(draft_.text_of(path)) : nullptr;
    if (origin != nullptr) sources_[&dataset].emplace_back(origin, path);
    block.resume_after(mapping);
    const auto next_selection = [&](std::string_view structure, const Space* space) {
      Cursor cursor = block.nested(structure);
      const Selection found = selection(cursor, space);
      block.resume_after(cursor);
      return found;
    };
    const Selection source = next_selection("source selection", nullptr);
    // A source may still grow, so only its rank must agree.
    if (origin != nullptr && origin->space != nullptr)
      draft_.require_equal("selection.within"_rule, source.rank, origin->space->rank);
    const Selection own = next_selection("virtual selection", dataset.space);
    if (block && source.elements != unlimited && own.elements != unlimited &&
        !draft_.require_that("virtual.elements"_rule, source.elements == own.elements,
                             own.measure ? own.measure : source.measure,
                             "as many elements on both sides"))
      draft_.blame_too(source.measure);
  }
  block.field("unused bytes", data, block.remaining());
  whole.skip(content.size);
  whole.checksum(lookup3, content);
}

void Parser::check_virtual_cycles() {
  std::map<const Object*, bool> is_on_the_way;  // for those that have been reached
  for (const auto& [at, first] : model_.objects) {
    std::vector<std::pair<const Object*, std::size_t>> way;  // each with its next source
    if (sources_.contains(&first) && is_on_the_way.emplace(&first, true).second)
      way.emplace_back(&first, 0);
    while (!way.empty()) {
      const auto [dataset, next] = way.back();
      const auto own = sources_.find(dataset);
      if (own == sources_.end() || next == own->second.size()) {
        is_on_the_way[dataset] = false;
        way.pop_back();
        continue;
      }
      ++way.back().second;
      const auto& [source, path] = own->second[next];
      const auto [known, is_new] = is_on_the_way.emplace(source, true);
      if (is_new) way.emplace_back(source, 0);
      draft_.require_that("virtual.cycle"_rule, is_new || !known->second, path,
                          "a dataset that does not lead back");
    }
  }
}

const Object* Model::at_path(std::string_view path) const {
  auto found = objects.find(root);
  while (found != objects.end() && !path.empty()) {
    const std::string_view name = path.substr(0, path.find('/'));
    path.remove_prefix(std::min(name.size() + 1, path.size()));
    if (name.empty() || name == ".") continue;
    const auto link = found->second.hard_links.find(name);
    found = link == found->second.hard_links.end() ? objects.end() : objects.find(link->second);
  }
  return found == objects.end() ? nullptr : &found->second;
}

}  // namespace scifuzz::hdf5::map
