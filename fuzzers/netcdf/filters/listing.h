// Comes before NCZarr's search for plugins, which then finds those of loader.c and no others.
#pragma once

#include <dirent.h>
#include <sys/stat.h>

struct dirent* next_builtin_plugin(void);

#define stat(path, info) stat("/", info)
#define opendir(path) ((DIR*)"")
#define readdir(folder) next_builtin_plugin()
#define closedir(folder) 0
