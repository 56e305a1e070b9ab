# From the bottom to the top: each folder uses only those before it. Another flavour links the plain
# ones from the default build, and the sanitized ones from the first build with its sanitizer.
set(plain "")
if(SCIFUZZ_REPRO_FROM)
  set(plain BUILT_IN "${SCIFUZZ_REPRO_FROM}/../lib")
endif()
set(sanitized BUILT_IN ${SCIFUZZ_HARNESS_FROM})
scifuzz_add_headers(plain)
scifuzz_add_headers(harness)

scifuzz_add_folder(base plain base ${plain})
scifuzz_add_folder(protocol plain protocol USES base ${plain})
scifuzz_add_folder(formats plain formats USES base ${plain})

find_library(SCIFUZZ_ZLIB NAMES libz.a z NAMES_PER_DIR REQUIRED)

# scifuzz_add_format(<name of its folder> [USES format_<other>...]), in a format.cmake.
macro(scifuzz_add_format name)
  scifuzz_add_folder(format_${name} plain formats/${name} ${ARGN} USES formats ${plain})
  list(APPEND every_format format_${name})
  string(APPEND format_list "FORMAT(${name})\n")
endmacro()
file(GLOB format_files CONFIGURE_DEPENDS formats/*/format.cmake)
foreach(file IN LISTS format_files)
  include("${file}")
endforeach()
file(CONFIGURE OUTPUT generated/formats.inc CONTENT "${format_list}")
scifuzz_add_folder(format_registry plain formats/registry.cc USES ${every_format} ${plain})
target_include_directories(our_flags INTERFACE "${CMAKE_CURRENT_BINARY_DIR}/generated")

scifuzz_add_folder(validate plain validate USES format_registry ${plain})
scifuzz_add_folder(survey plain survey USES format_registry ${plain})
scifuzz_add_folder(mutate plain mutate USES validate protocol "${SCIFUZZ_ZLIB}" ${plain})

# For other projects, each with all that it needs in one archive.
function(scifuzz_add_public_library name folder)
  set(parts ${folder} format_registry ${every_format} formats base)
  list(TRANSFORM parts REPLACE ".+" "$<TARGET_OBJECTS:\\0>")
  file(GLOB public_sources CONFIGURE_DEPENDS ${folder}/public/*.cc)
  add_library(${name} STATIC ${public_sources} ${parts})
  target_include_directories(${name} PUBLIC ${folder}/public)
  target_link_libraries(${name} PRIVATE plain_flags "${SCIFUZZ_ZLIB}")
endfunction()
if(NOT SCIFUZZ_REPRO_FROM)
  scifuzz_add_public_library(scifuzz_mutator mutate)
  scifuzz_add_public_library(scifuzz_validate validate)
endif()

scifuzz_add_folder(runner plain runner USES protocol ${CMAKE_DL_LIBS} ${plain})
scifuzz_add_folder(runtime harness runtime USES mutate survey runner ${CMAKE_DL_LIBS}
  ${sanitized})
target_link_libraries(runtime INTERFACE harness_flags)
# Nothing else is sure to take the guards from the archive.
target_link_options(runtime INTERFACE LINKER:--undefined=__wrap_malloc,--undefined=__openat_2)
# Under UBSan alone, `new` calls malloc, and the limit would hit our own code.
if(IS_ABSOLUTE "${SCIFUZZ_LIBS}" AND SCIFUZZ_SANITIZER MATCHES "^(address|valgrind)$")
  add_library(shared_allocators STATIC runtime/entries/shared_allocators.cc)
  target_link_libraries(shared_allocators PRIVATE plain_flags)
  # For tail calls: the leak check knows the dynamic linker's blocks by the allocator's caller.
  target_compile_options(shared_allocators PRIVATE -fno-exceptions)
  target_link_libraries(runtime INTERFACE $<LINK_LIBRARY:WHOLE_ARCHIVE,shared_allocators>)
else()
  target_link_options(runtime INTERFACE
    LINKER:--wrap=malloc,--wrap=calloc,--wrap=realloc,--wrap=free,--wrap=strdup)
endif()
foreach(entry engine replay tool)
  scifuzz_add_folder(${entry}_entry harness runtime/entries/${entry}.cc USES runtime ${sanitized})
  # An engine asks for its entry points weakly, which takes nothing from an archive.
  add_library(whole_${entry}_entry INTERFACE)
  target_link_libraries(whole_${entry}_entry INTERFACE $<LINK_LIBRARY:WHOLE_ARCHIVE,${entry}_entry>)
  add_library(scifuzz::${entry}_entry ALIAS whole_${entry}_entry)
endforeach()
if(SCIFUZZ_ENGINE STREQUAL "external")
  target_compile_definitions(engine_entry PRIVATE SCIFUZZ_FOR_A_SERVICE)
endif()
scifuzz_add_folder(oracle harness oracle USES runtime ${sanitized})

# What other flavours link.
add_custom_target(harness DEPENDS oracle engine_entry replay_entry tool_entry)

# For the filters that `audit` reads. A fuzzing service builds no tool.
add_library(compressors INTERFACE)
target_link_libraries(compressors INTERFACE "${SCIFUZZ_ZLIB}")
if(NOT SCIFUZZ_ENGINE STREQUAL "external")
  foreach(name blosc bz2 lz4 zstd)
    find_library(SCIFUZZ_LIB_${name} ${name} REQUIRED)
    target_link_libraries(compressors INTERFACE "${SCIFUZZ_LIB_${name}}")
  endforeach()
endif()

add_custom_target(tools_audit)
foreach(library IN LISTS SCIFUZZ_PRESENT_LIBRARIES)
  scifuzz_add_declared_code(${library})
endforeach()
# The goal of a target that this flavour lacks builds nothing, and repro says what there is.
foreach(library IN LISTS SCIFUZZ_LIBRARIES)
  scifuzz_add_to_goals(fuzzers "${library};${${library}.TARGETS}" "")
  scifuzz_add_to_goals(loggers "${library};${${library}.TARGETS}" "")
  list(TRANSFORM ${library}.TARGETS APPEND _replay OUTPUT_VARIABLE programs)
  foreach(program ${programs} ${library}_tool)
    if(NOT TARGET ${program})
      add_custom_target(${program})
    endif()
  endforeach()
endforeach()
