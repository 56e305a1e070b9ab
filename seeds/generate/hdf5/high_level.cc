// Tables, images and packet tables. The high-level writers would record times, so the first two
// follow their specifications by hand.
#include <hdf5_hl.h>

#include <array>

#include "builder.h"

namespace scifuzz::seeds {
namespace {

void text_attribute(const Handle& owner, const char* name, const char* text) {
  H5LTset_attribute_string(*owner, ".", name, text);
}

void table(hid_t file) {
  struct Record {
    int station;
    float rain;
  };
  const Handle type{H5Tcreate(H5T_COMPOUND, sizeof(Record))};
  H5Tinsert(*type, "station", offsetof(Record, station), H5T_NATIVE_INT);
  H5Tinsert(*type, "rain", offsetof(Record, rain), H5T_NATIVE_FLOAT);
  const std::array<Record, 3> records{{{1, 0.5F}, {2, 0}, {3, 12}}};
  const Handle dataset = empty_dataset(file, "d", *type, space({3}, {H5S_UNLIMITED}), chunked({2}));
  H5Dwrite(*dataset, *type, H5S_ALL, H5S_ALL, H5P_DEFAULT, records.data());
  text_attribute(dataset, "CLASS", "TABLE");
  text_attribute(dataset, "VERSION", "3.0");
  text_attribute(dataset, "TITLE", "Rain");
  text_attribute(dataset, "FIELD_0_NAME", "station");
  text_attribute(dataset, "FIELD_1_NAME", "rain");
  const Record fill{-1, -1};
  attribute(*dataset, "FIELD_0_FILL", H5T_NATIVE_INT, space({}), &fill.station);
  attribute(*dataset, "FIELD_1_FILL", H5T_NATIVE_FLOAT, space({}), &fill.rain);
}

Handle image(hid_t file, const Shape& shape, const char* subclass) {
  Handle dataset = counting_dataset(file, "d", H5T_STD_U8LE, space(shape));
  text_attribute(dataset, "CLASS", "IMAGE");
  text_attribute(dataset, "IMAGE_VERSION", "1.2");
  text_attribute(dataset, "IMAGE_SUBCLASS", subclass);
  return dataset;
}

void indexed_image(hid_t file) {
  image(file, {2, 2}, "IMAGE_INDEXED");
  text_attribute(counting_dataset(file, "colours", H5T_STD_U8LE, space({4, 3})), "CLASS",
                 "PALETTE");
  H5IMlink_palette(file, "d", "colours");
}

void true_colour_image(hid_t file) {
  text_attribute(image(file, {2, 2, 3}, "IMAGE_TRUECOLOR"), "INTERLACE_MODE", "INTERLACE_PIXEL");
}

void packets(hid_t file) {
  std::array<int, 3> numbers{1, 2, 3};
  const std::array<hvl_t, 2> packets{{{1, numbers.data()}, {3, numbers.data()}}};
  const hid_t table = H5PTcreate(file, "d", *Handle{H5Tvlen_create(H5T_NATIVE_INT)}, 2,
                                 *properties(H5P_DATASET_CREATE));
  H5PTappend(table, packets.size(), packets.data());
  H5PTclose(table);
}

}  // namespace

void write_high_level_seeds() {
  seed("table", {Format::v18}, table);
  seed("image_indexed", {Format::v18}, indexed_image);
  seed("image_true_colour", {Format::v18}, true_colour_image);
  seed("packets", {Format::v18}, packets);
}

}  // namespace scifuzz::seeds
