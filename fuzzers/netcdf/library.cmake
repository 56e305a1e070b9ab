scifuzz_declare_library(netcdf
  POSITION 2 NEEDS hdf5
  INSTALLED_HEADER netcdf.h INSTALLED_FILES netcdf
  HEADERS netcdf.h netcdf_filter.h netcdf_mem.h
  VERSION_HEADERS netcdf_meta.h VERSION_FOLLOWS [[#define +NC_VERSION +"]]
  HELPERS ncx_.* get_ix_.* swapn?[248]b getNCvx_.* nulldup
  NUMBER_READERS v1h_get_size_t
  STOCK_TOOL ncdump
  LINK_FLAGS "-lnetcdf -lzip"
  TEST_FILE @folder@/tst_@name@.c TEST_DATA @folder@/ref_@name@.nc
  TEST_FLAGS -idirafter@source@/include TEST_GENERATED_HEADERS config.h
  PROGRAM_INCLUDES include PROGRAMS_SKIP nc_finalize
  DECODERS "(v1h_get_|nc_get_NC|NC_computeshapes|ncx_get_|read_|_read)"
  DECODER_FILES [[/libsrc/(v1hpg|nc3internal)\.c$|/libhdf5/hdf5open\.c$]])

scifuzz_declare_folder(netcdf_api api USES hdf5_api oracle)
scifuzz_declare_folder(netcdf_walk walk USES netcdf_api)
scifuzz_declare_folder(netcdf_exercise exercise USES netcdf_walk)
scifuzz_declare_folder(netcdf_inspect inspect USES netcdf_walk hdf5_inspect)
scifuzz_declare_folder(netcdf_audit audit USES netcdf_inspect hdf5_audit)
scifuzz_declare_folder(netcdf_roundtrip roundtrip USES netcdf_api)
scifuzz_declare_folder(netcdf_summary faults/summary.c USES faults)
scifuzz_declare_folder(netcdf_tools tools USES netcdf_walk)

scifuzz_declare_program(ncdump FOLDER ncdump SOURCES ncdump vardata dumplib indent nctime0 utils nciter)
scifuzz_declare_program(nccopy FOLDER ncdump SOURCES nccopy nciter chunkspec utils dimmap list)

scifuzz_declare_target(netcdf3 FORMAT netcdf3 USES netcdf_exercise DICTIONARIES netcdf3 SHARES 2
  LOGS_COMPARISONS TEST_FOLDER nc_test)
scifuzz_declare_target(netcdf4 FORMAT netcdf4 USES netcdf_exercise DICTIONARIES hdf5 netcdf4 SHARES 3
  LOGS_COMPARISONS DAMAGES_THE_HEAP TEST_FOLDER nc_test4)
# An installed library may lack zip support, and may have network code.
scifuzz_declare_target(nczarr FORMAT nczarr USES netcdf_walk DICTIONARIES nczarr SHARES 2
  NEEDS_SOURCE TEST_FOLDER nczarr_test)
scifuzz_declare_target(netcdf_roundtrip RECIPES USES netcdf_roundtrip TEST_FOLDER nc_test4)
scifuzz_declare_target(netcdf_faults RECIPES USES netcdf_roundtrip faults netcdf_summary
  TEST_FOLDER nc_test4)
scifuzz_declare_target(netcdf3_tools FORMAT netcdf3 USES netcdf_tools DICTIONARIES netcdf3
  RUNS_PROGRAMS SEEDS ../../seeds/netcdf3 TEST_FOLDER nc_test)
scifuzz_declare_target(netcdf4_tools FORMAT netcdf4 USES netcdf_tools DICTIONARIES hdf5 netcdf4
  RUNS_PROGRAMS SEEDS ../../seeds/netcdf4 TEST_FOLDER nc_test4)
scifuzz_declare_tool(USES netcdf_audit netcdf_roundtrip VERBS audit check view describe example)
