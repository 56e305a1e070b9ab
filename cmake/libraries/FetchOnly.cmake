# Gets one tree into the cache. scifuzz_add_tree() gives it the definitions.
cmake_minimum_required(VERSION 3.25)
include("${CMAKE_CURRENT_LIST_DIR}/Fetch.cmake")
scifuzz_fetch()
