// Opens the file named on the command line.
#include <stdio.h>
#include <toy.h>

int main(int argc, char** argv) {
  static unsigned char file[1 << 16];
  // step from-memory
  toy_open(file, fread(file, 1, sizeof file, fopen(argv[1], "rb")));
  // end
}
