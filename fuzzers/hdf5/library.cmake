scifuzz_declare_library(hdf5
  POSITION 1
  INSTALLED_HEADER hdf5.h INSTALLED_SUBFOLDER hdf5/serial INSTALLED_FILES hdf5_hl hdf5
  HEADERS hdf5.h hdf5_hl.h
  VERSION_HEADERS H5pubconf.h VERSION_FOLLOWS [[#define +H5_VERSION +"]]
  HELPERS H5MM_.* H5FL_.* H5VM_.* H5F_addr_decode.* H5_checksum_.* H5T__bit_.* H5T__reverse_order
    "H5(allocate|resize)_memory" "H5T__conv_([su]char|u?short|u?int|u?l?long|float|l?double)_.*"
  STOCK_TOOL h5dump
  ENVIRONMENT HDF5_PLUGIN_PRELOAD=::
  LINK_FLAGS "-lhdf5_hl -lhdf5 -lsz -laec -lz -lm"
  TEST_FILE test/@name@.c TEST_DATA test/testfiles/@name@.h5
  TEST_FLAGS -idirafter@source@/src -idirafter@source@/test @source@/test/h5test.c
    -D_GNU_SOURCE [[-Dconfig_srcdir="."]]
    -ffunction-sections -Wl,--gc-sections  # Drops what needs the suite's other files.
  TEST_GENERATED_HEADERS H5srcdir_str.h
  PROGRAM_INCLUDES src tools/lib PROGRAMS_SKIP H5close PLUGIN_ENTRY H5PLget_plugin_info
  # The property lists, and the drivers for several files, decode what is not in the file.
  DECODERS "_(decode|deserialize)(_helper)?$" DECODER_FILES "/src/H5(?!P|FD[a-z]|VL)[^/]*$")

scifuzz_declare_folder(hdf5_api api)
scifuzz_declare_folder(hdf5_walk walk USES hdf5_api)
scifuzz_declare_folder(hdf5_exercise exercise USES hdf5_walk)
scifuzz_declare_folder(hdf5_inspect inspect USES hdf5_walk oracle)
scifuzz_declare_folder(hdf5_codecs codecs USES compressors)
scifuzz_declare_folder(hdf5_audit audit USES hdf5_inspect hdf5_codecs)
scifuzz_declare_folder(hdf5_roundtrip roundtrip USES hdf5_api oracle)
scifuzz_declare_folder(hdf5_summary faults/summary.c USES faults)

scifuzz_declare_program(h5tools IS_SHARED FOLDER tools/lib
  SOURCES h5diff h5diff_array h5diff_attr h5diff_dset h5diff_util h5tools h5tools_dump
    h5tools_filters h5tools_ref h5tools_str h5tools_type h5tools_utils h5trav)
scifuzz_declare_program(h5dump FOLDER tools/src/h5dump SOURCES h5dump h5dump_ddl h5dump_xml)
scifuzz_declare_program(h5ls FOLDER tools/src/h5ls SOURCES h5ls)
scifuzz_declare_program(h5stat FOLDER tools/src/h5stat SOURCES h5stat)
scifuzz_declare_program(h5diff FOLDER tools/src/h5diff SOURCES h5diff_common h5diff_main)
scifuzz_declare_program(h5repack FOLDER tools/src/h5repack
  SOURCES h5repack h5repack_copy h5repack_filters h5repack_main h5repack_opttable h5repack_parse
    h5repack_refs h5repack_verify)

scifuzz_declare_plugin(bitshuffle
  SOURCES bitshuffle/src/bshuf_h5plugin bitshuffle/src/bshuf_h5filter bitshuffle/src/bitshuffle
    bitshuffle/src/bitshuffle_core bitshuffle/src/iochain
  CODEC bitshuffle/lz4/lz4 INCLUDES bitshuffle/lz4 DEFINES ZSTD_SUPPORT)
scifuzz_declare_plugin(blosc SOURCES hdf5_blosc/src/blosc_plugin hdf5_blosc/src/blosc_filter
  CODEC blosc/blosc/blosc blosc/blosc/blosclz blosc/blosc/fastcopy blosc/blosc/shuffle
    blosc/blosc/shuffle-generic blosc/blosc/bitshuffle-generic
  INCLUDES blosc/blosc DEFINES HAVE_LZ4 HAVE_ZLIB HAVE_ZSTD)
scifuzz_declare_plugin(bzip2 SOURCES hdf5_filter_plugin/BZIP2/src/H5Zbzip2)
scifuzz_declare_plugin(lz4
  SOURCES hdf5_filter_plugin/LZ4/src/lz4_h5plugin hdf5_filter_plugin/LZ4/src/H5Zlz4
  CODEC bitshuffle/lz4/lz4 INCLUDES bitshuffle/lz4)
scifuzz_declare_plugin(lzf SOURCES bitshuffle/src/lzf_h5plugin bitshuffle/lzf/lzf_filter
  CODEC bitshuffle/lzf/lzf/lzf_c bitshuffle/lzf/lzf/lzf_d INCLUDES bitshuffle/lzf)
scifuzz_declare_plugin(zstd SOURCES netcdf/plugins/H5Zzstd INCLUDES netcdf/include
  DEFINES USE_HDF5 HAVE_ZSTD NEEDLESS_HEADERS netcdf_json.h)

scifuzz_declare_target(hdf5 FORMAT hdf5 USES hdf5_exercise DICTIONARIES hdf5 LOGS_COMPARISONS SHARES 4
  NEWER_SEEDS hdf5_2 NEWER_SINCE 2.0.0)
scifuzz_declare_target(hdf5_roundtrip RECIPES USES hdf5_roundtrip)
scifuzz_declare_target(hdf5_faults RECIPES USES hdf5_roundtrip faults hdf5_summary)
scifuzz_declare_target(hdf5_tools FORMAT hdf5 USES hdf5_walk DICTIONARIES hdf5 RUNS_PROGRAMS
  SEEDS ../../seeds/hdf5)
scifuzz_declare_target(hdf5_filters FORMAT hdf5 USES hdf5_exercise DICTIONARIES hdf5 RUNS_PLUGINS)
scifuzz_declare_tool(USES hdf5_audit hdf5_roundtrip VERBS audit check dump describe example)
