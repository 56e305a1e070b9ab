if(TARGET repro_explain)
  foreach(name explain opaque)
    add_executable(bench_${name} ${name}.cc)
    scifuzz_compile_as(busy bench_${name})
    target_link_libraries(bench_${name} PRIVATE repro_explain)
  endforeach()
  add_executable(bench_known_bugs known_bugs.cc)
  scifuzz_compile_as(busy bench_known_bugs)
  target_link_libraries(bench_known_bugs PRIVATE repro_report)
endif()

# The targets of `make bench` have a manifest of their own, which repro takes with --bin.
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}/bin")

scifuzz_add_target(hdf5_baseline FAMILY baseline LINKS scifuzz::hdf5 FOR_TESTS)
scifuzz_add_target(hdf5_deep FAMILY baseline LINKS hdf5_api LOGS_COMPARISONS TRUE FOR_TESTS)

set(fuzz_open "${netcdf_SOURCE_DIR}/fuzz/fuzz_open.c")
set_source_files_properties("${fuzz_open}" PROPERTIES GENERATED TRUE)
add_library(fuzz_open STATIC "${fuzz_open}")
target_compile_options(fuzz_open PRIVATE -w -DLLVMFuzzerTestOneInput=netcdf_fuzz_open)
target_link_libraries(fuzz_open PUBLIC netcdf_walk)
scifuzz_add_target(netcdf_baseline FAMILY baseline LINKS fuzz_open FOR_TESTS)

foreach(name netcdf3 netcdf4)
  add_library(${name}_renamed STATIC ../fuzzers/netcdf/targets/${name}_fuzzer.cc)
  target_compile_definitions(${name}_renamed PRIVATE target=${name}_target)
  target_link_libraries(${name}_renamed PUBLIC netcdf_exercise)
endforeach()
scifuzz_add_target(netcdf_both FAMILY measure LINKS netcdf3_renamed netcdf4_renamed FOR_TESTS)
scifuzz_add_target(hdf5_checksums FAMILY measure LINKS hdf5_walk FOR_TESTS
  FORMAT hdf5 DICTIONARIES hdf5)

# Our target without its format map, and without the seeds that a campaign would add.
set(ours FAMILY measure SOURCE ../fuzzers/hdf5/targets/hdf5_fuzzer.cc LINKS hdf5_exercise FOR_TESTS)
scifuzz_add_target(hdf5_unmapped ${ours})
scifuzz_add_target(hdf5_unseeded ${ours} FORMAT hdf5 DICTIONARIES hdf5)

add_custom_target(bench_programs
  DEPENDS fuzzers_hdf5 fuzzers_netcdf fuzzers_baseline fuzzers_measure)
if(TARGET bench_known_bugs)
  add_dependencies(bench_programs bench_known_bugs)
endif()
scifuzz_write_manifest("${CMAKE_RUNTIME_OUTPUT_DIRECTORY}")
