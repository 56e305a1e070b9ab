scifuzz_declare_library(graphblas
  POSITION 3
  INSTALLED_HEADER GraphBLAS.h INSTALLED_SUBFOLDER suitesparse INSTALLED_FILES graphblas
  VERSION_HEADERS GraphBLAS.h suitesparse/GraphBLAS.h VERSION_FOLLOWS "// SuiteSparse:GraphBLAS "
  HELPERS GB_.*_memory GB_Global_.*alloc_function GB_memcpy GB_memset GB__cast_.* GB_cast_array
  LINK_FLAGS "-lgraphblas -lm"
  DECODERS "[dD]eserialize|GB_import|matvec_check" DECODER_FILES /Source/)

# The parser of .grb files is under test too, so it has a sanitized copy here.
scifuzz_declare_folder(graphblas_io . USES oracle record ALSO_COMPILES ../formats/grb/file.cc)

scifuzz_declare_target(grb FORMAT grb USES graphblas_io DICTIONARIES grb)
scifuzz_declare_target(grb_blob FORMAT grb_blob USES graphblas_io DICTIONARIES grb_blob)
scifuzz_declare_target(grb_roundtrip RECIPES USES graphblas_io)
scifuzz_declare_tool(USES graphblas_io VERBS describe example)
