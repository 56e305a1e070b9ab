# Where CFITSIO comes from, and how it is built. Debian 12's 4.2.0 can be tested as installed.

foreach(set debian13 newest upstream)
  scifuzz_pin(${set} cfitsio VERSION 4.6.2 SUITE trixie PACKAGE cfitsio
    GIT https://github.com/HEASARC/cfitsio.git TAG cfitsio-4.6.2
    COMMIT 1d2f37b1bc8e6d5e8cf8cd497314680322063468
    SHA256 66fd078cc0bea896b0d44b120d46d6805421a5361d3a5ad84d9f397b1b5de2cb)
endforeach()

find_library(SCIFUZZ_ZLIB NAMES libz.a z NAMES_PER_DIR REQUIRED)
scifuzz_add_library(cfitsio
  ARCHIVES libcfitsio.a
  SYSTEM_LIBRARIES "${SCIFUZZ_ZLIB}" -lm
  OPTIONS -DTESTS=OFF -DUTILS=OFF -DUSE_CURL=OFF -DUSE_BZIP2=OFF
    # It has no switch for its drivers of FTP, HTTP and shared memory, so its checks get an answer.
    -DCMAKE_HAVE_CONNECT=0 -DHAVE_SHMEM_SERVICES=0
  PROGRESS_AT "25|50")
