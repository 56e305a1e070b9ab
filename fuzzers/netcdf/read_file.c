// Reads the netCDF file that it is given.
#include <netcdf.h>
#include <netcdf_mem.h>
#include <stdio.h>
#include <stdlib.h>

// step groups/values
// Room for `count` elements of `type`, or NULL if that would be more than 1 MiB.
static void* room_for(int group, nc_type type, size_t count) {
  size_t size = 0;
  nc_inq_type(group, type, NULL, &size);
  return count > 0 && size > 0 && count <= (1 << 20) / size ? calloc(count, size) : NULL;
}

static void release(int status, int group, nc_type type, void* values, size_t count) {
  if (status == NC_NOERR && type >= NC_STRING) nc_reclaim_data(group, type, values, count);
  free(values);
}
// end

// step groups/values/attributes
static void read_attributes(int group, int variable) {
  int attributes = 0;
  nc_inq_varnatts(group, variable, &attributes);
  for (int number = 0; number < attributes && number < 2000; ++number) {
    char name[NC_MAX_NAME + 1] = "";
    nc_type type = NC_NAT;
    size_t length = 0;
    nc_inq_attname(group, variable, number, name);
    nc_inq_att(group, variable, name, &type, &length);
    void* values = room_for(group, type, length);
    if (values) release(nc_get_att(group, variable, name, values), group, type, values, length);
    values = room_for(group, NC_DOUBLE, length);
    if (values) nc_get_att_double(group, variable, name, values);
    free(values);
  }
}
// end

// step groups/values/variables
static void read_variable(int group, int id) {
  char name[NC_MAX_NAME + 1];
  nc_type type;
  int rank, flag, dimensions[NC_MAX_VAR_DIMS];
  if (nc_inq_var(group, id, name, &type, &rank, NULL, NULL) || rank > NC_MAX_VAR_DIMS) return;
  nc_inq_vardimid(group, id, dimensions);
  // Up to 1024 elements from the start.
  static size_t start[NC_MAX_VAR_DIMS], count[NC_MAX_VAR_DIMS], last[NC_MAX_VAR_DIMS];
  size_t elements = 1;
  for (int axis = rank - 1; axis >= 0; --axis) {
    size_t length = 0;
    if (nc_inq_dimlen(group, dimensions[axis], &length) || length == 0) return;
    last[axis] = length - 1;
    elements *= count[axis] = length < 1024 / elements ? length : 1024 / elements;
  }
  void* values;
  // step groups/values/variables/storage
  static size_t chunk[NC_MAX_VAR_DIMS];
  nc_inq_var_chunking(group, id, &flag, chunk);
  nc_inq_var_deflate(group, id, &flag, &flag, &flag);
  if ((values = room_for(group, type, 1))) {
    release(nc_inq_var_fill(group, id, &flag, values), group, type, values, 1);
  }
  // step groups/values/variables/slab
  if ((values = room_for(group, type, elements))) {  // nc_get_var() does the same.
    release(nc_get_vara(group, id, start, count, values), group, type, values, elements);
  }
  // step groups/values/variables/last
  if ((values = room_for(group, type, 1))) {
    release(nc_get_var1(group, id, last, values), group, type, values, 1);
  }
  // step groups/values/variables/converted
  if ((values = room_for(group, NC_DOUBLE, elements))) {
    nc_get_vara_double(group, id, start, count, values);
  }
  free(values);
  if ((values = room_for(group, NC_BYTE, elements))) {
    nc_get_vara_schar(group, id, start, count, values);
  }
  free(values);
  // step groups/values/variables/strided
  static ptrdiff_t stride[NC_MAX_VAR_DIMS];
  elements = 1;
  for (int axis = 0; axis < rank; ++axis) {
    stride[axis] = 2;
    elements *= count[axis] = (count[axis] + 1) / 2;
  }
  if ((values = room_for(group, type, elements))) {
    release(nc_get_vars(group, id, start, count, stride, values), group, type, values, elements);
  }
  // step groups/values/variables
}
// end

// step groups
static void visit(int group) {
  static int ids[1 << 22];
  int count = 0, unlimited, variables = 0;
  nc_inq(group, &count, &variables, &count, &unlimited);
  // step groups/dimensions
  nc_inq_unlimdims(group, &count, NULL);
  if (nc_inq_dimids(group, &count, ids, 0) != NC_NOERR) count = 0;
  for (int index = 0; index < count; ++index) {
    char name[NC_MAX_NAME + 1];
    size_t length;
    if (!nc_inq_dim(group, ids[index], name, &length)) nc_inq_dimid(group, name, &unlimited);
  }
  // step groups/types
  if (nc_inq_typeids(group, &count, ids) != NC_NOERR) count = 0;
  for (int index = 0; index < count; ++index) {
    char name[NC_MAX_NAME + 1];
    size_t members = 0;
    long long value;
    nc_inq_user_type(group, ids[index], name, NULL, NULL, &members, NULL);
    for (int member = 0; member < (int)members; ++member) {
      nc_inq_compound_field(group, ids[index], member, name, NULL, NULL, NULL, NULL);
      nc_inq_enum_member(group, ids[index], member, name, &value);
    }
  }
  // step groups/values/attributes
  read_attributes(group, NC_GLOBAL);
  // step groups/values/variables
  for (int id = 0; id < variables; ++id) read_variable(group, id);
  // step groups/values/attributes
  for (int id = 0; id < variables; ++id) read_attributes(group, id);
  // step groups
  for (int index = 0; nc_inq_grps(group, &count, ids) == NC_NOERR && index < count; ++index) {
    visit(ids[index]);
  }
}
// end

