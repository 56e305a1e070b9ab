# scifuzz::mutator gives a libFuzzer program the hooks. scifuzz::mutate has only scifuzz/mutate.h.
if(TARGET scifuzz::mutator)
  return()
endif()
get_filename_component(_scifuzz_prefix "${CMAKE_CURRENT_LIST_DIR}/../../.." ABSOLUTE)
add_library(scifuzz::mutate STATIC IMPORTED)
set_target_properties(scifuzz::mutate PROPERTIES
  IMPORTED_LOCATION "${_scifuzz_prefix}/lib/libscifuzz_mutator.a"
  INTERFACE_INCLUDE_DIRECTORIES "${_scifuzz_prefix}/include"
  INTERFACE_LINK_LIBRARIES "z;stdc++;m")
add_library(scifuzz::mutator INTERFACE IMPORTED)
set_target_properties(scifuzz::mutator PROPERTIES
  INTERFACE_LINK_LIBRARIES scifuzz::mutate
  INTERFACE_LINK_OPTIONS LINKER:--undefined=LLVMFuzzerCustomMutator)
