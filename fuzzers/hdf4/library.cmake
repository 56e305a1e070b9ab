scifuzz_declare_library(hdf4
  POSITION 5
  INSTALLED_HEADER mfhdf.h INSTALLED_SUBFOLDER hdf INSTALLED_FILES mfhdf df/hdf
  VERSION_HEADERS h4config.h VERSION_FOLLOWS [[#define +H4_VERSION +"]]
  HELPERS HIstrncpy HDmemfill "DFK(convert|[ns]b[1248]b)" HP_read Hread Hgetelement
    "(HL|HC|HMC|HB|HR)Pread" "tbbt.*" "(sd_)?NC_(copy_arrayvals|arrayfill)"
  STOCK_TOOL "hdp dumpsds" "hdp dumpvd" "hdp dumpvg" "hdp dumpgr" "hdp list -a"
  LINK_FLAGS "-lmfhdf -lhdf -ljpeg -lz -lm"
  DECODERS "unpack|staccess|[dD]ecode|hdf_read_|HTPstart|get_image_list" DECODER_FILES "/(lib)?src/")

scifuzz_declare_folder(hdf4_io .)
scifuzz_declare_folder(hdf4_roundtrip roundtrip USES hdf4_io oracle)

scifuzz_declare_target(hdf4 FORMAT hdf4 USES hdf4_io DICTIONARIES hdf4 SHARES 4)
scifuzz_declare_target(hdf4_roundtrip RECIPES USES hdf4_roundtrip)
scifuzz_declare_tool(USES hdf4_io VERBS audit)
