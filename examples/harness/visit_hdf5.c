// A plain libFuzzer harness: it opens an HDF5 file and visits its objects.
#include <hdf5.h>
#include <hdf5_hl.h>

static herr_t visit(hid_t root, const char* name, const H5O_info2_t* info, void* state) {
  const hid_t object = H5Oopen(root, name, H5P_DEFAULT);
  if (object >= 0) H5Oclose(object);
  return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  H5Eset_auto2(H5E_DEFAULT, NULL, NULL);
  const hid_t file = H5LTopen_file_image((void*)data, size, 0);
  if (file < 0) return 0;
  H5Ovisit3(file, H5_INDEX_NAME, H5_ITER_INC, visit, NULL, H5O_INFO_ALL);
  H5Fclose(file);
  return 0;
}
