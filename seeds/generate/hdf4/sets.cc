// Vdatas, Vgroups, annotations and plain elements.
#include "generate/hdf4/builder.h"

namespace scifuzz::seeds {
namespace {

using hdf4::Id;
using Step = std::function<void(int32)>;

void with_file(const std::string& name, const Step& fill) {
  const Id<Hclose> file{ok(Hopen(start_file(name).c_str(), DFACC_RDWR, 0))};
  const auto sets = hdf4::start_sets(*file);
  fill(ok(*sets));
}

void add_records(int32 table, int32 count) {
  ok(VSwrite(table, static_cast<uint8*>(values()), count, FULL_INTERLACE));
}

int32 add_vdata(
    int32 file, const Step& before = [](int32) {}) {
  const Id<VSdetach> table{ok(VSattach(file, -1, "w"))};
  ok(VSsetname(*table, "table"));
  ok(VSsetclass(*table, "seed"));
  ok(VSfdefine(*table, "id", DFNT_INT16, 1));
  ok(VSfdefine(*table, "place", DFNT_FLOAT32, 2));
  ok(VSfdefine(*table, "code", DFNT_CHAR8, 3));
  ok(VSsetfields(*table, "id,place,code"));
  before(*table);
  add_records(*table, 3);
  return VSQueryref(*table);
}

void write_vdatas() {
  const auto vdata = [](const std::string& name, const Step& before) {
    with_file("vdata_" + name, [&](int32 file) { add_vdata(file, before); });
  };
  vdata("by_record", [](int32) {});
  vdata("by_field", [](int32 table) { ok(VSsetinterlace(table, NO_INTERLACE)); });
  vdata("attributes", [](int32 table) {
    ok(VSsetattr(table, _HDF_VDATA, "of_table", DFNT_CHAR8, 2, "ab"));
    ok(VSsetattr(table, 1, "of_field", DFNT_INT32, 2, values()));
  });
  vdata("external", [](int32 table) { ok(VSsetexternalfile(table, "outside", 0)); });
  // What is appended after another object has been written goes into linked blocks.
  with_file("vdata_linked", [](int32 file) {
    const Id<VSdetach> table{ok(VSattach(file, add_vdata(file), "w"))};
    ok(VSsetblocksize(*table, 26));
    ok(VSsetnumblocks(*table, 2));
    ok(VSsetfields(*table, "id,place,code"));
    ok(VSseek(*table, 2));
    add_records(*table, 6);
  });
}

void write_vgroups() {
  const auto vgroup = [](const std::string& name, const std::function<void(int32, int32)>& fill) {
    with_file("vgroup_" + name, [&](int32 file) {
      const Id<Vdetach> group{ok(Vattach(file, -1, "w"))};
      ok(Vsetname(*group, "group"));
      ok(Vsetclass(*group, "seed"));
      fill(file, *group);
    });
  };
  vgroup("nested", [](int32 file, int32 group) {
    const Id<Vdetach> inner{ok(Vattach(file, -1, "w"))};
    ok(Vinsert(group, *inner));
    ok(Vaddtagref(*inner, DFTAG_VH, add_vdata(file)));
  });
  vgroup("cycle", [](int32, int32 group) { ok(Vaddtagref(group, DFTAG_VG, VQueryref(group))); });
  vgroup("attribute",
         [](int32, int32 group) { ok(Vsetattr(group, "weights", DFNT_FLOAT64, 2, values())); });
}

void write_annotations() {
  for (const bool of_file : {true, false}) {
    with_file(of_file ? "annotations_of_file" : "annotations_of_object", [&](int32 file) {
      const auto object = static_cast<uint16>(of_file ? 0 : add_vdata(file));
      const Id<ANend> annotations{ok(ANstart(file))};
      for (const bool is_label : {true, false}) {
        const Id<ANendaccess> annotation{
            ok(of_file ? ANcreatef(*annotations, is_label ? AN_FILE_LABEL : AN_FILE_DESC)
                       : ANcreate(*annotations, DFTAG_VH, object,
                                  is_label ? AN_DATA_LABEL : AN_DATA_DESC))};
        ok(ANwriteann(*annotation, "some words", 10));
      }
    });
  }
}

}  // namespace

void write_sets() {
  write_vdatas();
  write_vgroups();
  write_annotations();
  with_file("element_linked", [](int32 file) {
    constexpr uint16 any_tag = 1000;
    const Id<Hendaccess> access{ok(HLcreate(file, any_tag, 1, 20, 2))};
    ok(Hwrite(*access, 70, values()));
  });
}

}  // namespace scifuzz::seeds
