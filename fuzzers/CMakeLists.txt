# What `repro` shares with the targets. It compiles these again, without a sanitizer.
set(shared_sources base/descriptor.cc protocol/fork_server.cc base/process_tree.cc
  mutate/sweep.cc base/text.cc protocol/witness.cc)
file(GLOB map_sources CONFIGURE_DEPENDS formats/*/*.cc thinc/model.cc mutate/boundary_values.cc formats/format_map.cc
  formats/map_cursor.cc mutate/mutator.cc mutate/deflated_chunks.cc mutate/variants.cc)
find_library(SCIFUZZ_ZLIB NAMES libz.a z REQUIRED)
add_library(support_plain STATIC ${shared_sources})
target_link_libraries(support_plain PUBLIC format_maps_plain)
target_compile_options(support_plain PUBLIC -O1)

add_library(harness STATIC ${shared_sources} runtime/scratch_file.cc protocol/status.cc
  base/strips.cc runtime/target.cc runtime/tool.cc runtime/wrong_value.cc)
target_link_libraries(harness PUBLIC harness_flags)

# The mute list is compiled in, for the fuzzers that run without repro.
set(mute_list "${PROJECT_SOURCE_DIR}/repro/muted.txt")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${mute_list}")
file(READ "${mute_list}" muted)
file(CONFIGURE OUTPUT muted.inc CONTENT "R\"list(@muted@)list\"" @ONLY)
target_include_directories(harness PRIVATE "${CMAKE_CURRENT_BINARY_DIR}")

file(GLOB value_sources CONFIGURE_DEPENDS oracle/*.cc)
add_library(values STATIC ${value_sources})
target_link_libraries(values PUBLIC harness)

# For the mutator, which is not under test and must not be slow.
add_library(format_maps_plain STATIC ${map_sources})
target_include_directories(format_maps_plain PUBLIC .)
target_link_libraries(format_maps_plain PUBLIC "${SCIFUZZ_ZLIB}")
set_target_properties(support_plain format_maps_plain PROPERTIES POSITION_INDEPENDENT_CODE ON)
target_compile_options(format_maps_plain PRIVATE -O2 -gline-tables-only
  "-ffile-prefix-map=${PROJECT_SOURCE_DIR}=/scifuzz")

# And with sanitizers and coverage, where they are what is fuzzed.
add_library(format_maps STATIC EXCLUDE_FROM_ALL ${map_sources})
target_link_libraries(format_maps PUBLIC harness_flags "${SCIFUZZ_ZLIB}")
if(NOT SCIFUZZ_ENGINE STREQUAL "external")
  target_compile_options(format_maps PRIVATE -O1 -fsanitize=undefined -fno-sanitize-recover=all
    ${SCIFUZZ_COVERAGE_FLAGS})
endif()

# These replace functions of libc, so they are linked as objects and not looked up in an archive.
add_library(guards OBJECT runtime/allocation_limit.cc runtime/file_guard.cc
  runtime/large_blocks.cc)
target_link_libraries(guards PUBLIC harness ${CMAKE_DL_LIBS})
target_link_options(guards INTERFACE LINKER:--wrap=malloc,--wrap=calloc,--wrap=realloc,--wrap=free)

add_library(replay_entry OBJECT runtime/replay_main.cc runtime/stack_samples.cc)
target_link_libraries(replay_entry PUBLIC harness)

add_library(tool_entry OBJECT runtime/tool_main.cc runtime/stack_samples.cc)
target_link_libraries(tool_entry PUBLIC harness)

add_library(engine_entry OBJECT runtime/engine_entry.cc runtime/checkpoints.cc)
target_link_libraries(engine_entry PUBLIC harness format_maps_plain ${SCIFUZZ_ENGINE_LINK})

if(TARGET library_hdf5)
  add_library(hdf5_session STATIC hdf5/api/session.cc)
  target_link_libraries(hdf5_session PUBLIC harness scifuzz::hdf5)

  add_library(hdf5_walker STATIC hdf5/exercise/copies.cc hdf5/exercise/edits.cc hdf5/api/file.cc hdf5/api/memory_type.cc
    hdf5/exercise/other_reads.cc hdf5/walk/queries.cc hdf5/walk/read_everything.cc hdf5/walk/references.cc hdf5/walk/render.cc
    hdf5/exercise/repack.cc hdf5/api/space.cc hdf5/api/values.cc hdf5/walk/walk.cc hdf5/walk/encodings.cc)
  target_link_libraries(hdf5_walker PUBLIC hdf5_session)

  add_library(hdf5_values STATIC hdf5/inspect/dataset_array.cc hdf5/inspect/dump.cc hdf5/inspect/check.cc)
  target_link_libraries(hdf5_values PUBLIC hdf5_walker values)
  file(GLOB sources CONFIGURE_DEPENDS hdf5/roundtrip/*.cc)
  add_library(hdf5_recipes STATIC ${sources})
  target_link_libraries(hdf5_recipes PUBLIC hdf5_session values)

  scifuzz_add_target(hdf5 FAMILY hdf5 LINKS hdf5_walker format_maps_plain DICTIONARIES hdf5)
  scifuzz_add_target(hdf5_roundtrip FAMILY hdf5 LINKS hdf5_recipes)
  scifuzz_add_tool(hdf5 hdf5_values)
endif()

if(TARGET library_netcdf)
  add_library(netcdf_walker STATIC netcdf/api/file.cc netcdf/walk/queries.cc netcdf/walk/read_everything.cc
    netcdf/walk/values.cc netcdf/walk/walk.cc)
  target_link_libraries(netcdf_walker PUBLIC hdf5_session scifuzz::netcdf)

  add_library(netcdf_access STATIC netcdf/api/access.cc)
  target_link_libraries(netcdf_access PUBLIC netcdf_walker values)
  add_library(netcdf_values STATIC netcdf/inspect/check.cc netcdf/inspect/variable_array.cc netcdf/inspect/view.cc)
  target_link_libraries(netcdf_values PUBLIC netcdf_access hdf5_values format_maps_plain)
  file(GLOB sources CONFIGURE_DEPENDS netcdf/roundtrip/*.cc)
  add_library(netcdf_recipes STATIC ${sources})
  target_link_libraries(netcdf_recipes PUBLIC netcdf_access)

  scifuzz_add_target(netcdf3 FAMILY netcdf LINKS netcdf_walker format_maps_plain
    DICTIONARIES netcdf3)
  scifuzz_add_target(netcdf4 FAMILY netcdf LINKS netcdf_walker format_maps_plain
    DICTIONARIES hdf5 netcdf4)
  scifuzz_add_target(netcdf_roundtrip FAMILY netcdf LINKS netcdf_recipes)
  scifuzz_add_tool(netcdf netcdf_values)
  # `repro run` gives a netCDF-4 file to HDF5 too.
  add_dependencies(fuzzers_netcdf4 hdf5_replay)
  add_dependencies(fuzzers_netcdf hdf5_replay)
endif()

if(TARGET library_graphblas)
  # The parser of .grb files is under test too, so it has a sanitized copy here.
  add_library(graphblas_io STATIC graphblas/binary_io.cc graphblas/comparison.cc
    graphblas/exercise.cc formats/grb/file.cc graphblas/matrix.cc graphblas/recipe.cc)
  target_link_libraries(graphblas_io PUBLIC harness scifuzz::graphblas format_maps_plain)

  scifuzz_add_target(grb FAMILY graphblas LINKS graphblas_io DICTIONARIES grb)
  scifuzz_add_target(grb_blob FAMILY graphblas LINKS graphblas_io DICTIONARIES grb_blob)
  scifuzz_add_target(grb_roundtrip FAMILY graphblas LINKS graphblas_io)
endif()

scifuzz_add_target(thinc FAMILY thinc LINKS format_maps DICTIONARIES thinc)
