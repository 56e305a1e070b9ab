# A prefix that lacks one of these has only its targets.
if(NOT (TARGET library_hdf5 AND TARGET library_netcdf AND TARGET library_graphblas))
  return()
endif()

# `make seeds` runs these. The files are committed, so no other goal needs them.
add_library(hdf5_seed_builder STATIC hdf5/builder.cc)
target_link_libraries(hdf5_seed_builder PUBLIC harness_flags scifuzz::hdf5)
target_include_directories(hdf5_seed_builder INTERFACE "${PROJECT_SOURCE_DIR}/seeds")

add_executable(generate_hdf5_seeds hdf5/main.cc hdf5/files.cc hdf5/groups.cc hdf5/storage.cc
  hdf5/types.cc hdf5/references.cc hdf5/legacy.cc hdf5/high_level.cc hdf5/pairs.cc hdf5/limits.cc)
target_link_libraries(generate_hdf5_seeds PRIVATE hdf5_seed_builder)

add_executable(generate_hdf5_2_seeds EXCLUDE_FROM_ALL hdf5/version2_main.cc)
target_link_libraries(generate_hdf5_2_seeds PRIVATE hdf5_seed_builder)

add_executable(generate_netcdf_seeds netcdf/main.cc netcdf/builder.cc netcdf/classic.cc
  netcdf/enhanced.cc netcdf/limits.cc netcdf/stores.cc)
target_link_libraries(generate_netcdf_seeds PRIVATE harness_flags scifuzz::netcdf format_nczarr)
target_include_directories(generate_netcdf_seeds PRIVATE ..)

add_executable(generate_thinc_seeds thinc/main.cc)
target_link_libraries(generate_thinc_seeds PRIVATE harness_flags)
target_include_directories(generate_thinc_seeds PRIVATE ..)

add_executable(generate_graphblas_seeds graphblas/main.cc)
target_link_libraries(generate_graphblas_seeds PRIVATE graphblas_io)
target_include_directories(generate_graphblas_seeds PRIVATE ..)

set(seeds "${PROJECT_SOURCE_DIR}/seeds")
add_custom_target(seeds
  COMMAND generate_hdf5_seeds "${seeds}/hdf5" "${seeds}/limits"
  COMMAND generate_netcdf_seeds "${seeds}/netcdf3" "${seeds}/netcdf4" "${seeds}/limits"
    "${seeds}/nczarr"
  COMMAND generate_graphblas_seeds "${seeds}"
  COMMAND generate_thinc_seeds "${seeds}/thinc"
  VERBATIM)
add_custom_target(newer_seeds COMMAND generate_hdf5_2_seeds "${seeds}/hdf5_2" VERBATIM)

# One more program for `make seeds`, which writes into <folder>.
function(scifuzz_add_generator name folder)
  add_executable(generate_${name}_seeds EXCLUDE_FROM_ALL ${ARGN})
  add_custom_command(TARGET seeds POST_BUILD COMMAND generate_${name}_seeds "${folder}" VERBATIM)
  add_dependencies(seeds generate_${name}_seeds)
endfunction()

add_library(recipe_seed_writer OBJECT EXCLUDE_FROM_ALL recipes/main.cc)
target_link_libraries(recipe_seed_writer PUBLIC runtime)
target_include_directories(recipe_seed_writer PRIVATE .)
foreach(name hdf4_roundtrip hdf5_roundtrip netcdf_roundtrip)
  if(TARGET ${name}_target)
    scifuzz_add_generator(${name} "${seeds}/${name}")
    target_link_libraries(generate_${name}_seeds PRIVATE recipe_seed_writer ${name}_target)
  endif()
endforeach()

add_executable(generate_plans EXCLUDE_FROM_ALL recipes/plans.cc ../../fuzzers/faults/plan.cc)
target_link_libraries(generate_plans PRIVATE harness_flags)
target_include_directories(generate_plans PRIVATE .)
add_dependencies(seeds generate_plans)
foreach(library hdf5 netcdf)
  add_custom_command(TARGET seeds POST_BUILD
    COMMAND generate_plans "${seeds}/${library}_faults" "${seeds}/${library}_roundtrip" VERBATIM)
endforeach()

if(TARGET hdf5_plugins)
  scifuzz_add_generator(hdf5_filters "${seeds}/hdf5_filters" hdf5/filters_main.cc)
  target_link_libraries(generate_hdf5_filters_seeds PRIVATE hdf5_seed_builder hdf5_plugins)
endif()

foreach(library cfitsio hdf4 lagraph)
  if(TARGET library_${library})
    file(GLOB sources CONFIGURE_DEPENDS ${library}/*.cc)
    scifuzz_add_generator(${library} "${seeds}" ${sources})
    scifuzz_compile_as(harness generate_${library}_seeds)
    target_link_libraries(generate_${library}_seeds PRIVATE ${library}_io)
    target_include_directories(generate_${library}_seeds PRIVATE ..)
  endif()
endforeach()

find_package(nlohmann_json REQUIRED)
file(GLOB sources CONFIGURE_DEPENDS conformance/*.cc)
add_executable(generate_conformance_files EXCLUDE_FROM_ALL ${sources})
target_compile_options(generate_conformance_files PRIVATE -O0)
target_link_libraries(generate_conformance_files PRIVATE hdf5_seed_builder netcdf_inspect
  graphblas_io nlohmann_json::nlohmann_json)
scifuzz_add_declaration(generate_conformance_files "" hdf5)
add_custom_target(conformance_files
  COMMAND generate_conformance_files "${PROJECT_SOURCE_DIR}/conformance" VERBATIM)
