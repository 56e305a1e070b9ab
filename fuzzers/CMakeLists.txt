# What `repro` shares with the targets. It compiles these again, without a sanitizer.
set(shared_sources support/descriptor.cc support/fork_server.cc support/process_tree.cc)
file(GLOB map_sources CONFIGURE_DEPENDS hdf5/map/*.cc netcdf/classic_map.cc support/format_map.cc
  support/map_cursor.cc)
add_library(support_plain STATIC ${shared_sources} ${map_sources})
target_include_directories(support_plain PUBLIC .)
target_compile_options(support_plain PUBLIC -O1)

add_library(harness STATIC ${shared_sources} support/status.cc support/strips.cc support/target.cc)
target_link_libraries(harness PUBLIC harness_flags)

# The format maps again, with coverage, for their own fuzz test.
add_library(format_maps STATIC EXCLUDE_FROM_ALL ${map_sources})
target_link_libraries(format_maps PUBLIC harness_flags)
target_compile_options(format_maps PRIVATE -O1 -fsanitize=undefined -fno-sanitize-recover=all
  ${SCIFUZZ_COVERAGE_FLAGS})

# These replace functions of libc, so they are linked as objects and not looked up in an archive.
add_library(guards OBJECT support/allocation_limit.cc support/file_guard.cc)
target_link_libraries(guards PUBLIC harness ${CMAKE_DL_LIBS})
target_link_options(guards INTERFACE LINKER:--wrap=malloc,--wrap=calloc,--wrap=realloc)

add_library(replay_entry OBJECT support/replay_main.cc support/stack_samples.cc)
target_link_libraries(replay_entry PUBLIC harness)

add_library(engine_entry OBJECT support/engine_entry.cc support/checkpoints.cc)
target_link_libraries(engine_entry PUBLIC harness)
target_link_options(engine_entry INTERFACE -fsanitize=fuzzer)

if(TARGET library_hdf5)
  add_library(hdf5_session STATIC hdf5/session.cc)
  target_link_libraries(hdf5_session PUBLIC harness scifuzz::hdf5)

  add_library(hdf5_walker STATIC hdf5/file.cc hdf5/memory_type.cc hdf5/queries.cc
    hdf5/read_everything.cc hdf5/references.cc hdf5/render.cc hdf5/space.cc hdf5/values.cc
    hdf5/walk.cc)
  target_link_libraries(hdf5_walker PUBLIC hdf5_session)

  scifuzz_add_target(hdf5 FAMILY hdf5 LINKS hdf5_walker DICTIONARIES hdf5)
endif()

if(TARGET library_netcdf)
  add_library(netcdf_walker STATIC netcdf/file.cc netcdf/queries.cc netcdf/read_everything.cc
    netcdf/values.cc netcdf/walk.cc)
  target_link_libraries(netcdf_walker PUBLIC hdf5_session scifuzz::netcdf)

  scifuzz_add_target(netcdf3 FAMILY netcdf LINKS netcdf_walker DICTIONARIES netcdf3)
  scifuzz_add_target(netcdf4 FAMILY netcdf LINKS netcdf_walker DICTIONARIES hdf5 netcdf4)
endif()
