// The messages on how a dataset's values are stored, and its chunks.
#include "formats/hdf5/parser.h"

namespace scifuzz::hdf5::map {
namespace {

enum Index : std::uint64_t { single = 1, implicit, fixed, extensible, tree };
constexpr std::uint64_t fletcher32_filter = 3;

void chunk_shape(Cursor& body, std::uint64_t extent_size, Chunking& chunking,
                 Description& description) {
  chunking.chunk_size = 1;
  description.chunk_extents.clear();
  for (std::uint64_t axis = 0; axis < chunking.dimensions && body; ++axis) {
    const std::uint64_t extent = body.bounded("chunk extent", size, extent_size, 1, unlimited);
    chunking.chunk_size = saturating_multiply(chunking.chunk_size, extent);
    description.chunk_extents.push_back(body.last());
  }
  if (chunking.dimensions <= highest_rank + 1) chunking.extents = description.chunk_extents;
}

}  // namespace

void Parser::fill_value(Cursor& body, Description& description) {
  bool has_value = false;
  if (body.bounded("version", version, 1, 1, 3) < 3) {
    body.bounded("allocation time", code, 1, 0, 3);
    body.bounded("write time", code, 1, 0, 2);
    has_value = body.field("defined", flags, 1) != 0;
  } else {
    has_value = (body.field("flags", flags, 1) & 0x20) != 0;
  }
  if (!has_value) return;
  description.fill_size = body.stated("size", size, 4);
  body.field("value", data, description.fill_size.value);
}

void Parser::filter_pipeline(Cursor& body, Chunking& chunking) {
  const bool is_old = body.bounded("version", version, 1, 1, 2) == 1;
  const std::uint64_t filters = body.bounded("filters", count, 1, 0, 32);
  chunking.is_filtered = true;
  if (is_old) body.field("reserved", reserved, 6);
  for (std::uint64_t index = 0; index < filters && body; ++index) {
    const std::uint64_t id = body.field("filter id", code, 2);
    const std::uint64_t name_size = is_old || id >= 256 ? body.field("name size", size, 2) : 0;
    body.field("filter flags", flags, 2);
    const std::uint64_t parameters = body.field("parameters", count, 2);
    body.field("filter name", text, name_size);
    for (std::uint64_t parameter = 0; parameter < parameters && body; ++parameter) {
      body.field("parameter", number, 4);
    }
    if (is_old && parameters % 2 != 0) body.field("reserved", reserved, 4);
    chunking.checksum_filter = id == fletcher32_filter ? std::optional{index} : std::nullopt;
  }
}

void Parser::external_files(Cursor& body) {
  body.field("version", version, 1);
  body.field("reserved", reserved, 3);
  body.field("allocated slots", count, 2);
  const std::uint64_t slots = body.bounded("used slots", count, 2, 0, body.last().value);
  local_heap(address(body, "heap address"));
  for (std::uint64_t slot = 0; slot < slots && body; ++slot) {
    length(body, "name offset", number);
    length(body, "offset in file", number);
    length(body, "size");
  }
}

void Parser::layout(Cursor& body, Header& header) {
  const SharedChunking chunking = header.chunking;
  Description& description = header.description;
  const std::uint64_t format = body.bounded("version", version, 1, 1, 5);
  if (format < 3) chunking->dimensions = body.field("rank", rank, 1);
  const std::uint64_t kind = body.bounded("layout class", code, 1, compact, virtual_dataset);
  if (format < 3) body.field("reserved", reserved, 5);
  if (kind == chunked && format > 3) return indexed_layout(body, header);
  if (kind == chunked && format == 3) {
    description.chunk_rank = body.stated("rank", rank, 1);
    chunking->dimensions = description.chunk_rank.value;
  }
  const Address at = kind == compact ? nowhere : address(body, "address");
  if (kind == chunked || format < 3) chunk_shape(body, 4, *chunking, description);
  if (kind != chunked) description.chunk_extents.clear();

  if (kind == compact) {
    description.stored_size = body.stated("size", size, format < 3 ? 4 : 2);
    body.field("values", data, description.stored_size->value);
  } else if (kind == contiguous) {
    if (format >= 3) description.stored_size = body.stated("size", size, length_size_);
    Cursor values = open("raw data", at, {},
                         format < 3 ? chunking->chunk_size : description.stored_size->value);
    values.field("values", data, values.remaining());
  } else if (kind == chunked) {
    if (with_values()) later([=, this] { btree1(at, chunking); });
  } else if (kind == virtual_dataset) {
    virtual_mappings_.emplace(at, body.field("heap index", number, 4));
  }
}

void Parser::indexed_layout(Cursor& body, Header& header) {
  const SharedChunking chunking = header.chunking;
  const std::uint64_t bits = body.field("flags", flags, 1);
  chunking->dimensions = body.field("rank", rank, 1);
  header.description.chunk_rank = body.last();
  chunk_shape(body, body.bounded("extent size", size, 1, 1, 8), *chunking, header.description);
  const std::uint64_t index = body.bounded("index type", code, 1, single, tree);
  std::uint64_t single_size = chunking->chunk_size;
  std::uint64_t single_mask = 0;
  if (index == single && (bits & 2) != 0) {
    single_size = length(body, "filtered size");
    single_mask = body.field("filter mask", flags, 4);
  } else if (index == extensible) {
    for (const char* name :
         {"index bits", "index elements", "fewest pointers", "fewest elements"}) {
      body.field(name, count, 1);
    }
  } else if (index == tree) {
    body.field("node size", size, 4);
    body.field("split percent", number, 1);
    body.field("merge percent", number, 1);
  }
  if (index == fixed || index == extensible) body.field("page bits", count, 1);
  const Address at = address(body, "index address");
  const bool is_an_array = index == fixed || index == extensible;
  if (!with_values() && !is_an_array) return;
  // By then the filters are known, wherever their message is.
  later([=, this, object = header.place] {
    if (index == single || index == implicit) chunk(at, single_size, single_mask, *chunking);
    if (index == fixed) fixed_array(at, *chunking);
    if (index == extensible) extensible_array(at, *chunking);
    if (index == tree) btree2(at, {}, chunking);
    if (!with_values()) list_array_chunks(object);
  });
}

void Parser::chunk(Address at, std::uint64_t bytes, std::uint64_t filter_mask,
                   const Chunking& chunking) {
  Cursor cursor = open("chunk", at, {}, bytes);
  const auto filter = chunking.checksum_filter;
  const bool checksummed =
      filter && *filter < 32 && (filter_mask >> *filter & 1) == 0 && bytes >= 4;
  cursor.field("values", data, checksummed ? bytes - 4 : cursor.remaining());
  if (checksummed) cursor.checksum(fletcher32);
}

void Parser::chunk_entry(Cursor& cursor, std::uint64_t entry_size, const Chunking& chunking) {
  const Address at = address(cursor, "chunk address");
  if (entry_size <= offset_size_ + 4) return chunk(at, chunking.chunk_size, unlimited, chunking);
  const std::uint64_t bytes = cursor.field("chunk size", size, entry_size - offset_size_ - 4);
  chunk(at, bytes, cursor.field("filter mask", flags, 4), chunking);
}

}  // namespace scifuzz::hdf5::map
