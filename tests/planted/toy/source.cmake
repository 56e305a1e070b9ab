# The test makes a git repository of source/.
foreach(set IN LISTS SCIFUZZ_LIBRARY_SETS)
  scifuzz_pin(${set} toy VERSION 1.0 GIT "file://${CMAKE_CURRENT_LIST_DIR}/source" TAG v1.0
    SHA256 00000000)
endforeach()
scifuzz_add_library(toy ARCHIVES libtoy.a)
