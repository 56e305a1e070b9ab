// Reads the netCDF file that it is given.
#include <netcdf.h>
// step from-memory
#include <netcdf_mem.h>
// end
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

// A library without the bug may read the file or refuse it.
static int show(const char* path) {
  int file;
  // step from-disk
  if (nc_open(path, NC_NOWRITE, &file) != NC_NOERR) return 0;
  // step from-memory
  FILE* stream = fopen(path, "rb");
  fseek(stream, 0, SEEK_END);
  size_t size = ftell(stream);
  static void* image;
  rewind(stream);
  fread(image = malloc(size), 1, size, stream);
  if (nc_open_mem("image", NC_NOWRITE, size, image, &file) != NC_NOERR) return 0;
  // step groups
  visit(file);
  // end
  nc_close(file);
  return 0;
}

int main(int argc, char** argv) {
  if (argc == 2 && fopen(argv[1], "rb")) return show(argv[1]);
  fputs("give the file to read\n", stderr);
  return 2;
}
