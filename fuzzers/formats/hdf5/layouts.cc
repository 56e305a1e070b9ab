// The messages on how a dataset's values are stored.
#include "formats/hdf5/parser.h"

namespace scifuzz::hdf5::map {
namespace {

// Those after them describe a compound's members.
constexpr std::size_t parameters_kept = 8;

void chunk_shape(Cursor& body, std::uint64_t extent_size, Storage& storage) {
  while (storage.chunk.size() < storage.chunk_rank.value && body) {
    body.field("chunk extent", size, extent_size);
    storage.chunk.push_back(body.tag(Part::chunk_extent));
    if (storage.kind.value == chunked)
      body.draft().require("chunk.extent"_rule, body.last(), 1, unlimited);
  }
}

}  // namespace

void Parser::fill_value(Cursor& body, Message type, Content& content) {
  enum Flag : std::uint64_t { write_time = 0x0c, is_undefined = 0x10, is_given = 0x20 };
  static constexpr Sizes sizes = around({2, 8, 256});
  const Rule& rule = "fill_value.times"_rule;
  bool has_value = type == Message::old_fill_value;
  if (!has_value && version_field(body, 1, 3) < 3) {
    body.bounded(rule, "allocation time", code, 1, 0, 3);
    body.bounded(rule, "write time", code, 1, 0, 2);
    has_value = body.field("defined", flags, 1) != 0;
  } else if (!has_value) {
    const std::uint64_t bits = flags_field(body, 0x3f);
    has_value = (bits & is_given) != 0;
    draft_.require_that(
        rule, (bits & write_time) != write_time && !(has_value && (bits & is_undefined) != 0),
        body.last(), "a defined time and one state");
  }
  if (!has_value) return;
  body.field("size", size, 4);
  content.size = body.tag(Part::stored_size, type == Message::fill_value ? &sizes : nullptr);
  content.values = body.measured(content.size, "value", data);
}

void Parser::filter_pipeline(Cursor& body, Content& content) {
  static constexpr Sizes filter_counts = around({3, 32});
  static constexpr Sizes parameter_counts = around({1, 4, 20, 256});
  const bool is_old = version_field(body, 1, 2) == 1;
  const std::uint64_t filters = body.bounded("filter.count"_rule, "filters", count, 1, 0, 32);
  body.tag(Part::filter_count, &filter_counts);
  if (is_old) body.field("reserved", reserved, 6);
  while (content.filters.size() < filters && body) {
    Filter& filter = content.filters.emplace_back();
    body.bounded("filter.id"_rule, "filter id", code, 2, 1, unlimited);
    filter.id = body.last();
    const Stated name_size =
        is_old || filter.id.value >= 256 ? body.stated("name size", size, 2) : Stated{};
    stop_unless(draft_.require_that("filter.name"_rule, !is_old || name_size.value % 8 == 0,
                                    name_size, "a multiple of 8", name_size.value / 8 * 8),
                body);
    body.field("filter flags", flags, 2);
    body.field("parameters", count, 2);
    filter.count = body.tag(Part::measure, &parameter_counts);
    const Stated name = body.measured(name_size, "filter name", text);
    draft_.require_that("filter.name"_rule,
                        !name || draft_.text_of(name).find('\0') != std::string::npos, name,
                        "a terminator");
    body.counted(filter.count, 4, is_old ? 8 : 1);
    for (std::uint64_t index = 0; index < filter.count.value && body; ++index) {
      body.field("parameter", number, 4);
      if (index < parameters_kept && draft_.checks_rules())
        filter.parameters.push_back(body.last());
    }
    if (is_old && filter.count.value % 2 != 0) body.field("reserved", reserved, 4);
  }
}

void Parser::external_files(Cursor& body, Object& dataset) {
  version_field(body, 1, 1);
  body.field("reserved", reserved, 3);
  const std::uint64_t room =
      body.bounded("external.slots"_rule, "allocated slots", count, 2, 1, unlimited);
  const std::uint64_t slots = body.bounded("external.slots"_rule, "used slots", count, 2, 1, room);
  const Range names = local_heap(required_address(body, "heap address"));
  std::uint64_t total = 0;
  for (std::uint64_t slot = 0; slot < slots && body; ++slot) {
    name_in(names, body.stated("name offset", number, length_size_));
    length(body, "offset in file", number);
    const std::uint64_t bytes = length(body, "size");
    total = bytes == all_ones(length_size_) ? unlimited : saturating_add(total, bytes);
    dataset.external_size = body.last();
    dataset.external_size.value = total;
  }
}

void Parser::layout(Cursor& body, Storage& storage) {
  const auto chunk_rank = [&] {
    body.field("rank", rank, 1);
    storage.chunk_rank = body.tag(Part::chunk_rank);
  };
  const std::uint64_t format = version_field(body, 1, 5);
  storage.version = body.last();
  if (format < 3) chunk_rank();
  storage.kind = body.stated("layout class", code, 1);
  const std::uint64_t kind = storage.kind.value;
  draft_.require("layout.class"_rule, storage.kind, compact,
                 format < 4 ? chunked : virtual_dataset);
  if (format < 3) body.field("reserved", reserved, 5);
  if (kind == chunked && format >= 3) {
    if (format > 3) {
      flags_field(body, 3);
      storage.flags = body.last();
    }
    chunk_rank();
    stop_unless(draft_.require("chunk.rank"_rule, storage.chunk_rank, 2, highest_rank + 1), body);
    if (format > 3) return indexed_layout(body, storage);
  }
  if (kind != compact) {
    storage.address = address(body, "address");
    body.tag(Part::storage_address);
  }
  chunk_shape(body, 4, storage);

  if (kind == compact || (kind == contiguous && format >= 3)) {
    body.field("size", size, kind == contiguous ? length_size_ : format < 3 ? 4 : 2);
    storage.size = body.tag(Part::stored_size);
  }
  if (kind == compact) {
    storage.values = body.measured(storage.size, "values", data);
    body.tag(Part::values);
  }
  if (kind == virtual_dataset) storage.heap_index = body.stated("heap index", number, 4);
}

void Parser::indexed_layout(Cursor& body, Storage& storage) {
  using enum Storage::Index;
  const Stated width = body.stated("extent size", size, 1);
  stop_unless(draft_.require("layout.class"_rule, width, 1, 8), body);
  chunk_shape(body, width.value, storage);
  const std::uint64_t index =
      body.bounded("layout.class"_rule, "index type", code, 1, single, tree);
  storage.index = body.last();
  const auto parameter = [&](std::string_view name) {
    body.bounded("index.parameters"_rule, name, count, 1, 1, unlimited);
    storage.index_parameters.push_back(body.last());
  };
  if (index == single && (storage.flags.value & 2) != 0) {
    storage.size = body.stated("filtered size", size, length_size_);
    storage.filter_mask = body.field("filter mask", flags, 4);
  } else if (index == extensible) {
    for (const char* name : {"index bits", "index elements", "fewest pointers", "fewest elements"})
      parameter(name);
  } else if (index == tree) {
    body.bounded("btree.shape"_rule, "node size", size, 4,
                 btree2_overhead + offset_size_ + 8 * (storage.chunk_rank.value - 1), unlimited);
    btree2_percents(body);
  }
  if (index == fixed || index == extensible) parameter("page bits");
  storage.address = address(body, "index address");
  body.tag(Part::storage_address);
}

}  // namespace scifuzz::hdf5::map
