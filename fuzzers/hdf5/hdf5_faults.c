#include "hdf5/faults/summary.c"

// After an error all is closed, the file last, unless closing is what failed.
static int stop(const char* call) {
  const unsigned kinds[] = {H5F_OBJ_ATTR, H5F_OBJ_DATASET, H5F_OBJ_FILE};
  const char* const closers[] = {"H5Aclose", "H5Dclose", "H5Fclose"};
  for (int kind = 0; kind < 3; ++kind) {
    hid_t ids[8];
    ssize_t count =
        strcmp(call, closers[kind]) ? H5Fget_obj_ids(H5F_OBJ_ALL, kinds[kind], 8, ids) : 0;
    while (count-- > 0) (kind == 0 ? H5Aclose : kind == 1 ? H5Dclose : H5Fclose)(ids[count]);
  }
  return 1;
}
#define STOP(call) return stop(call)

#include "faults/report/program.c"
