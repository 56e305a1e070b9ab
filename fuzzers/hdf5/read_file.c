// Reads the HDF5 file that it is given.
// step objects/stored-chunk
#define H5Dread_chunk_vers 1
// step objects/encodings
#define H5Tdecode_vers 1
// step objects/properties
#define H5Pencode_vers 1
// end
#include <hdf5.h>
// step objects/high-level
#include <hdf5_hl.h>
// step rewrite/scales
#include <H5DSpublic.h>
// end
#include <stdio.h>
#include <stdlib.h>

// step objects/values
// Room for `count` elements of `type`, or NULL if that would be more than 1 MiB.
static void* room_for(hssize_t count, hid_t type) {
  size_t size = type < 0 ? 0 : H5Tget_size(type);
  return count > 0 && size > 0 && (size_t)count <= (1 << 20) / size ? calloc(count, size) : NULL;
}

static void read_values(hid_t object, hid_t space, hid_t file_type, hssize_t count) {
  hid_t type = H5Tget_native_type(file_type, H5T_DIR_DEFAULT);
  void* values = room_for(count, type);
  hsize_t length = count;
  hid_t memory = H5Screate_simple(1, &length, NULL);
  if (values && (H5Iget_type(object) == H5I_ATTR
                     ? H5Aread(object, type, values)
                     : H5Dread(object, type, memory, space, H5P_DEFAULT, values)) >= 0) {
    H5Dvlen_reclaim(type, memory, H5P_DEFAULT, values);
  }
  free(values);
  H5Sclose(memory);
  H5Tclose(type);
}
// end

// step objects/values/repack
// Creates the dataset again in a file in memory, as h5repack would.
static void repack(hid_t dataset, hid_t type, hid_t space, hid_t creation) {
  hid_t access = H5Pcreate(H5P_FILE_ACCESS), native = H5Tget_native_type(type, H5T_DIR_DEFAULT);
  H5Pset_fapl_core(access, 1 << 14, 0);
  hid_t file = H5Fcreate("repacked in memory", H5F_ACC_TRUNC, H5P_DEFAULT, access);
  hid_t new_type = H5Tcopy(type);
  void* values = room_for(H5Sget_simple_extent_npoints(space), native);
  if (values && H5Pget_external_count(creation) == 0 && H5Pget_layout(creation) != H5D_VIRTUAL &&
      H5Dread(dataset, native, H5S_ALL, H5S_ALL, H5P_DEFAULT, values) >= 0) {
    hid_t copy = H5Dcreate2(file, "d", new_type, space, H5P_DEFAULT, creation, H5P_DEFAULT);
    H5Dwrite(copy, native, H5S_ALL, H5S_ALL, H5P_DEFAULT, values);
    H5Dvlen_reclaim(native, space, H5P_DEFAULT, values);
    H5Dclose(copy);
  }
  free(values);
  H5Tclose(new_type);
  H5Tclose(native);
  H5Fclose(file);
}
// end

// step visit
static herr_t go_on(hid_t root, const char* path, const void* info, void* unused) { return 0; }
// end

// step objects/values/attributes
static herr_t read_attribute(hid_t owner, const char* name, const H5A_info_t* info, void* unused) {
  hid_t attribute = H5Aopen(owner, name, H5P_DEFAULT);
  hid_t space = H5Aget_space(attribute), type = H5Aget_type(attribute);
  read_values(attribute, space, type, H5Sget_simple_extent_npoints(space));
  H5Tclose(type);
  H5Sclose(space);
  H5Aclose(attribute);
  return 0;
}
// end

// step objects/high-level/scales
static herr_t name_scale(hid_t dataset, unsigned axis, hid_t scale, void* name) {
  H5DSget_scale_name(scale, name, 64);
  return 0;
}
// end

// step objects/every-chunk
static int count_chunk(const hsize_t* offset, unsigned mask, haddr_t at, hsize_t size, void* seen) {
  return ++*(int*)seen >= 256;
}
// end

