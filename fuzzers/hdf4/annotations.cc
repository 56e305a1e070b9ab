// The labels and descriptions of the file and of its objects.
#include "hdf4/walk.h"

namespace scifuzz::hdf4 {
namespace {

Visit read_annotation(int32 annotations, int32 index, ann_type kind, Reading& reading) {
  const Id<ANendaccess> annotation{ANselect(annotations, index, kind)};
  if (!is_fine(*annotation)) return Visit::failed;
  const int32 length = ANannlen(*annotation);
  if (!is_fine(length)) return Visit::failed;
  if (length == 0) return Visit::read;
  // With room for a label's terminator.
  return reading.values(length < 0 ? length : length + std::int64_t{1}, 1, [&](void* room) {
    return ANreadann(*annotation, static_cast<char*>(room), length + 1);
  });
}

}  // namespace

void read_annotations(int32 file, Reading& reading) {
  reading.object("annotations", [&] {
    const Id<ANend> annotations{ANstart(file)};
    std::array<int32, 4> counts{};
    if (!is_fine(*annotations) ||
        !is_fine(ANfileinfo(*annotations, &counts[AN_FILE_LABEL], &counts[AN_FILE_DESC],
                            &counts[AN_DATA_LABEL], &counts[AN_DATA_DESC])))
      return Visit::failed;
    for (const auto& [kind, name] : {std::pair{AN_FILE_LABEL, "file label"},
                                     {AN_FILE_DESC, "file description"},
                                     {AN_DATA_LABEL, "label"},
                                     {AN_DATA_DESC, "description"}}) {
      reading.objects(name, counts[static_cast<std::size_t>(kind)], [&, type = kind](int32 index) {
        return read_annotation(*annotations, index, type, reading);
      });
    }
    return Visit::read;
  });
}

}  // namespace scifuzz::hdf4
