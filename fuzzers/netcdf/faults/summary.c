#include "faults/summary.h"

#include <netcdf.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define OR_RETURN(call)                 \
  do {                                  \
    const int returned = (call);        \
    if (returned != 0) return returned; \
  } while (0)

enum { most_ids = 256, longest_path = 2048 };

static int take_element(int group, nc_type type, const char* element) {
  size_t size = 0, members = 0;
  nc_type base = 0;
  int kind = 0;
  OR_RETURN(nc_inq_type(group, type, NULL, &size));
  if (type > NC_STRING)
    OR_RETURN(nc_inq_user_type(group, type, NULL, NULL, &base, &members, &kind));
  if (type == NC_STRING) {
    const char* text = *(const char* const*)element;
    take_values(text ? text : "", strlen(text ? text : "") + 1);
  } else if (kind == NC_VLEN) {
    const nc_vlen_t* list = (const nc_vlen_t*)element;
    OR_RETURN(nc_inq_type(group, base, NULL, &size));
    take_values(&list->len, sizeof list->len);
    take_values(list->p, list->len * size);
  } else if (kind == NC_COMPOUND) {
    for (int member = 0; member < (int)members; ++member) {
      size_t offset = 0;
      int rank = 0, lengths[NC_MAX_VAR_DIMS];
      OR_RETURN(nc_inq_compound_field(group, type, member, NULL, &offset, &base, &rank, lengths));
      if (rank == 0) OR_RETURN(take_element(group, base, element + offset));
      if (rank != 0) take_values(element + offset, (size_t)lengths[0]);
    }
  } else {
    take_values(element, size);
  }
  return 0;
}

// Of an attribute, or without one of the variable.
static int take_array(int group, int variable, const char* attribute, nc_type type, size_t count) {
  size_t size = 0;
  OR_RETURN(nc_inq_type(group, type, NULL, &size));
  if (count == 0 || size == 0 || count > largest_array / size) return 0;
  char* values = calloc(count, size);
  if (!values) return NC_ENOMEM;
  int status = attribute ? nc_get_att(group, variable, attribute, values)
                         : nc_get_var(group, variable, values);
  // After a failure the buffer can hold anything.
  const int is_filled = status == 0;
  for (size_t index = 0; index < count && status == 0; ++index)
    status = take_element(group, type, values + index * size);
  if (is_filled && type >= NC_STRING) nc_reclaim_data(group, type, values, count);
  free(values);
  return status;
}

static int say_attributes(int group, int variable, const char* path) {
  char owner[longest_path + 1], name[NC_MAX_NAME + 1];
  snprintf(owner, sizeof owner, "%s@", path);
  int count = 0;
  OR_RETURN(nc_inq_varnatts(group, variable, &count));
  for (int index = 0; index < count; ++index) {
    nc_type type = 0;
    size_t length = 0;
    OR_RETURN(nc_inq_attname(group, variable, index, name));
    OR_RETURN(nc_inq_att(group, variable, name, &type, &length));
    say("the attribute %s%s: %zu of type %d\n", owner, name, length, type);
    OR_RETURN(take_array(group, variable, name, type, length));
    say_values(owner, name);
  }
  return 0;
}

static int say_variable(int group, int variable, const char* parent) {
  char path[longest_path], name[NC_MAX_NAME + 1];
  int rank = 0, dimensions[NC_MAX_VAR_DIMS];
  nc_type type = 0;
  OR_RETURN(nc_inq_varndims(group, variable, &rank));
  if (rank > NC_MAX_VAR_DIMS) return NC_EMAXDIMS;
  OR_RETURN(nc_inq_var(group, variable, name, &type, &rank, dimensions, NULL));
  snprintf(path, sizeof path, "%s%s", parent, name);
  say("the variable %s: type %d", path, type);
  size_t count = 1, length = 0;
  for (int axis = 0; axis < rank; ++axis) {
    OR_RETURN(nc_inq_dim(group, dimensions[axis], name, &length));
    say(", %s of %zu", name, length);
    count = length > largest_array || count > largest_array ? largest_array + 1 : count * length;
  }
  say("\n");
  OR_RETURN(take_array(group, variable, NULL, type, count));
  say_values(path, "");
  return say_attributes(group, variable, path);
}

static int say_group(int group, const char* path, int depth) {
  char inner[longest_path], name[NC_MAX_NAME + 1];
  int count = 0, ids[most_ids];
  OR_RETURN(nc_inq_dimids(group, &count, NULL, 0));
  if (count > most_ids || depth > deepest_group) return NC_EMAXDIMS;
  OR_RETURN(nc_inq_dimids(group, &count, ids, 0));
  for (int index = 0; index < count; ++index) {
    size_t length = 0;
    OR_RETURN(nc_inq_dim(group, ids[index], name, &length));
    say("the dimension %s%s: %zu long\n", path, name, length);
  }
  OR_RETURN(say_attributes(group, NC_GLOBAL, path));
  OR_RETURN(nc_inq_nvars(group, &count));
  for (int variable = 0; variable < count; ++variable)
    OR_RETURN(say_variable(group, variable, path));
  OR_RETURN(nc_inq_grps(group, &count, NULL));
  if (count > most_ids) return NC_EMAXDIMS;
  OR_RETURN(nc_inq_grps(group, &count, ids));
  for (int index = 0; index < count; ++index) {
    OR_RETURN(nc_inq_grpname(ids[index], name));
    snprintf(inner, sizeof inner, "%s%s/", path, name);
    say("the group %s: there\n", inner);
    OR_RETURN(say_group(ids[index], inner, depth + 1));
  }
  return 0;
}

int summarize(const char* path) {
  int file = 0;
  begin_summary();
  OR_RETURN(nc_open(path, NC_NOWRITE, &file));
  const int status = say_group(file, "/", 0);
  const int closed = nc_close(file);
  return status != 0 ? status : closed;
}
