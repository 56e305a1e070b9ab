#include "hdf4/walk.h"

namespace scifuzz::hdf4 {

Outcome walk(const char* path, const Budget& budget, const Reading::Observer& observer) {
  Reading reading{budget, observer};
  {
    const Id<Hclose> file{Hopen(path, DFACC_READ, 0)};
    if (!is_fine(*file)) return Outcome::rejected;
    if (const auto sets = start_sets(*file)) {
      read_vgroups(*file, reading);
      read_vdatas(*file, reading);
    } else {
      reading.object("Vgroups and Vdatas", [] { return read_if(is_fine(FAIL)); });
    }
    read_images(*file, reading);
    read_annotations(*file, reading);
    read_elements(*file, reading);
  }
  read_datasets(path, reading);
  return reading.outcome();
}

}  // namespace scifuzz::hdf4
