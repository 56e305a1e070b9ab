#include "netcdf/faults/summary.c"

// After an error the file is closed, unless that was the call or it is not open.
static int stop(const char* call, int file) {
  if (strcmp(call, "nc_create") && strcmp(call, "nc_open") && strcmp(call, "nc_close"))
    nc_close(file);
  return 1;
}
#define STOP(call) return stop(call, file1)

#include "faults/report/program.c"
