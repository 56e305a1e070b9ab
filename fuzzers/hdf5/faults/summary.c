#include "faults/summary.h"

#include <hdf5.h>
#include <stdlib.h>
#include <string.h>

#if !H5_VERSION_GE(1, 12, 0)
#define H5Treclaim H5Dvlen_reclaim
#endif

// Each call's result passes through this, so that no error is overlooked.
static int has_failed;
static hid_t noted(hid_t result) {
  has_failed |= result < 0;
  return result;
}

static void take_elements(hid_t type, const char* elements, size_t count) {
  const size_t size = H5Tget_size(type);
  const hid_t kind = noted(H5Tget_class(type));
  for (const char* element = elements; count-- > 0 && !has_failed; element += size) {
    if (kind == H5T_STRING && noted(H5Tis_variable_str(type)) > 0) {
      const char* text = *(const char* const*)element;
      take_values(text ? text : "", strlen(text ? text : "") + 1);
    } else if (kind == H5T_VLEN) {
      const hvl_t* list = (const hvl_t*)element;
      const hid_t base = noted(H5Tget_super(type));
      take_values(&list->len, sizeof list->len);
      if (base >= 0) take_elements(base, list->p, list->len);
      if (base >= 0) noted(H5Tclose(base));
    } else if (kind == H5T_COMPOUND) {
      for (unsigned index = 0; index < noted(H5Tget_nmembers(type)) && !has_failed; ++index) {
        const hid_t member = noted(H5Tget_member_type(type, index));
        if (member >= 0) take_elements(member, element + H5Tget_member_offset(type, index), 1);
        if (member >= 0) noted(H5Tclose(member));
      }
    } else {
      take_values(element, size);
    }
  }
}

static void say_array(hid_t array, const char* owner, const char* name) {
  const int is_dataset = H5Iget_type(array) == H5I_DATASET;
  const hid_t stored = noted(is_dataset ? H5Dget_type(array) : H5Aget_type(array));
  const hid_t space = noted(is_dataset ? H5Dget_space(array) : H5Aget_space(array));
  const hid_t type = has_failed ? -1 : noted(H5Tget_native_type(stored, H5T_DIR_DEFAULT));
  if (!has_failed) {
    hsize_t shape[H5S_MAX_RANK];
    const hid_t rank = noted(H5Sget_simple_extent_dims(space, shape, NULL));
    const size_t count = (size_t)noted(H5Sget_simple_extent_npoints(space));
    const size_t size = H5Tget_size(type);
    say("the shape of %s%s: ", owner, name);
    for (int axis = 0; axis < rank; ++axis) say("%llu by ", (unsigned long long)shape[axis]);
    say("%zu bytes of class %d\n", size, (int)noted(H5Tget_class(type)));
    const int is_read = !has_failed && count != 0 && size != 0 && count <= largest_array / size;
    char* values = is_read ? calloc(count, size) : NULL;
    has_failed |= is_read && !values;
    if (values && noted(is_dataset ? H5Dread(array, type, H5S_ALL, H5S_ALL, H5P_DEFAULT, values)
                                   : H5Aread(array, type, values)) >= 0) {
      take_elements(type, values, count);
      noted(H5Treclaim(type, space, H5P_DEFAULT, values));
    }
    free(values);
    say_values(owner, name);
  }
  if (type >= 0) noted(H5Tclose(type));
  if (space >= 0) noted(H5Sclose(space));
  if (stored >= 0) noted(H5Tclose(stored));
}

static herr_t say_attribute(hid_t owner, const char* name, const H5A_info_t* info, void* unused) {
  (void)info, (void)unused;
  const hid_t attribute = noted(H5Aopen(owner, name, H5P_DEFAULT));
  if (attribute >= 0) say_array(attribute, "the attribute ", name);
  if (attribute >= 0) noted(H5Aclose(attribute));
  return -has_failed;
}

// A recipe writes only datasets, into the root.
static herr_t say_dataset(hid_t file, const char* name, const H5L_info_t* info, void* unused) {
  (void)info, (void)unused;
  const hid_t dataset = noted(H5Dopen2(file, name, H5P_DEFAULT));
  if (dataset < 0) return -1;
  say_array(dataset, "/", name);
  if (!has_failed)
    noted(H5Aiterate2(dataset, H5_INDEX_NAME, H5_ITER_INC, NULL, say_attribute, NULL));
  noted(H5Dclose(dataset));
  return -has_failed;
}

int summarize(const char* path) {
  has_failed = 0;
  begin_summary();
  const hid_t file = H5Fopen(path, H5F_ACC_RDONLY, H5P_DEFAULT);
  if (file < 0) return -1;
  noted(H5Literate(file, H5_INDEX_NAME, H5_ITER_INC, NULL, say_dataset, NULL));
  noted(H5Fclose(file));
  return has_failed;
}
