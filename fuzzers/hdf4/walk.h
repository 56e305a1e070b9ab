#pragma once

#include "hdf4/reading.h"

namespace scifuzz::hdf4 {

// Reads a file through each of the library's interfaces in turn, as far as the budget allows.
Outcome walk(const char* path, const Budget& budget);

// Its parts. The first opens the file by itself, and the others take the id from Hopen.
void read_datasets(const char* path, Reading& reading);
void read_vgroups(int32 file, Reading& reading);
void read_vdatas(int32 file, Reading& reading);
void read_images(int32 file, Reading& reading);
void read_annotations(int32 file, Reading& reading);
void read_elements(int32 file, Reading& reading);

}  // namespace scifuzz::hdf4
