#include <math.h>
#include <mfhdf.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// The file is overwritten.
static int show(const char* path) {
  int status = 0;
  // calls
  return 0;
}

int main(int argc, char** argv) { return show(argc > 1 ? argv[1] : "show.hdf"); }