// step objects
static herr_t visit(hid_t parent, const char* link, const H5L_info_t* info, void* groups) {
  hid_t object = H5Oopen(parent, link, H5P_DEFAULT);
  if (object < 0) return 0;
  if (H5Iget_type(object) == H5I_DATASET) {
    hid_t type = H5Dget_type(object), space = H5Dget_space(object);
    hid_t creation = H5Dget_create_plist(object);
    // step objects/chunks
    hsize_t chunks = 0, bytes, offset[H5S_MAX_RANK + 1] = {0};
    unsigned mask;
    haddr_t address;
    if (H5Dget_num_chunks(object, space, &chunks) >= 0 && chunks > 0) {
      H5Dget_chunk_storage_size(object, offset, &bytes);
      H5Dget_chunk_info_by_coord(object, offset, &mask, &address, &bytes);
      H5Dget_chunk_info(object, space, chunks - 1, offset, &mask, &address, &bytes);
    }
    H5Dget_storage_size(object);
    // step objects/high-level/scales
    char text[64];
    if (H5DSis_scale(object) > 0) H5DSget_scale_name(object, text, sizeof text);
    for (int axis = 0; axis < H5Sget_simple_extent_ndims(space); ++axis) {
      H5DSget_label(object, axis, text, sizeof text);
      if (H5DSget_num_scales(object, axis) > 0) {
        H5DSiterate_scales(object, axis, NULL, name_scale, text);
      }
    }
    // step objects/high-level/table
    hsize_t fields = 0, records = 0;
    size_t record = 0;
    static size_t sizes[1 << 16], offsets[1 << 16];
    if (H5Aexists(object, "CLASS") > 0 &&
        H5TBget_table_info(parent, link, &fields, &records) >= 0 &&
        H5TBget_field_info(parent, link, NULL, sizes, offsets, &record) >= 0 && record <= 1 << 17 &&
        records <= 1 << 10) {
      void *all = malloc(records * record), *fill = malloc(record);
      H5TBread_table(parent, link, record, offsets, sizes, all);
      H5TBread_records(parent, link, 0, records, record, offsets, sizes, all);
      H5TBAget_fill(parent, link, object, fill);
      free(fill);
      free(all);
    }
    // step objects/high-level/image
    hsize_t width = 0, height = 0, planes = 0, colours[2] = {0};
    hssize_t palettes = 0;
    char interlace[sizeof "INTERLACE_PIXEL"];
    if (H5IMis_palette(parent, link) <= 0 && H5IMis_image(parent, link) > 0 &&
        H5IMget_image_info(parent, link, &width, &height, &planes, interlace, &palettes) >= 0 &&
        (width | height | planes) < 1 << 10) {
      void* pixels = malloc(width * height * planes);
      H5IMread_image(parent, link, pixels);
      free(pixels);
      if (H5IMget_palette_info(parent, link, 0, colours) >= 0 &&
          (colours[0] | colours[1]) < 1 << 10) {
        void* palette = malloc(colours[0] * colours[1]);
        H5IMget_palette(parent, link, 0, palette);
        free(palette);
      }
    }
    // step objects/high-level/text
    size_t length = 0;
    H5LTdtype_to_text(type, NULL, H5LT_DDL, &length);
    char* description = malloc(length);
    if (length > 0) H5LTdtype_to_text(type, description, H5LT_DDL, &length);
    free(description);
    // step objects/stored-chunk
    hsize_t origin[H5S_MAX_RANK + 1] = {0}, stored = 0;
    uint32_t skipped;
    if (H5Dget_chunk_storage_size(object, origin, &stored) >= 0 && stored <= 1 << 20) {
      void* chunk = malloc(stored);
      H5Dread_chunk(object, H5P_DEFAULT, origin, &skipped, chunk);
      free(chunk);
    }
    // step objects/access
    H5Pclose(H5Dget_access_plist(object));
    // step objects/encodings
    size_t size = 0;
    void* encoded = H5Tencode(type, NULL, &size) < 0 ? NULL : malloc(size);
    if (encoded && H5Tencode(type, encoded, &size) >= 0) H5Tclose(H5Tdecode(encoded));
    free(encoded);
    // step objects/properties
    size_t taken = 0;
    void* properties = H5Pencode(creation, NULL, &taken) < 0 ? NULL : malloc(taken);
    if (properties) H5Pencode(creation, properties, &taken);
    free(properties);
    hid_t same = H5Pcopy(creation);
    H5Pequal(same, creation);
    H5Pclose(same);
    // step objects/every-chunk
#if H5_VERSION_GE(1, 14, 1)
    int listed = 0;
    H5Dchunk_iter(object, H5P_DEFAULT, count_chunk, &listed);
#endif
    // step objects/values/fill
    hid_t native = H5Tget_native_type(type, H5T_DIR_DEFAULT);
    void* fill = room_for(1, native);
    if (fill) H5Pget_fill_value(creation, native, fill);
    free(fill);
    H5Tclose(native);
    // step objects/values/conversions
    hid_t numbers[] = {H5T_NATIVE_INT8,  H5T_NATIVE_UINT8,  H5T_NATIVE_INT16,  H5T_NATIVE_UINT16,
                       H5T_NATIVE_INT32, H5T_NATIVE_UINT32, H5T_NATIVE_INT64,  H5T_NATIVE_UINT64,
                       H5T_NATIVE_FLOAT, H5T_NATIVE_DOUBLE, H5T_NATIVE_LDOUBLE};
    for (int as = 0; as < 11; ++as) {
      read_values(object, H5S_ALL, numbers[as], H5Sget_simple_extent_npoints(space));
    }
    // step objects/values/member
    if (H5Tget_class(type) == H5T_COMPOUND) {
      hid_t member = H5Tget_member_type(type, 0);
      hid_t subset = H5Tcreate(H5T_COMPOUND, H5Tget_size(member));
      char* name = H5Tget_member_name(type, 0);
      H5Tinsert(subset, name, 0, member);
      read_values(object, H5S_ALL, subset, H5Sget_simple_extent_npoints(space));
      H5free_memory(name);
      H5Tclose(subset);
      H5Tclose(member);
    }
    // step objects/sequences
    hsize_t needed;
    if (H5Tget_class(type) == H5T_VLEN) H5Dvlen_get_buf_size(object, type, space, &needed);
    // step objects/values/repack
    repack(object, type, space, creation);
    // step objects/values/strips
    // Up to 1024 elements from the start, and from the end.
    hsize_t shape[H5S_MAX_RANK], start[H5S_MAX_RANK] = {0}, count[H5S_MAX_RANK], room = 1024;
    int rank = H5Sget_simple_extent_dims(space, shape, NULL);
    for (int axis = rank - 1; axis >= 0; --axis) {
      count[axis] = shape[axis] < room ? shape[axis] : room;
      if (count[axis] > 0) room /= count[axis];
    }
    for (int pass = 0; pass < 2; ++pass) {
      if (rank > 0) H5Sselect_hyperslab(space, H5S_SELECT_SET, start, NULL, count, NULL);
      read_values(object, space, type, H5Sget_select_npoints(space));
      for (int axis = 0; axis < rank; ++axis) start[axis] = shape[axis] - count[axis];
    }
    // step objects/values/strips/scattered
    hsize_t stride[H5S_MAX_RANK];
    for (int axis = 0; axis < rank; ++axis) {
      start[axis] = 0;
      stride[axis] = 2;
      count[axis] = (count[axis] + 1) / 2;
    }
    if (rank > 0 && H5Sselect_hyperslab(space, H5S_SELECT_SET, start, stride, count, NULL) >= 0) {
      read_values(object, space, type, H5Sget_select_npoints(space));
      H5Sselect_elements(space, H5S_SELECT_SET, 1, start);
      read_values(object, space, type, 1);
      H5Sselect_hyperslab(space, H5S_SELECT_SET, start, stride, count, NULL);
      H5Sselect_hyperslab(space, H5S_SELECT_XOR, start, NULL, count, NULL);
      hid_t types[] = {type, H5T_NATIVE_SCHAR, H5T_NATIVE_UINT, H5T_NATIVE_LLONG,
                       H5T_NATIVE_DOUBLE};
      for (int as = 0; as < 5; ++as)
        read_values(object, space, types[as], H5Sget_select_npoints(space));
    }
    // step objects/values/references
    hssize_t elements = H5Sget_simple_extent_npoints(space);
    hobj_ref_t* references = room_for(elements, H5T_STD_REF_OBJ);
    if (references && H5Dread(object, H5T_STD_REF_OBJ, H5S_ALL, H5S_ALL, 0, references) >= 0) {
      for (hobj_ref_t* reference = references; reference < references + elements; ++reference) {
        H5O_type_t kind;
        H5Rget_obj_type2(object, H5R_OBJECT, reference, &kind);
        H5Oclose(H5Rdereference2(object, H5P_DEFAULT, H5R_OBJECT, reference));
        H5Rget_name(object, H5R_OBJECT, reference, NULL, 0);
      }
    }
    free(references);
    // step objects
    H5Pclose(creation);
    H5Sclose(space);
    H5Tclose(type);
  }
  // step objects/header
#if H5_VERSION_GE(1, 12, 0)
  H5O_info1_t header;
#else
  H5O_info_t header;
#endif
  H5Oget_info2(object, &header, H5O_INFO_ALL);  // As H5Oget_info3() and H5Oget_native_info().
  H5Oget_comment(object, NULL, 0);
  // step objects/values/attributes
  H5Aiterate2(object, H5_INDEX_NAME, H5_ITER_INC, NULL, read_attribute, NULL);
  // step objects/positions
  for (H5_index_t index = H5_INDEX_NAME; index <= H5_INDEX_CRT_ORDER; ++index) {
    H5L_info_t link_info;
    H5A_info_t attribute_info;
    H5Aclose(H5Aopen_by_idx(object, ".", index, H5_ITER_INC, 0, H5P_DEFAULT, H5P_DEFAULT));
    H5Aget_info_by_idx(object, ".", index, H5_ITER_DEC, 0, &attribute_info, H5P_DEFAULT);
    H5Lget_name_by_idx(object, ".", index, H5_ITER_INC, 0, NULL, 0, H5P_DEFAULT);
    H5Lget_info_by_idx(object, ".", index, H5_ITER_DEC, 0, &link_info, H5P_DEFAULT);
  }
  // step objects
  if (H5Iget_type(object) == H5I_GROUP && ++*(int*)groups < 100) {
    H5G_info_t group;
    H5Lexists(object, "!", H5P_DEFAULT);
    H5Gget_info(object, &group);
    H5Literate(object, H5_INDEX_NAME, H5_ITER_INC, NULL, visit, groups);
  }
  H5Oclose(object);
  return 0;
}
// end

