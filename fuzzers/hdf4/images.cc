// Raster images and their palettes. This interface also reads the older 8-bit and 24-bit ones.
#include <algorithm>

#include "hdf4/walk.h"

namespace scifuzz::hdf4 {
namespace {

void read_attributes(int32 owner, int32 count, Reading& reading) {
  reading.attributes(count, std::bind_front(GRattrinfo, owner), std::bind_front(GRgetattr, owner));
}

std::uint64_t pixel_size(int32 components, int32 type) {
  return static_cast<std::uint64_t>(std::max(components, 0)) * size_of_type(type);
}

Visit read_palette(int32 image, int32 index, Reading& reading) {
  const int32 palette = GRgetlutid(image, index);
  int32 components = 0;
  int32 type = 0;
  int32 interlace = 0;
  int32 entries = 0;
  if (!is_fine(palette) ||
      !is_fine(GRgetlutinfo(palette, &components, &type, &interlace, &entries)))
    return Visit::failed;
  return reading.values(entries, pixel_size(components, type), std::bind_front(GRreadlut, palette));
}

Visit read_image(int32 images, int32 index, Reading& reading) {
  const Id<GRendaccess> image{GRselect(images, index)};
  Name name{};
  int32 components = 0;
  int32 type = 0;
  int32 interlace = 0;
  int32 attributes = 0;
  std::array<int32, 2> size{};
  if (!is_fine(*image) || !is_fine(GRgetiminfo(*image, name.data(), &components, &type, &interlace,
                                               size.data(), &attributes)))
    return Visit::failed;
  reading.name_array(name.data());
  comp_coder_t coder = COMP_CODE_NONE;
  comp_info settings{};
  HDF_CHUNK_DEF chunk{};
  int32 flags = HDF_NONE;
  GRgetcomptype(*image, &coder);
  GRgetcompinfo(*image, &coder, &settings);
  GRgetchunkinfo(*image, &chunk, &flags);
  read_attributes(*image, attributes, reading);
  reading.objects("palette", GRgetnluts(*image),
                  [&](int32 palette) { return read_palette(*image, palette, reading); });
  if (lacks_decoder(coder)) return behind_szip();
  // The library counts columns first.
  return reading.strips({size[1], size[0]}, pixel_size(components, type),
                        [&](int32* start, int32* count, void* room) {
                          std::swap(start[0], start[1]);
                          std::swap(count[0], count[1]);
                          const int32 status = GRreadimage(*image, start, nullptr, count, room);
                          std::array<int32, 2> stride{2, 2};
                          std::array<int32, 2> fewer{(count[0] + 1) / 2, (count[1] + 1) / 2};
                          if (status != FAIL && GRreqimageil(*image, MFGR_INTERLACE_LINE) != FAIL)
                            GRreadimage(*image, start, stride.data(), fewer.data(), room);
                          return status;
                        });
}

}  // namespace

void read_images(int32 file, Reading& reading) {
  reading.object("images", [&] {
    const Id<GRend> images{GRstart(file)};
    int32 count = 0;
    int32 attributes = 0;
    if (!is_fine(*images) || !is_fine(GRfileinfo(*images, &count, &attributes)))
      return Visit::failed;
    read_attributes(*images, attributes, reading);
    reading.objects("number", count,
                    [&](int32 index) { return read_image(*images, index, reading); });
    return Visit::read;
  });
}

}  // namespace scifuzz::hdf4
