# Runs within netCDF-C's own build. That has NCZarr's filters only as plugins, and a static library
# without them takes a packed chunk for its values. So the filters that come with its source are
# compiled in, unchanged, and loader.c stands in for the dynamic linker.
include_guard(GLOBAL)
add_compile_definitions(ENABLE_NCZARR_FILTERS NETCDF_ENABLE_NCZARR_FILTERS)

function(scifuzz_add_filters)
  set(here "${CMAKE_CURRENT_FUNCTION_LIST_DIR}")
  file(GLOB loaders libnczarr/zfilter.c libnczarr/zplugins.c)
  target_sources(nczarr PRIVATE ${loaders} "${here}/loader.c")
  target_include_directories(nczarr PRIVATE libncpoco)
  set_source_files_properties(${loaders} TARGET_DIRECTORY nczarr
    PROPERTIES COMPILE_OPTIONS "-include;${here}/listing.h")
  # What a variable holds before it is set must be the same in every process. Otherwise a minimized
  # store may fail only in the one that minimized it.
  if(CMAKE_C_FLAGS_RELEASE MATCHES "-fsanitize=address")
    target_compile_options(nczarr PRIVATE -ftrivial-auto-var-init=pattern)
  endif()
  foreach(name H5Zdeflate H5Zshuffle H5Zfletcher32 H5Zszip H5checksum NCZhdf5filters)
    # Each has the same entries, and the libraries have these names too.
    set(renames H5PLget_plugin_info=${name}_info H5PLget_plugin_type=${name}_type)
    foreach(shared H5Z_DEFLATE H5Z_SHUFFLE H5Z_FLETCHER32 H5Z_SZIP H5_checksum_fletcher32
        H5_checksum_crc H5_checksum_lookup3 H5_checksum_metadata H5_hash_string
        NCJparse NCJreclaim NCJnew NCJnewstring NCJnewstringn NCJdictget NCJcvt)
      list(APPEND renames ${shared}=NCZ_${shared})
    endforeach()
    set(source "${CMAKE_CURRENT_SOURCE_DIR}/plugins/${name}.c")
    target_sources(nczarr PRIVATE "${source}")
    set_source_files_properties("${source}" TARGET_DIRECTORY nczarr
      PROPERTIES COMPILE_DEFINITIONS "${renames}")
  endforeach()
endfunction()
cmake_language(DEFER CALL scifuzz_add_filters)
