// The fixed and extensible arrays that index chunks.
#include "formats/hdf5/parser.h"

namespace scifuzz::hdf5::map {
namespace {

std::uint64_t power_of_two(std::uint64_t exponent) {
  return exponent < 64 ? 1ULL << exponent : unlimited;
}

}  // namespace

struct Parser::Array {
  const Chunking& chunking;
  Address header;
  Stated client = {};
  std::uint64_t entry_size = 0;
  std::uint64_t page_elements = 1;
  std::uint64_t block_offset_size = 0;
  std::uint64_t fewest_elements = 0;

  // Blocks double in size and in number, in turn.
  [[nodiscard]] static std::uint64_t blocks_at(std::uint64_t level) {
    return power_of_two(level / 2);
  }
  [[nodiscard]] std::uint64_t elements_at(std::uint64_t level) const {
    return saturating_multiply(power_of_two((level + 1) / 2), fewest_elements);
  }
  [[nodiscard]] std::uint64_t pages_for(std::uint64_t elements) const {
    return elements > page_elements ? divide_up(elements, page_elements) : 0;
  }
};

Parser::Array Parser::array_header(Cursor& header, const Address& at, const Chunking& chunking) {
  Array array{chunking, at, header.stated("client", code, 1)};
  draft_.require("index.entry"_rule, array.client, chunking.filters.empty() ? 0 : 1);
  array.entry_size = header.field("entry size", size, 1);
  draft_.require("index.entry"_rule, header.last(), chunk_entry_size(chunking));
  return array;
}

Cursor Parser::open_array_block(const Array& array, std::string_view name, const Address& at,
                                std::string_view expected) {
  Cursor block = open(name, at, expected);
  draft_.require("index.entry"_rule, block.stated("client", code, 1), array.client.value);
  owner_address(block, "header address", array.header);
  return block;
}

void Parser::array_elements(Cursor& cursor, const Array& array, std::uint64_t elements,
                            std::uint64_t first) {
  const bool fits = array.entry_size == offset_size_ || array.entry_size > offset_size_ + 4;
  const std::uint64_t bytes = saturating_multiply(elements, array.entry_size);
  if (!fits || bytes > cursor.remaining()) return cursor.skip(bytes);
  for (std::uint64_t index = 0; index < elements && cursor; ++index) {
    const Range place = chunk_entry(cursor, array.entry_size, array.chunking);
    if (place.size == 0 || watcher_ == nullptr) continue;
    watcher_->chunk_in_array(draft_.subject, first + index);
    watch_chunk(place, array.chunking,
                [&] { return array.chunking.position_in_array(first + index); });
  }
}

// The pages follow their block. Only those that the bitmap marks have been written.
void Parser::array_pages(const Cursor& block, const Address& at, const Array& array,
                         std::uint64_t elements, Range page_bitmap, std::uint64_t first_bit,
                         std::uint64_t first) {
  const std::uint64_t pages = array.pages_for(elements);
  const std::uint64_t bytes =
      pages == 0 ? 0 : saturating_add(saturating_multiply(elements, array.entry_size), 4 * pages);
  if (!claim(block, at, saturating_add(block.so_far().size, bytes))) return;
  const std::uint64_t page_size =
      saturating_add(saturating_multiply(array.page_elements, array.entry_size), 4);
  Address next{at.at + block.so_far().size, at.field};
  for (std::uint64_t page = 0; page < pages && next.at < draft_.file.size(); ++page) {
    const std::uint64_t bit = first_bit + page;
    if (bit / 8 >= page_bitmap.size || !draft_.step()) return;
    if ((draft_.file[page_bitmap.offset + bit / 8] & (0x80 >> (bit % 8))) != 0) {
      Cursor cursor = open("array page", next);
      array_elements(cursor, array,
                     std::min(array.page_elements, elements - page * array.page_elements),
                     first + page * array.page_elements);
      cursor.checksum(lookup3);
    }
    next.at = saturating_add(next.at, page_size);
  }
}

void Parser::fixed_array(const Address& at, const Chunking& chunking) {
  const std::uint64_t errors = draft_.errors();
  Cursor header = open("fixed array header", at, "FAHD");
  Array array = array_header(header, at, chunking);
  array.page_elements =
      power_of_two(header.bounded("index.parameters"_rule, "page bits", count, 1, 1, 63));
  draft_.require_equal("index.parameters"_rule, header.last(),
                       chunking.storage.index_parameters.at(0));
  const std::uint64_t elements = length(header, "elements", count);
  if (chunking.space != nullptr &&
      !draft_.require("index.count"_rule, header.last(), chunking.count(true))) {
    for (std::size_t axis = 0; axis < chunking.space->extents.size(); ++axis) {
      draft_.blame_too(chunking.space->limit(axis));
      draft_.blame_too(chunking.storage.chunk[axis]);
    }
  }
  const Address first = address(header, "block address");
  header.checksum(lookup3);
  if (!claim(header, at) || (draft_.errors() != errors && !draft_.lists_fields())) return;

  Cursor block = open_array_block(array, "fixed array block", first, "FADB");
  const std::uint64_t pages = array.pages_for(elements);
  const Range bitmap = block.stated("page bitmap", data, divide_up(pages, 8));
  if (pages == 0) array_elements(block, array, elements, 0);
  block.checksum(lookup3);
  array_pages(block, first, array, elements, bitmap, 0, 0);
}

void Parser::extensible_array(const Address& at, const Chunking& chunking) {
  const Rule& rule = "index.parameters"_rule;
  const std::uint64_t errors = draft_.errors();
  Cursor header = open("extensible array header", at, "EAHD");
  Array array = array_header(header, at, chunking);
  // The layout has them in another order.
  const auto parameter = [&](std::string_view name, std::size_t place, std::uint64_t least,
                             std::uint64_t most) {
    const Stated field = header.stated(name, count, 1);
    if (draft_.require(rule, field, least, most))
      draft_.require_equal(rule, field, chunking.storage.index_parameters.at(place));
    return field;
  };
  const std::uint64_t index_bits = parameter("index bits", 0, 1, 64).value;
  const std::uint64_t index_elements = parameter("index elements", 1, 1, unlimited).value;
  const Stated fewest_elements = parameter("fewest elements", 3, 1, unlimited);
  const Stated fewest_pointers = parameter("fewest pointers", 2, 2, unlimited);
  for (const Stated& field : {fewest_elements, fewest_pointers})
    draft_.require_that(rule, std::has_single_bit(field.value), field, "a power of two");
  array.fewest_elements = fewest_elements.value;
  array.page_elements =
      power_of_two(parameter("page bits", 4, floor_log2(index_elements), index_bits).value);
  array.block_offset_size = divide_up(index_bits, 8);
  for (const char* name : {"super blocks", "super block bytes", "data blocks", "data block bytes"})
    length(header, name, count);
  const Stated highest = header.stated("highest index", count, length_size_);
  draft_.require("index.count"_rule, highest, 0, power_of_two(index_bits));
  length(header, "elements", count);
  const Address index_block = highest.value != 0 ? required_address(header, "index address")
                                                 : address(header, "index address");
  header.checksum(lookup3);
  if (!claim(header, at) || (draft_.errors() != errors && !draft_.lists_fields())) return;

  Cursor block = open_array_block(array, "extensible array index", index_block, "EAIB");
  array_elements(block, array, index_elements, 0);
  std::uint64_t first = index_elements;
  // The index block points straight at the data blocks of the first levels.
  const std::uint64_t direct_levels = 2 * floor_log2(fewest_pointers.value);
  const std::uint64_t levels = 1 + index_bits - floor_log2(array.fewest_elements);
  for (std::uint64_t level = 0; level < std::max(levels, direct_levels) && block; ++level) {
    for (std::uint64_t index = 0; level < direct_levels && index < Array::blocks_at(level);
         ++index) {
      array_data_block(array, address(block, "data block address"), array.elements_at(level), {}, 0,
                       first + index * array.elements_at(level));
    }
    if (level >= direct_levels)
      array_super_block(array, address(block, "super block address"), level, first);
    first += Array::blocks_at(level) * array.elements_at(level);
  }
  block.checksum(lookup3);
  claim(block, index_block);
}

void Parser::array_super_block(const Array& array, const Address& at, std::uint64_t level,
                               std::uint64_t first) {
  if (!at) return;
  Cursor block = open_array_block(array, "extensible array super block", at, "EASB");
  block.field("block offset", number, array.block_offset_size);
  const std::uint64_t elements = array.elements_at(level);
  const std::uint64_t pages = array.pages_for(elements);
  const Range bitmap = block.stated(
      "page bitmap", data, saturating_multiply(Array::blocks_at(level), divide_up(pages, 8)));
  for (std::uint64_t index = 0; index < Array::blocks_at(level) && block; ++index) {
    array_data_block(array, address(block, "data block address"), elements, bitmap, index * pages,
                     first + index * elements);
  }
  block.checksum(lookup3);
  claim(block, at);
}

void Parser::array_data_block(const Array& array, const Address& at, std::uint64_t elements,
                              Range page_bitmap, std::uint64_t first_bit, std::uint64_t first) {
  if (!at) return;
  Cursor block = open_array_block(array, "extensible array data block", at, "EADB");
  block.field("block offset", number, array.block_offset_size);
  if (array.pages_for(elements) == 0) array_elements(block, array, elements, first);
  block.checksum(lookup3);
  array_pages(block, at, array, elements, page_bitmap, first_bit, first);
}

}  // namespace scifuzz::hdf5::map
