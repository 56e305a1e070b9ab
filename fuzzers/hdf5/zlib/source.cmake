# The deflate filter's library. Every set has Debian 12's version.
foreach(set IN LISTS SCIFUZZ_LIBRARY_SETS)
  scifuzz_pin(${set} zlib VERSION 1.2.13 SUITE bookworm PACKAGE zlib
    GIT https://github.com/madler/zlib.git TAG v1.2.13
    COMMIT 04f42ceca40f73e2978b50e93806c2a18c1281fc
    SHA256 71feb7947e3c00ef125f83b79a4e529bde31171e5babe48b391f06758d1ab0a1)
endforeach()
scifuzz_add_dependency(zlib OF hdf5 ARCHIVES libz.a INSTEAD_OF "${SCIFUZZ_ZLIB}"
  # Debian's tarball leaves this file out.
  PROJECT_INCLUDE "set_source_files_properties(win32/zlib1.rc PROPERTIES GENERATED ON)")
