# A set is one version of each library. Debian's revision suffix moves with updates and its .orig
# tarball does not, so a pin is the upstream version and the tarball's hash. A tag can be moved,
# so its COMMIT is fetched instead wherever that is known.

set(SCIFUZZ_LIBRARY_SETS debian12 debian13 newest upstream)

# Defines <set>_<library>_{VERSION,SUITE,PACKAGE,SHA256,GIT,TAG,COMMIT}.
macro(scifuzz_pin set library)
  cmake_parse_arguments(${set}_${library} "" "VERSION;SUITE;PACKAGE;SHA256;GIT;TAG;COMMIT" "" ${ARGN})
endmacro()
