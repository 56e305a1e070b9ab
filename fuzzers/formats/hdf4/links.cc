// The rules that tie one element to another.
#include <set>

#include "formats/hdf4/records.h"
#include "formats/hdf4/rules.h"

namespace scifuzz::hdf4 {
namespace {

class Links {
 public:
  Links(MapDraft& draft, std::vector<Element>& elements) : draft_(draft) {
    draft.subject = unlimited;
    for (Element& element : elements) {
      const auto [first, is_new] =
          by_id_.try_emplace({element.base_tag(), element.reference.value}, &element);
      if (!draft.require_that("descriptor.unique"_rule, is_new, element.reference,
                              "one that its tag does not have yet"))
        draft.blame_too(element.tag);
    }
    std::set<const Record*> checked;
    for (const Element& element : elements) {
      current_ = &element;
      draft.subject = static_cast<std::uint64_t>(current_ - elements.data());
      if (element.record && checked.insert(element.record.get()).second)
        check(element, *element.record);
    }
  }

 private:
  [[nodiscard]] const Element* find(std::uint64_t tag, std::uint64_t reference) const {
    const auto found = by_id_.find({(tag & 0xc000) == 0x4000 ? tag & ~0x4000ULL : tag, reference});
    if (found == by_id_.end() || !draft_.step()) return nullptr;
    if (found->second->holder == nullptr || current_->record->is_an_array())
      found->second->holder = current_;
    return found->second;
  }
  [[nodiscard]] const Element* find(const Link& link) const {
    return find(link.tag.value, link.reference.value);
  }

  [[nodiscard]] const Element* member(const Record& group, std::uint64_t tag) const {
    for (const Link& link : group.members) {
      if (link.tag.value == tag) return find(link);
    }
    return nullptr;
  }

  static const Record* plain_record(const Element* element) {
    return element == nullptr || element->is_special() ? nullptr : element->record.get();
  }

  // False where a special element does not say.
  static Stated content_size(const Element& element) {
    if (element.is_special()) return element.record ? element.record->length : Stated{};
    Stated length = element.length;
    length.value = element.place.size;
    return length;
  }

  void check(const Element& element, const Record& record) {
    for (const Link& link : record.needs) {
      const Element* target = find(link);
      draft_.require_that("link.needed"_rule, target != nullptr && target->place.size != 0,
                          link.reference, "an element of the file");
    }
    if (element.is_special()) return check_special(element, record);
    for (const auto* links : {&record.members, &record.attributes}) {
      // The library lists a dataset's values before it has any, and marks its groups with tag 721.
      for (const Link& link : *links) {
        if (!draft_.require_that(
                "link.member"_rule,
                find(link) != nullptr || link.tag.value == 721 || link.tag.value == dataset_tag,
                link.reference, "an element of the file"))
          draft_.blame_too(link.tag);
      }
    }
    switch (element.tag.value) {
      case vdata_header_tag: return check_vdata(element, record);
      case vgroup_tag: return check_vgroup(record);
      case old_dataset_group_tag:
      case dataset_group_tag:
        return check_values(member(record, dataset_dimensions_tag), member(record, dataset_tag));
      case image_group_tag:
        check_values(member(record, palette_dimensions_tag), member(record, palette_tag));
        return check_values(member(record, image_dimensions_tag), member(record, image_tag));
      case old_image_dimensions_tag:
        return check_values(&element, find(old_image_tag, element.reference.value));
      default: return;
    }
  }

  void check_special(const Element& element, const Record& record) {
    const Element* held = record.needs.empty() ? nullptr : find(record.needs[0]);
    if (held == nullptr || held->place.size == 0) return;
    if (record.special == linked) return check_blocks(record, *held);
    const Record* inner = held->is_special() ? held->record.get() : nullptr;
    // Compressed data may grow, or lie in another file.
    if (record.special == compressed && inner != nullptr)
      draft_.require_that("link.cycle"_rule, inner->special == linked || inner->special == external,
                          record.needs[0].reference, "plain, linked or external data");
    const Record* table = plain_record(held);
    if (record.special != chunked || table == nullptr) return;
    draft_.require_that("link.cycle"_rule,
                        element.base_tag() != chunk_tag && element.base_tag() != vdata_tag,
                        element.tag, "that of a dataset or an image");
    const bool is_a_table = table->count.value == 3 &&
                            table->factors[1].value == 4 * record.count.value + 4 &&
                            table->field_orders[0].value == record.count.value;
    if (draft_.require_that("vdata.class"_rule, is_a_table, record.needs[0].reference,
                            "a table of origins, tags and references"))
      check_chunks(record, *table, find(vdata_tag, held->reference.value));
  }