// step edit
// Changes the objects at and below `path`, and unlinks them. Other files are left alone.
static void edit(hid_t parent, const char* path, const H5L_info_t* link, int* edited) {
  if ((link && link->type != H5L_TYPE_HARD) || ++*edited > 6) return;
  hid_t object = H5Oopen(parent, path, H5P_DEFAULT), scalar = H5Screate(H5S_SCALAR);
  int one = 1;
  // step edit/attributes
  hid_t added = H5Acreate2(object, "added", H5T_NATIVE_INT, scalar, H5P_DEFAULT, H5P_DEFAULT);
  H5Awrite(added, H5T_NATIVE_INT, &one);
  H5Aclose(added);
  H5Arename(object, "added", "renamed");
  H5Adelete_by_idx(object, ".", H5_INDEX_NAME, H5_ITER_INC, 0, H5P_DEFAULT);
  H5Adelete(object, "renamed");
  // step edit/values
  hid_t creation = H5Dget_create_plist(object), space = H5Dget_space(object);
  if (H5Pget_external_count(creation) == 0 && H5Pget_layout(creation) != H5D_VIRTUAL) {
    hsize_t shape[H5S_MAX_RANK] = {0}, last[H5S_MAX_RANK];
    int rank = H5Sget_simple_extent_dims(space, shape, NULL);
    ++shape[0];
    H5Dset_extent(object, shape);
    H5Sclose(space);
    space = H5Dget_space(object);
    H5Sget_simple_extent_dims(space, last, NULL);
    for (int axis = 0; axis < rank; ++axis) --last[axis];
    if (rank > 0) H5Sselect_elements(space, H5S_SELECT_SET, 1, last);
    H5Dwrite(object, H5T_NATIVE_INT, scalar, space, H5P_DEFAULT, &one);
    shape[0] = shape[0] > 3 ? shape[0] - 3 : 1;
    H5Dset_extent(object, shape);
  }
  H5Sclose(space);
  H5Pclose(creation);
  // step edit
  if (H5Iget_type(object) == H5I_GROUP) {
    // step edit/links
    H5Lcreate_soft("/", object, "added", H5P_DEFAULT, H5P_DEFAULT);
    H5Lmove(object, "added", object, "renamed", H5P_DEFAULT, H5P_DEFAULT);
    // step edit
    for (hsize_t index = 7; index-- > 0;) {
      char name[1024];
      H5L_info_t member;
      if (H5Lget_name_by_idx(object, ".", H5_INDEX_NAME, H5_ITER_INC, index, name, sizeof name,
                             H5P_DEFAULT) > 0 &&
          H5Lget_info(object, name, &member, H5P_DEFAULT) >= 0) {
        edit(object, name, &member, edited);
      }
    }
  }
  H5Sclose(scalar);
  H5Oclose(object);
  // step edit/unlink
  H5Ldelete(parent, path, H5P_DEFAULT);
  // step edit
}
// end

