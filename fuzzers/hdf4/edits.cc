#include "hdf4/edits.h"

#include <array>
#include <vector>

#include "hdf4/id.h"
#include "runner/runner.h"

namespace scifuzz::hdf4 {
namespace {

// Where SDend() cannot write the header, it leaves the file open for ever.
void end_datasets(int32 file) { needs_a_new_runner |= SDend(file) == FAIL; }

// That happens to every file whose datasets are of the older interface.
bool is_of_the_sd_interface(const char* path) {
  const Id<Hclose> file{Hopen(path, DFACC_READ, 0)};
  if (!file) return false;
  const auto sets = start_sets(*file);
  return sets && Vfindclass(*file, "CDF0.0") > 0;
}

// The calls take these without const.
std::array<int32, 2> origin{0, 0};
std::array<int32, 2> shape{1, 1};
std::array<int32, 2> values{1, 2};

std::size_t edit_sets(int32 file) {
  const auto sets = start_sets(file);
  if (!sets) return 0;
  const int32 added = VHstoredata(file, "value", reinterpret_cast<uint8*>(values.data()), 2,
                                  DFNT_INT32, "added", "added");
  // Where there is no Vgroup, -1 makes one.
  const Id<Vdetach> group{Vattach(file, Vgetid(file, -1), "w")};
  if (added == FAIL || !group) return 0;
  const bool is_listed = Vaddtagref(*group, DFTAG_VH, added) != FAIL;
  return 1U + is_listed + (Vsetattr(*group, "added", DFNT_INT32, 1, values.data()) != FAIL);
}

bool add_image(int32 file) {
  const Id<GRend> images{GRstart(file)};
  if (!images) return false;
  const Id<GRendaccess> image{
      GRcreate(*images, "added", 1, DFNT_UINT8, MFGR_INTERLACE_PIXEL, shape.data())};
  return image && GRwriteimage(*image, origin.data(), nullptr, shape.data(), values.data()) != FAIL;
}

bool add_annotation(int32 file) {
  const Id<ANend> annotations{ANstart(file)};
  if (!annotations) return false;
  const Id<ANendaccess> label{ANcreatef(*annotations, AN_FILE_LABEL)};
  return label && ANwriteann(*label, "added", 5) != FAIL;
}

std::size_t edit_datasets(const char* path) {
  const Id<end_datasets> file{SDstart(path, DFACC_WRITE)};
  if (!file) return 0;
  // A first write would fill all that the dataset declares.
  SDsetfillmode(*file, SD_NOFILL);
  std::size_t changes = SDsetattr(*file, "added", DFNT_INT32, 1, values.data()) != FAIL;
  if (const Id<SDendaccess> first{SDselect(*file, 0)}) {
    std::vector<int32> start(H4_MAX_VAR_DIMS);
    std::vector<int32> count(H4_MAX_VAR_DIMS, 1);
    changes += SDsetattr(*first, "added", DFNT_INT32, 1, values.data()) != FAIL;
    // No type is wider than these two.
    changes += SDwritedata(*first, start.data(), nullptr, count.data(), values.data()) != FAIL;
  }
  const Id<SDendaccess> added{SDcreate(*file, "added", DFNT_INT32, 2, shape.data())};
  return changes + (added && SDwritedata(*added, origin.data(), nullptr, shape.data(),
                                         values.data()) != FAIL);
}

}  // namespace

std::size_t edit_file(const char* path) {
  std::size_t changes = is_of_the_sd_interface(path) ? edit_datasets(path) : 0;
  const Id<Hclose> file{Hopen(path, DFACC_RDWR, 0)};
  if (!file) return changes;
  changes += edit_sets(*file);
  changes += add_image(*file);
  return changes + add_annotation(*file);
}

}  // namespace scifuzz::hdf4
