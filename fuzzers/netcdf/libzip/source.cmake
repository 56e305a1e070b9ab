# What NCZarr reads a zipped store with. Systems have it only as a shared library, which OSS-Fuzz's
# runners lack. It is not under test, so every flavour takes the same plain build.
include_guard(GLOBAL)

foreach(set IN LISTS SCIFUZZ_LIBRARY_SETS)
  scifuzz_pin(${set} libzip VERSION 1.11.3 SUITE trixie PACKAGE libzip
    GIT https://github.com/nih-at/libzip.git TAG v1.11.3
    COMMIT f30f5290de485348442d168cd7b2eb714d1f20f9
    SHA256 9509d878ba788271c8b5abca9cfde1720f075335686237b7e9a9e7210fe67c1b)
endforeach()

block(PROPAGATE libzip_PREFIX)
  set(SCIFUZZ_SANITIZER plain)
  set(SCIFUZZ_LIBRARY_COMPILER "${CMAKE_C_COMPILER}")
  set(SCIFUZZ_CODE_FLAGS -O2 -fPIC -fno-omit-frame-pointer)
  foreach(variable SANITIZER_FLAGS LIBRARY_FLAGS LIBRARY_SWITCHES ASSERTS)
    set(SCIFUZZ_${variable} "")
  endforeach()
  set(off ENABLE_GNUTLS ENABLE_MBEDTLS ENABLE_OPENSSL ENABLE_BZIP2 ENABLE_LZMA ENABLE_ZSTD
    BUILD_TOOLS BUILD_REGRESS BUILD_OSSFUZZ BUILD_EXAMPLES BUILD_DOC)
  list(TRANSFORM off REPLACE ".+" "-D\\0=OFF")
  scifuzz_add_library(libzip ARCHIVES libzip.a OPTIONS ${off} PROGRESS_AT 00)
endblock()