// step rewrite/scales
static herr_t keep_scale(hid_t dataset, unsigned axis, hid_t scale, void* kept) {
  *(hid_t*)kept = H5Oopen(scale, ".", H5P_DEFAULT);
  return 1;
}
// end

// step rewrite
static herr_t rewrite(hid_t file, const char* path, const void* info, void* seen) {
  hid_t object = H5Oopen(file, path, H5P_DEFAULT);
  // step rewrite/values
  hid_t creation = H5Dget_create_plist(object), space = H5Dget_space(object);
  hid_t stored = H5Dget_type(object), type = H5Tget_native_type(stored, H5T_DIR_DEFAULT);
  hssize_t count = H5Sget_simple_extent_npoints(space);
  void* values = count > 0 && count <= 1 << 16 ? calloc(count, H5Tget_size(type)) : NULL;
  if (values && H5Pget_external_count(creation) == 0 && H5Pget_layout(creation) != H5D_VIRTUAL &&
      H5Dread(object, type, H5S_ALL, H5S_ALL, H5P_DEFAULT, values) >= 0) {
    H5Dwrite(object, type, H5S_ALL, H5S_ALL, H5P_DEFAULT, values);
    H5Dvlen_reclaim(type, space, H5P_DEFAULT, values);
  }
  free(values);
  H5Tclose(type);
  H5Tclose(stored);
  H5Sclose(space);
  H5Pclose(creation);
  // step rewrite/scales
  hid_t scale = -1;
  if (H5DSget_num_scales(object, 0) > 0) H5DSiterate_scales(object, 0, NULL, keep_scale, &scale);
  if (scale >= 0 && H5DSis_attached(object, scale, 0) > 0 &&
      H5DSdetach_scale(object, scale, 0) >= 0) {
    H5DSattach_scale(object, scale, 0);
  }
  H5Oclose(scale);
  // step rewrite/entries
  hid_t scalar = H5Screate(H5S_SCALAR);
  for (char name[] = "added 0"; name[6] < '9'; ++name[6]) {
    H5Aclose(H5Acreate2(object, name, H5T_NATIVE_INT, scalar, H5P_DEFAULT, H5P_DEFAULT));
    H5Olink(object, file, name, H5P_DEFAULT, H5P_DEFAULT);
  }
  H5Oset_comment(object, "added");
  H5Sclose(scalar);
  // step rewrite/old-format
  H5Dformat_convert(object);
  // step rewrite
  H5Oclose(object);
  return ++*(int*)seen >= 6;
}
// end

