scifuzz_declare_library(cfitsio
  POSITION 6
  INSTALLED_HEADER fitsio.h INSTALLED_FILES cfitsio
  VERSION_HEADERS fitsio.h VERSION_FOLLOWS "#define +CFITSIO_VERSION +"
  HELPERS "ffswap[248].*" "ffg(byt|bytoff|[ir][1248]b)" ffread mem_read ffpmsg ffxmsg
  STOCK_TOOL fitsverify "funpack -S"
  LINK_FLAGS "-lcfitsio -lz -lm"
  DECODERS "^ff(rhdu|[pab]init|gphd|gtbp|[ab][sn]fm)|decomp|decode|uncompress"
  DECODER_FILES "/(fitscore|getkey|imcompress|ricecomp|fits_hdecompress|pliocomp|z(un)?compress)")

scifuzz_declare_folder(cfitsio_io .)

scifuzz_declare_target(cfitsio FORMAT fits USES cfitsio_io DICTIONARIES fits LOGS_COMPARISONS)
scifuzz_declare_tool(USES cfitsio_io VERBS audit)
