# Defines scifuzz::<library> and <library>_{PREFIX,INCLUDE,VERSION,SOURCE_DIR,LINK_FLAGS} for each
# library under test.

set(SCIFUZZ_LIBRARIES hdf5 netcdf graphblas)
include("${CMAKE_CURRENT_LIST_DIR}/libraries/Sets.cmake")
add_custom_target(libraries)

if(SCIFUZZ_LIBS IN_LIST SCIFUZZ_LIBRARY_SETS)
  include("${CMAKE_CURRENT_LIST_DIR}/libraries/FromSource.cmake")
elseif(IS_ABSOLUTE "${SCIFUZZ_LIBS}")
  include("${CMAKE_CURRENT_LIST_DIR}/libraries/Installed.cmake")
else()
  list(JOIN SCIFUZZ_LIBRARY_SETS ", " sets)
  message(FATAL_ERROR "LIBS must be one of ${sets}, or the path of an install prefix, "
    "not '${SCIFUZZ_LIBS}'")
endif()