// step append/attributes
static herr_t mark(hid_t file, const char* path, const void* info, void* seen) {
  const int one = 1;
  hid_t object = H5Oopen(file, path, H5P_DEFAULT), scalar = H5Screate(H5S_SCALAR);
  hid_t added = H5Acreate2(object, "added", H5T_NATIVE_INT, scalar, H5P_DEFAULT, H5P_DEFAULT);
  H5Awrite(added, H5T_NATIVE_INT, &one);
  H5Aclose(added);
  H5Arename(object, "added", "renamed");
  H5Adelete_by_idx(object, ".", H5_INDEX_NAME, H5_ITER_INC, 0, H5P_DEFAULT);
  H5Adelete(object, "renamed");
  H5Sclose(scalar);
  H5Oclose(object);
  return ++*(int*)seen >= 6;
}
// end

// step append/objects
static void add_dataset(hid_t group, const char* name, int is_chunked) {
  const hsize_t length = 1;
  hid_t space = H5Screate_simple(1, &length, NULL), type = H5Tcopy(H5T_C_S1);
  hid_t creation = H5Pcreate(H5P_DATASET_CREATE);
  H5Tset_size(type, H5T_VARIABLE);
  if (is_chunked) H5Pset_chunk(creation, 1, &length);
  hid_t dataset = H5Dcreate2(group, name, type, space, H5P_DEFAULT, creation, H5P_DEFAULT);
  H5Dwrite(dataset, type, H5S_ALL, H5S_ALL, H5P_DEFAULT, &name);
  H5Dclose(dataset);
  H5Pclose(creation);
  H5Tclose(type);
  H5Sclose(space);
}
// end

