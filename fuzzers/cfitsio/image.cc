#include "cfitsio/reader.h"

namespace scifuzz::cfitsio {
namespace {

constexpr std::size_t most_axes_of_a_section = 9;

// FITS counts from 1, and its first axis is the fastest.
void read_strip(Reader& reader, const Slab& slab) {
  std::vector<long> first;
  std::vector<long> last;
  std::uint64_t every_other = 1;
  for (std::size_t axis = slab.start.size(); axis-- > 0;) {
    first.push_back(static_cast<long>(slab.start[axis] + 1));
    last.push_back(static_cast<long>(slab.start[axis] + slab.count[axis]));
    every_other *= (slab.count[axis] + 1) / 2;
  }
  const std::uint64_t count = element_count(slab.count);
  const auto pixels = static_cast<LONGLONG>(count);
  int has_nulls = 0;
  std::vector<char> nulls(count);
  const auto read_section = [&](Conversion as, long step) {
    std::vector<long> steps(first.size(), step);
    std::uint64_t null = 1;
    reader.read(step == 1 ? count : every_other, as.size, [&](void* out) {
      return TRY(fits_read_subset, reader.file, as.type, first.data(), last.data(), steps.data(),
                 &null, out, &has_nulls);
    });
  };
  // Of a compressed image with more than three axes, the library reads only sections.
  const bool has_sections = first.size() <= most_axes_of_a_section;
  if (has_sections && first.size() > 3) return read_section({TDOUBLE, sizeof(double)}, 1);
  reader.read(count, sizeof(double), [&](void* out) {
    return TRY(fits_read_pixnull, reader.file, TDOUBLE, first.data(), pixels, out, nulls.data(),
               &has_nulls);
  });
  if (has_sections && !reader.is_auditing()) read_section(conversion_for(count + first.size()), 2);
}

void read_groups(Reader& reader, std::uint64_t pixels) {
  long groups = 0;
  long parameters = 0;
  TRY(fits_read_key_lng, reader.file, "GCOUNT", &groups, nullptr);
  TRY(fits_read_key_lng, reader.file, "PCOUNT", &parameters, nullptr);
  for (const long group : groups > 0 ? std::vector{1L, groups} : std::vector<long>{}) {
    reader.read(as_size(parameters), sizeof(double), [&](void* out) {
      return TRY(fits_read_grppar_dbl, reader.file, group, 1, parameters,
                 static_cast<double*>(out));
    });
    reader.read(pixels, sizeof(double), [&](void* out) {
      return TRY(fits_read_img_dbl, reader.file, group, 1, LONGLONG(pixels), 0,
                 static_cast<double*>(out), nullptr);
    });
  }
}

}  // namespace

void Reader::read_image() {
  int axes = 0;
  int type = 0;
  if (!TRY(fits_get_img_dim, file, &axes)) return outcome.count(note_failure());
  if (axes <= 0) return;
  std::vector<LONGLONG> lengths(static_cast<std::size_t>(axes));
  if (!TRY(fits_get_img_sizell, file, axes, lengths.data()) ||
      !TRY(fits_get_img_equivtype, file, &type))
    return outcome.count(note_failure());
  const Extents shape(lengths.rbegin(), lengths.rend());
  if (int has_groups = 0;
      TRY(fits_read_key_log, file, "GROUPS", &has_groups, nullptr) && has_groups != 0)
    return read_groups(*this, element_count(std::span{shape}.first(shape.size() - 1)));
  for_each_strip(shape, sizeof(double), [&](const Slab& slab) { read_strip(*this, slab); });
  if (is_auditing() || !TRY(fits_set_bscale, file, 2.0, -1.0)) return;
  for_each_strip(shape, sizeof(double), [&](const Slab& slab) { read_strip(*this, slab); });
}

}  // namespace scifuzz::cfitsio
