// netCDF-C's functions for loading a plugin, over those that project.cmake compiles in.
#include <dirent.h>
#include <string.h>

typedef void entry(void);
entry H5Zdeflate_type, H5Zdeflate_info, H5Zshuffle_type, H5Zshuffle_info, H5Zfletcher32_type,
    H5Zfletcher32_info, H5Zszip_type, H5Zszip_info, NCZ_codec_info_defaults;

static struct plugin {
  struct dirent file;
  entry *type, *info, *codecs;
} plugins[] = {{{.d_name = "deflate.so"}, H5Zdeflate_type, H5Zdeflate_info},
               {{.d_name = "shuffle.so"}, H5Zshuffle_type, H5Zshuffle_info},
               {{.d_name = "fletcher32.so"}, H5Zfletcher32_type, H5Zfletcher32_info},
               {{.d_name = "szip.so"}, H5Zszip_type, H5Zszip_info},
               {{.d_name = "codecs.so"}, .codecs = NCZ_codec_info_defaults}};

enum { plugin_count = sizeof plugins / sizeof *plugins };

// The library asks for a plugin's entries right after it has loaded it.
static struct plugin* loaded;

// Only the first folder that is searched has them.
struct dirent* next_builtin_plugin(void) {
  static int listed;
  return listed < plugin_count ? &plugins[listed++].file : NULL;
}

int ncpsharedlibnew(void** library) {
  *library = plugins;
  return 0;
}

int ncpsharedlibfree(void* library) { return library == NULL; }

int ncpload(void* library, const char* path, int flags) {
  (void)library, (void)flags;
  loaded = plugins;
  while (strcmp(strrchr(path, '/') + 1, loaded->file.d_name) != 0) ++loaded;
  return 0;
}

entry* ncpgetsymbol(void* library, const char* name) {
  (void)library;
  if (strcmp(name, "H5PLget_plugin_type") == 0) return loaded->type;
  if (strcmp(name, "H5PLget_plugin_info") == 0) return loaded->info;
  return strcmp(name, "NCZ_codec_info_defaults") == 0 ? loaded->codecs : NULL;
}