// A library without the bug may read the file or refuse it.
static int show(const char* path) {
  H5Eset_auto2(H5E_DEFAULT, NULL, NULL);
  hid_t access = H5Pcreate(H5P_FILE_ACCESS);
  // step tight-caches
  H5AC_cache_config_t cache = {H5AC__CURR_CACHE_CONFIG_VERSION};
  H5Pget_mdc_config(access, &cache);
  cache.set_initial_size = 1;
  cache.initial_size = cache.min_size = cache.max_size = 1024;
  H5Pset_mdc_config(access, &cache);
  H5Pset_cache(access, 0, 1, 1, 1);
  H5Pset_evict_on_close(access, 1);
  // step from-disk
  hid_t file = H5Fopen(path, H5F_ACC_RDONLY, access);
  // step from-memory
  static char image[1 << 24];
  size_t size = fread(image, 1, sizeof image, fopen(path, "rb"));
  H5Pset_fapl_core(access, 1, 0);
  H5Pset_file_image(access, image, size);
  hid_t file = H5Fopen("image in memory", H5F_ACC_RDONLY, access);
  // step file
  H5F_info2_t info;
  H5Fget_info2(file, &info);
  H5Fget_free_sections(file, H5FD_MEM_DEFAULT, 0, NULL);
  // step objects
  int groups = 0;
  visit(file, "/", NULL, &groups);
  // step visit
  H5Lvisit(file, H5_INDEX_NAME, H5_ITER_DEC, (void*)go_on, NULL);
  H5Ovisit2(file, H5_INDEX_NAME, H5_ITER_NATIVE, (void*)go_on, NULL, H5O_INFO_BASIC);
  // step copy
  hid_t in_memory = H5Pcreate(H5P_FILE_ACCESS), creation = H5Fget_create_plist(file);
  H5Pset_fapl_core(in_memory, 1 << 14, 0);
  hid_t copy = H5Fcreate("copy in memory", H5F_ACC_TRUNC, creation, in_memory);
  H5Ocopy(file, "/", copy, "copy", H5P_DEFAULT, H5P_DEFAULT);
  // step copy/in-depth
  hid_t options = H5Pcreate(H5P_OBJECT_COPY);
  H5Pset_copy_object(options, H5O_COPY_EXPAND_SOFT_LINK_FLAG | H5O_COPY_EXPAND_REFERENCE_FLAG |
                                  H5O_COPY_MERGE_COMMITTED_DTYPE_FLAG);
  H5Ocopy(file, "/", copy, "first", options, H5P_DEFAULT);
  H5Ocopy(file, "/", copy, "second", options, H5P_DEFAULT);
  // step copy
  H5Fclose(copy);
  // step rewrite
  static char old_bytes[1 << 24];  // The file itself is not changed.
  size_t old_length = fread(old_bytes, 1, sizeof old_bytes, fopen(path, "rb"));
  hid_t to_rewrite = H5Pcreate(H5P_FILE_ACCESS);
  H5Pset_fapl_core(to_rewrite, 1 << 14, 0);
  H5Pset_file_image(to_rewrite, old_bytes, old_length);
  // step rewrite/cache-image
  H5AC_cache_image_config_t with_image = {H5AC__CURR_CACHE_IMAGE_CONFIG_VERSION, 1, 0, -1};
  H5Pset_mdc_image_config(to_rewrite, &with_image);
  // step rewrite
  hid_t rewritten = H5Fopen("rewritten in memory", H5F_ACC_RDWR, to_rewrite);
  int seen = 0;
  H5Ovisit2(rewritten, H5_INDEX_NAME, H5_ITER_INC, (void*)rewrite, &seen, H5O_INFO_BASIC);
  // step rewrite/old-format
  H5Fformat_convert(rewritten);
  // step rewrite
  H5Fclose(rewritten);
  // step edit
  static char bytes[1 << 24];  // The file itself is not changed.
  size_t length = fread(bytes, 1, sizeof bytes, fopen(path, "rb"));
  hid_t writable = H5Pcreate(H5P_FILE_ACCESS);
  H5Pset_fapl_core(writable, 1 << 14, 0);
  H5Pset_file_image(writable, bytes, length);
  hid_t changed = H5Fopen("edited in memory", H5F_ACC_RDWR, writable);
  int edited = 0;
  edit(changed, "/", NULL, &edited);
  H5Fclose(changed);
  // step append
  static char first_bytes[1 << 24];  // The file itself is not changed.
  size_t first_length = fread(first_bytes, 1, sizeof first_bytes, fopen(path, "rb"));
  hid_t to_append = H5Pcreate(H5P_FILE_ACCESS);
  H5Pset_fapl_core(to_append, 1 << 14, 0);
  H5Pset_file_image(to_append, first_bytes, first_length);
  hid_t longer = H5Fopen("appended to in memory", H5F_ACC_RDWR, to_append);
  // step append/attributes
  int marked = 0;
  H5Ovisit2(longer, H5_INDEX_NAME, H5_ITER_INC, (void*)mark, &marked, H5O_INFO_BASIC);
  // step append/objects
  H5Lcreate_soft("/", longer, "link", H5P_DEFAULT, H5P_DEFAULT);
  hid_t appended = H5Gcreate2(longer, "appended", H5P_DEFAULT, H5P_DEFAULT, H5P_DEFAULT);
  add_dataset(longer, "contiguous", 0);
  add_dataset(appended, "chunked", 1);
  H5Fflush(longer, H5F_SCOPE_LOCAL);
  H5Ldelete(longer, "contiguous", H5P_DEFAULT);
  H5Gclose(appended);
  // step append
  H5Fclose(longer);
  // end
  H5Fclose(file);
  return 0;
}

int main(int argc, char** argv) {
  if (argc == 2 && fopen(argv[1], "rb")) return show(argv[1]);
  fputs("give the file to read\n", stderr);
  return 2;
}
