scifuzz_declare_library(lagraph
  POSITION 4 NEEDS graphblas
  INSTALLED_HEADER LAGraphX.h INSTALLED_SUBFOLDER suitesparse INSTALLED_FILES lagraphx lagraph
  VERSION_HEADERS LAGraph.h suitesparse/LAGraph.h
  VERSION_FOLLOWS "LAGRAPH_VERSION_MAJOR +" "LAGRAPH_VERSION_MINOR +" "LAGRAPH_VERSION_UPDATE +"
  HELPERS "LAGraph_(Malloc|Calloc|Realloc|Free)" json_value_as_.*
  LINK_FLAGS "-llagraphx -llagraph"
  DECODERS "binread|MMRead|SRead|SLoadSet|read_|get_" DECODER_FILES [[/LAGraph_(MMRead|S[RL]\w+)\.c$]])

scifuzz_declare_folder(lagraph_io . USES graphblas_io)

scifuzz_declare_target(lagraph_grb FORMAT grb USES lagraph_io DICTIONARIES grb NEEDS_SOURCE)
scifuzz_declare_target(lagraph_set FORMAT lagraph_set USES lagraph_io
  DICTIONARIES lagraph_set grb_blob)
scifuzz_declare_target(matrix_market FORMAT matrix_market USES lagraph_io
    DICTIONARIES matrix_market)
scifuzz_declare_tool(USES lagraph_io VERBS describe)
