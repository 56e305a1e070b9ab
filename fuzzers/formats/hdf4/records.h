#pragma once

#include <memory>

#include "formats/map_cursor.h"

namespace scifuzz::hdf4 {

enum Tag : std::uint64_t {
  no_element = 1,
  linked_tag = 20,
  version_tag = 30,
  compressed_tag = 40,
  chunk_tag = 61,
  number_type_tag = 106,
  old_image_dimensions_tag = 200,
  old_image_tag = 202,
  image_dimensions_tag = 300,
  palette_tag = 301,
  image_tag = 302,
  image_group_tag = 306,
  palette_dimensions_tag = 307,
  old_dataset_group_tag = 700,
  dataset_dimensions_tag = 701,
  dataset_tag = 702,
  dataset_group_tag = 720,
  vdata_header_tag = 1962,
  vdata_tag = 1963,
  vgroup_tag = 1965,
};

enum Special : std::uint64_t { plain, linked, external, compressed, chunked = 5 };

// Names another element.
struct Link {
  Stated tag;  // without a place where the tag is implied
  Stated reference;
};

// What the rules between elements need of one. Each kind fills what it has.
struct Record {
  Special special = plain;
  std::vector<Link> members;
  std::vector<Link> attributes;
  std::vector<Link> needs;
  Stated count;  // of members, fields or dimensions, or of the blocks in a table
  Stated name_length;
  Stated name;
  std::string_view class_name;
  Stated length;  // of a special element's content
  Stated block_length;
  std::vector<Stated> factors;  // of the number of values; a Vdata's records and their size
  Stated unit;                  // the bytes of a value, with the field that says so
  std::vector<Stated> field_types;
  std::vector<Stated> field_orders;
  bool is_compressed = false;  // of an image

  // The Vgroup of a dataset or an image.
  [[nodiscard]] bool is_an_array() const { return class_name == "Var0.0" || class_name == "RI0.0"; }
};

// Where a descriptor points.
struct Element {
  Stated tag;
  Stated reference;
  Stated start;
  Stated length;
  Range place;
  std::shared_ptr<const Record> record;  // where it is sound, and the rules are checked
  const Element* holder = nullptr;       // that leads to it; an array's Vgroup before any other

  [[nodiscard]] bool is_special() const { return (tag.value & 0xc000) == 0x4000; }
  [[nodiscard]] std::uint64_t base_tag() const {
    return is_special() ? tag.value & ~0x4000ULL : tag.value;
  }
};

// One of an unknown kind becomes a single field of data.
void map_record(MapDraft& draft, Element& element);

void check_links(MapDraft& draft, std::vector<Element>& elements);

}  // namespace scifuzz::hdf4