  void check_chunks(const Record& chunking, const Record& table, const Element* rows) {
    if (rows == nullptr || table.factors[0].value == 0) return;
    const std::uint64_t row_size = table.factors[1].value;
    std::vector<std::uint64_t> row;  // the offset of each of its bytes
    std::uint64_t left = table.factors[0].value;
    for (const Range& piece : pieces_of(*rows)) {
      if (left == 0 || !draft_.step()) return;
      for (std::uint64_t at = piece.offset; at < piece.end() && left != 0 && draft_.step(); ++at) {
        row.push_back(at);
        if (row.size() < row_size) continue;
        const auto number = [&](std::size_t from_end, std::string_view name) {
          const std::uint64_t high = row[row_size - from_end];
          const std::uint64_t low = row[row_size - from_end + 1];
          return Stated{{high, low == high + 1 ? 2U : 1U},
                        draft_.file[high] * 256U + draft_.file[low],
                        "table of chunks",
                        name,
                        true};
        };
        check_chunk(chunking, {number(4, "chunk tag"), number(2, "chunk reference")});
        row.clear();
        --left;
      }
    }
  }

  void check_chunk(const Record& chunking, const Link& link) {
    if (!draft_.require("link.needed"_rule, link.tag, chunk_tag)) return;
    const Element* chunk = find(link);
    if (draft_.require_that("link.needed"_rule, chunk != nullptr, link.reference,
                            "an element of the file") &&
        content_size(*chunk).value != 0)
      draft_.require("chunk.sizes"_rule, content_size(*chunk), chunking.block_length.value);
  }

  std::span<const Range> pieces_of(const Element& element) {
    if (!element.is_special())
      return {&element.place, element.place.end() <= draft_.file.size() ? 1U : 0U};
    const Record* record = element.record.get();
    const Element* table =
        record != nullptr && record->special == linked ? find(record->needs[0]) : nullptr;
    if (table == nullptr) return {};
    check_blocks(*record, *table);
    return blocks_[record];
  }

  void check_blocks(const Record& header, const Element& first) {
    const auto [entry, is_new] = blocks_.try_emplace(&header);
    if (!is_new) return;
    Stated reference = header.needs[0].reference;
    std::uint64_t room = 0;
    for (const Element* table = &first; table != nullptr;) {
      if (!draft_.require_that("link.cycle"_rule,
                               !table->is_special() && tables_.insert(table).second, reference,
                               "a plain table that nothing else uses"))
        return;
      if (table->place.size != 2 + 2 * header.count.value ||
          table->place.end() > draft_.file.size()) {
        if (!draft_.require("linked.sizes"_rule, table->length, 2 + 2 * header.count.value))
          draft_.blame_too(header.count, table->place.size / 2 - 1, table->place.size / 2 - 1);
        return;
      }
      const Element* next = nullptr;
      for (std::uint64_t at = table->place.offset; at < table->place.end(); at += 2) {
        const Stated own{
            {at, 2}, draft_.map.get(draft_.file, {at, 2}), "linked block", "reference", true};
        const Element* block = own.value == 0 ? nullptr : find(linked_tag, own.value);
        draft_.require_that("link.needed"_rule, own.value == 0 || block != nullptr, own,
                            "an element of the file", 0);
        if (at == table->place.offset) {
          next = block;
          reference = own;
          continue;
        }
        room += room == 0 && block != nullptr ? block->place.size : header.block_length.value;
        if (block == nullptr) continue;
        if (draft_.require_that("link.cycle"_rule, !block->is_special(), own, "a plain block") &&
            block->place.end() <= draft_.file.size())
          entry->second.push_back(block->place);
      }
      table = next;
    }
    if (!draft_.require("linked.sizes"_rule, header.length, 0, room))
      draft_.blame_too(header.block_length);
  }

  void require_room(std::vector<Stated> factors, const Element& values) {
    const Stated size = content_size(values);
    std::uint64_t bytes = 1;
    for (const Stated& factor : factors) bytes = saturating_multiply(bytes, factor.value);
    if (size && bytes > size.value &&
        !draft_.require_product("element.values"_rule, factors, {{}, size.value}, size.value))
      draft_.blame_too(size, bytes);
  }