// step copy
static void copy_variables(int file) {
  int copy, dimensions = 0, variables = 0, attributes = 0, unlimited, id;
  char name[NC_MAX_NAME + 1];
  size_t length;
  if (nc_create_mem("copy", NC_NETCDF4, 0, &copy) != NC_NOERR) return;
  nc_inq(file, &dimensions, &variables, &attributes, &unlimited);
  for (int index = 0; index < dimensions; ++index) {
    if (nc_inq_dim(file, index, name, &length) == NC_NOERR)
      nc_def_dim(copy, name, index == unlimited ? NC_UNLIMITED : length, &id);
  }
  for (int index = 0; index < attributes; ++index) {
    if (nc_inq_attname(file, NC_GLOBAL, index, name) == NC_NOERR)
      nc_copy_att(file, NC_GLOBAL, name, copy, NC_GLOBAL);
  }
  for (int index = 0; index < variables && index < 3; ++index) nc_copy_var(file, index, copy);
  nc_close(copy);
}
// end

// step edit
// Changes a copy of the file, in memory.
static void edit(const char* path) {
  int file, variables = 0, rank, added;
  static int dimensions[NC_MAX_VAR_DIMS];
  const double one = 1;
  if (nc_open(path, NC_WRITE | NC_DISKLESS, &file) != NC_NOERR) return;
  nc_inq_nvars(file, &variables);
  if (variables > 3) variables = 3;
  nc_redef(file);
  // step edit/attributes
  for (int id = NC_GLOBAL; id < variables; ++id) {
    char name[NC_MAX_NAME + 1];
    if (nc_inq_attname(file, id, 0, name) == NC_NOERR) nc_del_att(file, id, name);
    nc_put_att_double(file, id, "added", NC_SHORT, 1, &one);
    nc_rename_att(file, id, "added", "renamed");
  }
  // step edit/variable
  nc_type type;
  if (nc_inq_var(file, variables - 1, NULL, &type, &rank, dimensions, NULL) == NC_NOERR &&
      nc_def_var(file, "added", type, rank, dimensions, &added) == NC_NOERR) {
    nc_def_var_deflate(file, added, 1, 1, 1);
  }
  // step edit
  nc_enddef(file);
  // step edit/values
  for (int id = 0; nc_inq_var(file, id, NULL, NULL, &rank, dimensions, NULL) == NC_NOERR; ++id) {
    size_t last[NC_MAX_VAR_DIMS] = {0};
    for (int axis = 0; axis < rank; ++axis) {
      if (!nc_inq_dimlen(file, dimensions[axis], &last[axis]) && last[axis] > 0) --last[axis];
    }
    nc_put_var1_double(file, id, last, &one);
    ++last[0];
    nc_put_var1_double(file, id, last, &one);
  }
  // step edit
  nc_close(file);
}
// end

// A library without the bug may read the file or refuse it.
static int show(const char* path) {
  int file;
  // step from-disk
  if (nc_open(path, NC_NOWRITE, &file) != NC_NOERR) file = -1;
  // step from-memory
  FILE* stream = fopen(path, "rb");
  fseek(stream, 0, SEEK_END);
  size_t size = ftell(stream);
  static void* image;
  rewind(stream);
  fread(image = malloc(size), 1, size, stream);
  if (nc_open_mem("image", NC_NOWRITE, size, image, &file) != NC_NOERR) file = -1;
  // step groups
  visit(file);
  // step groups/two-handles
  int older, newer;
  if (!nc_open(path, NC_NOWRITE, &older) && !nc_open(path, NC_NOWRITE, &newer)) {
    visit(older);
    visit(newer);
    nc_close(older);
    if (nc_open(path, NC_NOWRITE, &older) == NC_NOERR) visit(older);
    nc_close(newer);
    if (nc_open(path, NC_NOWRITE, &newer) == NC_NOERR) visit(newer);
    visit(older);
    nc_close(older);
    nc_close(newer);
  }
  // step copy
  copy_variables(file);
  // end
  nc_close(file);
  // step edit
  edit(path);
  // end
  return 0;
}

int main(int argc, char** argv) {
  if (argc == 2 && fopen(argv[1], "rb")) return show(argv[1]);
  fputs("give the file to read\n", stderr);
  return 2;
}
