#include <array>

#include "generate/hdf4/builder.h"

namespace scifuzz::seeds {
namespace {

using hdf4::Id;
using Shape = std::vector<int32>;
using Step = std::function<void(int32)>;

struct Dataset {
  int32 type = DFNT_INT16;
  Shape shape = {3, 4};
  Step before = [](int32) {};  // its values are written
  bool is_written = true;
};

void dataset(const std::string& name, Dataset plan) {
  const Id<SDend> file{ok(SDstart(start_file("dataset_" + name).c_str(), DFACC_RDWR))};
  const Id<SDendaccess> id{ok(SDcreate(*file, "d", plan.type, static_cast<int32>(plan.shape.size()),
                                       Shape{plan.shape}.data()))};
  plan.before(*id);
  if (!plan.is_written) return;
  Shape start(plan.shape.size());
  if (plan.shape[0] == SD_UNLIMITED) plan.shape[0] = 5;
  ok(SDwritedata(*id, start.data(), nullptr, plan.shape.data(), values()));
}

HDF_CHUNK_DEF chunks_of_two() {
  HDF_CHUNK_DEF chunk{};
  chunk.chunk_lengths[0] = chunk.chunk_lengths[1] = 2;
  return chunk;
}

void write_storage() {
  struct Coder {
    std::string name;
    comp_coder_t code;
    comp_info settings;
  };
  for (Coder coder : {Coder{"run_length", COMP_CODE_RLE, {}},
                      {"skipping_huffman", COMP_CODE_SKPHUFF, {.skphuff = {2}}},
                      {"deflate", COMP_CODE_DEFLATE, {.deflate = {6}}}}) {
    dataset(coder.name,
            {.before = [&](int32 id) { ok(SDsetcompress(id, coder.code, &coder.settings)); }});
    dataset("chunked_" + coder.name, {.shape = {2, 3}, .before = [&](int32 id) {
                                        HDF_CHUNK_DEF chunk = chunks_of_two();
                                        chunk.comp.comp_type = coder.code;
                                        chunk.comp.cinfo = coder.settings;
                                        ok(SDsetchunk(id, chunk, HDF_CHUNK | HDF_COMP));
                                      }});
  }
  dataset("n_bit", {.before = [](int32 id) { ok(SDsetnbitdataset(id, 9, 7, 1, 0)); }});
  const Step chunked = [](int32 id) { ok(SDsetchunk(id, chunks_of_two(), HDF_CHUNK)); };
  dataset("chunked", {.before = chunked});
  dataset("chunked_unwritten", {.before = chunked, .is_written = false});
  dataset("chunked_n_bit", {.shape = {2, 3}, .before = [](int32 id) {
                              HDF_CHUNK_DEF chunk = chunks_of_two();
                              chunk.nbit.start_bit = 9;
                              chunk.nbit.bit_len = 7;
                              ok(SDsetchunk(id, chunk, HDF_CHUNK | HDF_NBIT));
                            }});
  dataset("unlimited",
          {.shape = {SD_UNLIMITED, 3}, .before = [](int32 id) { ok(SDsetblocksize(id, 20)); }});
  dataset("external", {.before = [](int32 id) { ok(SDsetexternalfile(id, "outside", 0)); }});
  dataset("unwritten", {.is_written = false});
}

void write_descriptions() {
  dataset("attributes", {.shape = {2}, .before = [](int32 id) {
                           ok(SDsetattr(id, "text", DFNT_CHAR8, 5, "hello"));
                           ok(SDsetattr(id, "numbers", DFNT_FLOAT32, 3, values()));
                         }});
  dataset("fill_value", {.shape = {4},
                         .before = [](int32 id) { ok(SDsetfillvalue(id, values())); },
                         .is_written = false});
  dataset("range",
          {.shape = {2}, .before = [](int32 id) { ok(SDsetrange(id, values(), values())); }});
  dataset("calibration",
          {.shape = {2}, .before = [](int32 id) { ok(SDsetcal(id, 2, 0, 1, 0, DFNT_INT16)); }});
  dataset("strings",
          {.shape = {2}, .before = [](int32 id) { ok(SDsetdatastrs(id, "l", "m", "I2", "c")); }});
  dataset("scale", {.shape = {3}, .before = [](int32 id) {
                      ok(SDsetdimname(SDgetdimid(id, 0), "x"));
                      ok(SDsetdimscale(SDgetdimid(id, 0), 3, DFNT_INT32, values()));
                      ok(SDsetdimstrs(SDgetdimid(id, 0), "l", nullptr, nullptr));
                    }});
  dataset("old_dimensions", {.shape = {3}, .before = [](int32 id) {
                               ok(SDsetdimval_comp(SDgetdimid(id, 0), SD_DIMVAL_BW_COMP));
                             }});
  const Id<SDend> file{ok(SDstart(start_file("file_attribute").c_str(), DFACC_RDWR))};
  ok(SDsetattr(*file, "title", DFNT_CHAR8, 4, "seed"));
}

// From before there were Vgroups.
void write_old_datasets() {
  const auto write = [](const std::string& name, int32 type,
                        const std::function<void()>& describe) {
    std::array<int32, 2> shape{2, 3};
    ok(DFSDclear());
    ok(DFSDsetNT(type));
    ok(DFSDsetdims(2, shape.data()));
    describe();
    ok(DFSDadddata(start_file("old_dataset_" + name).c_str(), 2, shape.data(), values()));
  };
  write("float", DFNT_FLOAT32, [] {});
  write("strings", DFNT_INT16, [] {
    ok(DFSDsetdatastrs("label", "m", "I2", "polar"));
    ok(DFSDsetdimstrs(1, "x", "s", "I1"));
  });
  write("scale", DFNT_INT16, [] { ok(DFSDsetdimscale(2, 3, values())); });
  write("range", DFNT_INT16, [] {
    ok(DFSDsetrange(values(), values()));
    ok(DFSDsetcal(2, 0, 1, 0, DFNT_INT16));
    ok(DFSDsetfillvalue(values()));
  });
}

}  // namespace

void write_datasets() {
  for (const auto& [type, name] : {std::pair{DFNT_CHAR8, "char"},
                                   {DFNT_UINT8, "uint8"},
                                   {DFNT_INT32, "int32"},
                                   {DFNT_FLOAT64, "double"},
                                   {DFNT_LINT32, "little_endian"},
                                   {DFNT_NFLOAT32, "native"}}) {
    dataset(name, {.type = type, .shape = {3}});
  }
  dataset("rank_3", {.shape = {2, 1, 3}});
  write_storage();
  write_descriptions();
  write_old_datasets();
}

}  // namespace scifuzz::seeds