  void check_vdata(const Element& element, const Record& record) {
    const Element* values = find(vdata_tag, element.reference.value);
    if (values != nullptr) {
      require_room(record.factors, *values);
    } else {
      draft_.require("element.values"_rule, record.factors[0], 0);
    }
    const Rule& rule = "vdata.class"_rule;
    const bool is_a_dimension = record.class_name.starts_with("DimVal0.");
    if ((is_a_dimension || record.class_name == "Attr0.0" || record.class_name == "RIATTR0.0C") &&
        draft_.require(rule, record.count, 1) && is_a_dimension)
      draft_.require(rule, record.factors[1], 4);
  }

  void check_vgroup(const Record& record) {
    const bool is_a_dataset = record.class_name == "Var0.0";
    if ((is_a_dataset || is_a_dimension(record)) &&
        draft_.require("dataset.name"_rule, record.name_length, 1, 256))
      draft_.require_that("dataset.name"_rule,
                          draft_.text_of(record.name).find('\0') == std::string_view::npos,
                          record.name, "no NUL");
    if (record.class_name == "RI0.0") {
      check_values(member(record, palette_dimensions_tag), member(record, palette_tag));
      check_values(member(record, image_dimensions_tag), member(record, image_tag));
    }
    if (!is_a_dataset) return;
    std::uint64_t dimensions = 0;
    std::uint64_t types = 0;
    bool has_typed_values = false;
    for (const Link& link : record.members) {
      const Record* own = plain_record(find(link));
      dimensions += link.tag.value == vgroup_tag && own != nullptr && is_a_dimension(*own) ? 1 : 0;
      // The oldest files keep the values, with their type, in a Vdata.
      const bool holds_values = link.tag.value == vdata_header_tag && own != nullptr &&
                                (own->class_name == "Data0.0" || own->class_name == "DATA0.0");
      types += link.tag.value == number_type_tag ? 1 : 0;
      has_typed_values = has_typed_values || holds_values;
    }
    const Rule& rule = "dataset.parts"_rule;
    draft_.require_that(rule, types == 1 || (types == 0 && has_typed_values), record.count,
                        "members with one number type");
    if (const Record* shape = plain_record(member(record, dataset_dimensions_tag)))
      draft_.require(rule, shape->count, dimensions);
  }

  static bool is_a_dimension(const Record& vgroup) {
    return vgroup.class_name == "Dim0.0" || vgroup.class_name == "UDim0.0";
  }

  void check_values(const Element* description, const Element* values) {
    const Record* shape = plain_record(description);
    // Unless it is described, a palette has 256 colours of three bytes.
    if (values != nullptr && values->tag.value == palette_tag && description == nullptr)
      draft_.require("element.length"_rule, values->length, 0, 768);
    if (shape == nullptr || values == nullptr || shape->is_compressed ||
        content_size(*values).value == 0)
      return;
    const Record* type = shape->needs.empty() ? nullptr : plain_record(find(shape->needs[0]));
    std::vector<Stated> factors = shape->factors;
    if (factors.empty()) return;
    if (type != nullptr) factors.push_back({{}, type->unit.value});
    if (values->tag.value == palette_tag)
      draft_.require_product("element.length"_rule, factors, values->length);
    const Record* special = values->is_special() ? values->record.get() : nullptr;
    // Those that can grow are described as they once were, and written only as far as needed.
    if (special == nullptr || special->special == compressed) require_room(factors, *values);
    if (special == nullptr || special->special != chunked ||
        description->tag.value != dataset_dimensions_tag ||
        !draft_.require_equal("chunk.sizes"_rule, special->count, shape->count))
      return;
    for (std::size_t axis = 0; axis < shape->factors.size(); ++axis)
      draft_.require_equal("chunk.sizes"_rule, special->factors[axis], shape->factors[axis]);
    if (type != nullptr) draft_.require("chunk.sizes"_rule, special->unit, type->unit.value);
  }

  MapDraft& draft_;
  std::map<std::pair<std::uint64_t, std::uint64_t>, Element*> by_id_;
  const Element* current_ = nullptr;
  std::map<const Record*, std::vector<Range>> blocks_;  // of each linked element
  std::set<const Element*> tables_;
};

}  // namespace

void check_links(MapDraft& draft, std::vector<Element>& elements) { Links{draft, elements}; }

}  // namespace scifuzz::hdf4
