// Writes the seeds of the cfitsio target, with one feature each.
#include <filesystem>
#include <numeric>

#include "cfitsio/reader.h"

#define MUST(...) (TRY(__VA_ARGS__) ? void() : (fits_report_error(stderr, 1), std::abort()))

namespace scifuzz::cfitsio {
namespace {

using Names = std::vector<const char*>;

File create(const std::string& name, const char* extension = ".fits") {
  fitsfile* file = nullptr;
  MUST(fits_create_file, &file, (name == "mem://" ? name : '!' + name + extension).c_str());
  return File{file};
}

std::vector<double> values(std::size_t count) {
  std::vector<double> all(count);
  for (std::size_t index = 0; index < count; ++index) all[index] = double(index * index % 97 + 1);
  return all;
}

void add_image(const File& file, int bits, std::vector<long> shape = {5, 3}) {
  const auto count = std::reduce(shape.begin(), shape.end(), 1L, std::multiplies{});
  MUST(fits_create_img, file.get(), bits, int(shape.size()), shape.data());
  MUST(fits_write_img, file.get(), TDOUBLE, 1, count, values(as_size(count)).data());
}

void add_cards(const File& file, const Names& cards) {
  for (const char* card : cards) MUST(fits_write_record, file.get(), card);
}

void add_table(const File& file, int kind, Names forms) {
  Names names(forms.size(), "COLUMN");
  MUST(fits_create_tbl, file.get(), kind, 0, int(forms.size()), const_cast<char**>(names.data()),
       const_cast<char**>(forms.data()), nullptr, "EVENTS");
  for (int column = 1; column <= std::ssize(forms); ++column) {
    int type = 0;
    long repeat = 0;
    MUST(fits_get_coltype, file.get(), column, &type, &repeat, nullptr);
    for (long row = 1; row <= 3; ++row) {
      Names text{"abc"};
      const int as =
          std::abs(type) >= TCOMPLEX || std::abs(type) <= TSTRING ? std::abs(type) : TDOUBLE;
      MUST(fits_write_col, file.get(), as, column, row, 1,
           as == TSTRING ? 1
           : type < 0    ? row
                         : repeat,
           as == TSTRING ? static_cast<void*>(text.data()) : values(64).data());
    }
  }
}

void write_images() {
  for (const int bits : {8, 16, 32, 64, -32, -64})
    add_image(
        create("image_" + std::string(bits < 0 ? "real" : "int") + std::to_string(std::abs(bits))),
        bits);
  add_image(create("image_unsigned"), USHORT_IMG, {3, 2, 2, 2});
  const File scaled = create("image_scaled_and_extension");
  add_image(scaled, SHORT_IMG);
  add_cards(scaled, {"BSCALE  = 0.5", "BZERO   = 10.0", "BLANK   = 2"});
  add_image(scaled, FLOAT_IMG, {7});
  const File groups = create("random_groups");
  MUST(fits_write_grphdr, groups.get(), 1, FLOAT_IMG, 2, std::array{0L, 3L}.data(), 2, 2, 1);
  MUST(fits_write_grppar_dbl, groups.get(), 2, 1, 2, values(2).data());
  MUST(fits_write_img_dbl, groups.get(), 2, 1, 3, values(3).data());
}

void write_headers() {
  const File file = create("keywords");
  add_image(file, BYTE_IMG);
  add_cards(file, {"COMPLEX = (1.5, -2)", "REAL    = 1.5D3 / [m/s] a unit",
                   "EMPTY   =", "QUOTED  = 'it''s'", "HIERARCH A LONG NAME = 'value' / a comment",
                   "HISTORY one"});
  MUST(fits_write_key_longstr, file.get(), "LONG", std::string(150, 'x').c_str(), "a comment");
  const File summed = create("checksums");
  add_image(summed, SHORT_IMG);
  MUST(fits_write_chksum, summed.get());
  // Its comments hold the date.
  MUST(fits_modify_comment, summed.get(), "DATASUM", "");
  MUST(fits_update_key_str, summed.get(), "CHECKSUM", "0000000000000000", " ");
  std::array<unsigned long, 2> sums{};
  Text code{};
  MUST(fits_get_chksum, summed.get(), sums.data(), &sums[1]);
  fits_encode_chksum(sums[1], 1, code.data());
  MUST(fits_update_key_str, summed.get(), "CHECKSUM", code.data(), " ");
}

void write_tables() {
  const File ascii = create("ascii_table");
  add_table(ascii, ASCII_TBL, {"A5", "I4", "F7.2", "E11.3", "D14.5"});
  add_cards(ascii, {"TNULL2  = '*'", "TSCAL3  = 2.0", "TDISP4  = 'G12.4'"});
  add_table(create("binary_numbers"), BINARY_TBL, {"1B", "2I", "1J", "1K", "1E", "2D", "1U", "1W"});
  add_table(create("binary_others"), BINARY_TBL, {"2L", "11X", "4A", "8A4", "1C", "2M"});
  add_table(create("binary_variable"), BINARY_TBL, {"1PB", "1PJ", "1QD", "1PA", "1PL", "1PC"});
  const File shaped = create("binary_shaped");
  add_table(shaped, BINARY_TBL, {"6I", "1J", "1PE"});
  add_cards(shaped, {"TDIM1   = '(2,3)'", "TSCAL1  = 2.0", "TZERO1  = 1.0", "TNULL2  = 1",
                     "TDISP2  = 'Z8'", "THEAP   = 72"});
  const File whole = create("mem://");
  add_table(whole, BINARY_TBL, {"60J", "60D", "60I", "4A", "1PJ"});
  MUST(fits_insert_rows, whole.get(), 3, 7);  // The library leaves a small table as it is.
  const File packed = create("tiled_table");
  MUST(fits_create_img, packed.get(), BYTE_IMG, 0, nullptr);
  MUST(fits_compress_table, whole.get(), packed.get());
}

void write_tiles(const std::string& name, int method, int bits, float quantization = 4) {
  const File file = create("tiled_" + name);
  MUST(fits_set_compression_type, file.get(), method);
  MUST(fits_set_tile_dim, file.get(), 2, std::array{8L, 4L}.data());
  MUST(fits_set_quantize_level, file.get(), quantization);
  MUST(fits_set_dither_seed, file.get(), 1);
  const File whole = create("mem://");
  add_image(whole, bits, method == GZIP_1 ? std::vector{8L, 4L, 1L, 2L} : std::vector{8L, 12L});
  MUST(fits_img_compress, whole.get(), file.get());
}

}  // namespace
}  // namespace scifuzz::cfitsio

int main(int argc, char** argv) {
  using namespace scifuzz::cfitsio;
  const auto folder = std::filesystem::path(argc == 2 ? argv[1] : "seeds") / "cfitsio";
  std::filesystem::create_directories(folder);
  std::filesystem::current_path(folder);
  write_images();
  write_headers();
  write_tables();
  for (const int bits : {8, 16, 32}) write_tiles("rice_" + std::to_string(bits), RICE_1, bits);
  write_tiles("rice_quantized", RICE_1, FLOAT_IMG);
  write_tiles("gzip", GZIP_1, SHORT_IMG);
  write_tiles("gzip_shuffled", GZIP_2, DOUBLE_IMG, 0);
  write_tiles("hcompress_16", HCOMPRESS_1, SHORT_IMG);
  write_tiles("hcompress_32", HCOMPRESS_1, LONG_IMG);
  write_tiles("plio", PLIO_1, SHORT_IMG);
  add_table(create("gzipped", ".fits.gz"), BINARY_TBL, {"1J", "1PE"});
}
