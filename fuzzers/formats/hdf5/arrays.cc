// The fixed and extensible arrays that index chunks.
#include <utility>

#include "formats/hdf5/parser.h"

namespace scifuzz::hdf5::map {
namespace {

constexpr std::size_t most_listed = 1'000'000;

std::uint64_t power_of_two(std::uint64_t exponent) {
  return exponent < 64 ? 1ULL << exponent : unlimited;
}

std::uint64_t divide_up(std::uint64_t value, std::uint64_t divisor) {
  return value / divisor + (value % divisor != 0 ? 1 : 0);
}

}  // namespace

struct Parser::Array {
  const Chunking& chunking;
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

Cursor Parser::open_array_block(std::string_view name, Address at, std::string_view expected) {
  Cursor block = open(name, at, expected);
  block.field("client", code, 1);
  address(block, "header address");
  return block;
}

void Parser::list_array_chunks(Address object) {
  std::vector<std::uint64_t> places = std::exchange(array_chunks_, {});
  if (places.size() <= most_listed && draft_.fields_left != 0)
    (*listed_chunks_)[object - draft_.map.base_address] = std::move(places);
}

void Parser::array_elements(Cursor& cursor, const Array& array, std::uint64_t elements,
                            std::uint64_t first) {
  const bool fits = array.entry_size == offset_size_ || array.entry_size > offset_size_ + 4;
  if (!fits || !with_values()) {
    const std::uint64_t start = cursor.position();
    cursor.skip(saturating_multiply(elements, array.entry_size));
    for (std::uint64_t index = 0;
         fits && cursor && index < elements && array_chunks_.size() <= most_listed; ++index) {
      const std::string_view chunk_address =
          as_text(draft_.file).substr(start + index * array.entry_size, offset_size_);
      if (chunk_address.find_first_not_of('\xff') != std::string_view::npos)
        array_chunks_.push_back(first + index);
    }
    return between_steps_();
  }
  for (std::uint64_t index = 0; index < elements && cursor; ++index) {
    chunk_entry(cursor, array.entry_size, array.chunking);
  }
}

// The pages follow their block. Only those that the bitmap marks have been written.
void Parser::array_pages(const Cursor& block, const Array& array, std::uint64_t elements,
                         Range page_bitmap, std::uint64_t first_bit, std::uint64_t first) {
  const std::uint64_t page_size =
      saturating_add(saturating_multiply(array.page_elements, array.entry_size), 4);
  Address at = block ? block.position() : nowhere;
  for (std::uint64_t page = 0; page < array.pages_for(elements) && at < draft_.file.size();
       ++page) {
    const std::uint64_t bit = first_bit + page;
    if (bit / 8 >= page_bitmap.size || draft_.fields_left == 0) return;
    --draft_.fields_left;
    if ((draft_.file[page_bitmap.offset + bit / 8] & (0x80 >> (bit % 8))) != 0) {
      Cursor cursor = open("array page", at);
      array_elements(cursor, array,
                     std::min(array.page_elements, elements - page * array.page_elements),
                     first + page * array.page_elements);
      cursor.checksum(lookup3);
    }
    at = saturating_add(at, page_size);
  }
}

void Parser::fixed_array(Address at, const Chunking& chunking) {
  Cursor header = open("fixed array header", at, "FAHD");
  header.field("client", code, 1);
  Array array{chunking};
  array.entry_size = header.field("entry size", size, 1);
  array.page_elements = power_of_two(header.field("page bits", count, 1));
  const std::uint64_t elements = length(header, "elements", count);
  Cursor block = open_array_block("fixed array block", address(header, "block address"), "FADB");
  header.checksum(lookup3);

  const std::uint64_t pages = array.pages_for(elements);
  block.field("page bitmap", data, divide_up(pages, 8));
  const Range bitmap = block.last();
  if (pages == 0) array_elements(block, array, elements, 0);
  block.checksum(lookup3);
  array_pages(block, array, elements, bitmap, 0, 0);
}

void Parser::extensible_array(Address at, const Chunking& chunking) {
  Cursor header = open("extensible array header", at, "EAHD");
  header.field("client", code, 1);
  Array array{chunking};
  array.entry_size = header.field("entry size", size, 1);
  const std::uint64_t index_bits = header.field("index bits", count, 1);
  const std::uint64_t index_elements = header.field("index elements", count, 1);
  array.fewest_elements = header.field("fewest elements", count, 1);
  const std::uint64_t fewest_pointers = header.field("fewest pointers", count, 1);
  array.page_elements = power_of_two(header.field("page bits", count, 1));
  array.block_offset_size = divide_up(index_bits, 8);
  for (const char* name : {"super blocks", "super block bytes", "data blocks", "data block bytes",
                           "highest index", "elements"}) {
    length(header, name, count);
  }
  Cursor block =
      open_array_block("extensible array index", address(header, "index address"), "EAIB");
  header.checksum(lookup3);

  array_elements(block, array, index_elements, 0);
  std::uint64_t first = index_elements;
  // The index block points straight at the data blocks of the first levels.
  const std::uint64_t direct_levels = 2 * floor_log2(fewest_pointers);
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
}

void Parser::array_super_block(const Array& array, Address at, std::uint64_t level,
                               std::uint64_t first) {
  Cursor block = open_array_block("extensible array super block", at, "EASB");
  block.field("block offset", number, array.block_offset_size);
  const std::uint64_t elements = array.elements_at(level);
  const std::uint64_t pages = array.pages_for(elements);
  block.field("page bitmap", data,
              saturating_multiply(Array::blocks_at(level), divide_up(pages, 8)));
  const Range bitmap = block.last();
  for (std::uint64_t index = 0; index < Array::blocks_at(level) && block; ++index) {
    array_data_block(array, address(block, "data block address"), elements, bitmap, index * pages,
                     first + index * elements);
  }
  block.checksum(lookup3);
}

void Parser::array_data_block(const Array& array, Address at, std::uint64_t elements,
                              Range page_bitmap, std::uint64_t first_bit, std::uint64_t first) {
  Cursor block = open_array_block("extensible array data block", at, "EADB");
  block.field("block offset", number, array.block_offset_size);
  if (array.pages_for(elements) == 0) array_elements(block, array, elements, first);
  block.checksum(lookup3);
  array_pages(block, array, elements, page_bitmap, first_bit, first);
}

}  // namespace scifuzz::hdf5::map
