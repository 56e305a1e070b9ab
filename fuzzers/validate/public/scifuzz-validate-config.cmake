if(TARGET scifuzz::validate)
  return()
endif()
get_filename_component(_scifuzz_prefix "${CMAKE_CURRENT_LIST_DIR}/../../.." ABSOLUTE)
add_library(scifuzz::validate STATIC IMPORTED)
set_target_properties(scifuzz::validate PROPERTIES
  IMPORTED_LOCATION "${_scifuzz_prefix}/lib/libscifuzz_validate.a"
  INTERFACE_INCLUDE_DIRECTORIES "${_scifuzz_prefix}/include"
  INTERFACE_LINK_LIBRARIES "z;stdc++;m")
