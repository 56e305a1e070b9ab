#include <array>

#include "generate/hdf4/builder.h"

namespace scifuzz::seeds {
namespace {

using hdf4::Id;
using Step = std::function<void(int32)>;

struct Image {
  int32 components = 1;
  int32 type = DFNT_UINT8;
  int32 interlace = MFGR_INTERLACE_PIXEL;
  Step before = [](int32) {};  // its pixels are written
  bool is_written = true;
};

void image(const std::string& name, const Image& plan) {
  const Id<Hclose> file{ok(Hopen(start_file("image_" + name).c_str(), DFACC_RDWR, 0))};
  const Id<GRend> images{ok(GRstart(*file))};
  std::array<int32, 2> size{4, 3};
  std::array<int32, 2> start{};
  const Id<GRendaccess> id{
      ok(GRcreate(*images, "picture", plan.components, plan.type, plan.interlace, size.data()))};
  plan.before(*id);
  if (plan.is_written) ok(GRwriteimage(*id, start.data(), nullptr, size.data(), values()));
  if (name == "attributes") ok(GRsetattr(*images, "of_file", DFNT_CHAR8, 2, "ab"));
}

Step compressed(comp_coder_t coder, comp_info settings) {
  return [=](int32 id) mutable { ok(GRsetcompress(id, coder, &settings)); };
}

// Those of the older interfaces, for 8 and for 24 bits.
void write_old_images() {
  comp_info jpeg{.jpeg = {50, 1}};
  for (const auto& [scheme, name] :
       {std::pair{COMP_NONE, "plain"}, {COMP_RLE, "run_length"}, {COMP_JPEG, "jpeg"}}) {
    ok(DFR8setpalette(scheme == COMP_NONE ? static_cast<uint8*>(values()) : nullptr));
    ok(DFR8setcompress(scheme, &jpeg));
    ok(DFR8addimage(start_file(std::string("old_image_8_") + name).c_str(), values(), 8, 8,
                    static_cast<uint16>(scheme)));
    if (scheme == COMP_RLE) continue;
    ok(DF24setcompress(scheme, &jpeg));
    ok(DF24addimage(start_file(std::string("old_image_24_") + name).c_str(), values(), 8, 4));
  }
}

}  // namespace

void write_images() {
  image("grey", {});
  image("by_line", {.components = 3, .interlace = MFGR_INTERLACE_LINE});
  image("by_component",
        {.components = 2, .type = DFNT_INT16, .interlace = MFGR_INTERLACE_COMPONENT});
  image("palette", {.before = [](int32 id) {
          ok(GRwritelut(GRgetlutid(id, 0), 3, DFNT_UINT8, MFGR_INTERLACE_PIXEL, 256, values()));
        }});
  image("attributes",
        {.before = [](int32 id) { ok(GRsetattr(id, "of_image", DFNT_INT16, 3, values())); }});
  image("fill_value",
        {.components = 2,
         .before = [](int32 id) { ok(GRsetattr(id, FILL_ATTR, DFNT_UINT8, 2, values())); },
         .is_written = false});
  image("run_length", {.before = compressed(COMP_CODE_RLE, {})});
  image("skipping_huffman", {.before = compressed(COMP_CODE_SKPHUFF, {.skphuff = {1}})});
  image("deflate", {.before = compressed(COMP_CODE_DEFLATE, {.deflate = {6}})});
  image("chunked", {.before = [](int32 id) {
          HDF_CHUNK_DEF chunk{};
          chunk.chunk_lengths[0] = chunk.chunk_lengths[1] = 3;
          ok(GRsetchunk(id, chunk, HDF_CHUNK));
        }});
  write_old_images();
}

}  // namespace scifuzz::seeds
