# A library's command-line programs, unchanged, as functions of a target: runtime/program.h.

# They need the library's source. Under UBSan they fail on valid files, and a service would take
# their leaks for a target that grows.
set(SCIFUZZ_RUNS_PROGRAMS FALSE)
if(SCIFUZZ_SANITIZER MATCHES "^(address|coverage)$" AND NOT IS_ABSOLUTE "${SCIFUZZ_LIBS}"
    AND NOT SCIFUZZ_ENGINE STREQUAL "external")
  set(SCIFUZZ_RUNS_PROGRAMS TRUE)
endif()

# Sets <result> to one object file of the program, whose only public name is <name>_main.
function(scifuzz_add_program result library name)
  set(tree "${${library}_SOURCE_DIR}")
  set(wrappers "")
  foreach(stem IN LISTS ${name}.program.SOURCES)
    # The tree is fetched only when the library is built.
    set(source "${tree}/${${name}.program.FOLDER}/${stem}.c")
    set(wrapper "${CMAKE_CURRENT_BINARY_DIR}/programs/${name}/${stem}.c")
    file(CONFIGURE OUTPUT "${wrapper}" @ONLY CONTENT [[
#pragma clang section data="program_data" bss="program_bss"
#include "@source@"
]])
    list(APPEND wrappers "${wrapper}")
  endforeach()

  add_library(${name}_objects OBJECT EXCLUDE_FROM_ALL ${wrappers})
  target_link_libraries(${name}_objects PRIVATE library_${library})
  list(TRANSFORM ${library}.PROGRAM_INCLUDES PREPEND "-idirafter${tree}/" OUTPUT_VARIABLE includes)
  target_compile_options(${name}_objects PRIVATE -w ${SCIFUZZ_CODE_FLAGS} -O1
    ${SCIFUZZ_SANITIZER_FLAGS} ${SCIFUZZ_COVERAGE_FLAGS} -D_GNU_SOURCE -DHAVE_CONFIG_H
    $<IF:$<BOOL:${SCIFUZZ_ASSERTS}>,-UNDEBUG,-DNDEBUG> "-I${${library}_PREFIX}/generated" ${includes})

  set(renames main=${name}_main exit=scifuzz_program_exit stderr=scifuzz_program_output)
  if(${library}.PROGRAMS_SKIP)
    list(APPEND renames ${${library}.PROGRAMS_SKIP}=scifuzz_program_skips)
  endif()
  list(TRANSFORM renames PREPEND --redefine-sym=)
  set(hiding --keep-global-symbol=main --keep-global-symbol=___asan_globals_registered)
  if(${name}.program.IS_SHARED)
    set(hiding "")
  endif()
  set(object "${CMAKE_CURRENT_BINARY_DIR}/programs/${name}.o")
  add_custom_command(OUTPUT "${object}"
    COMMAND "${CMAKE_C_COMPILER}" -r -nostdlib -fuse-ld=lld $<TARGET_OBJECTS:${name}_objects>
      -o "${object}"
    COMMAND "${CMAKE_OBJCOPY}" ${hiding} "${object}"
    COMMAND "${CMAKE_OBJCOPY}" ${renames} "${object}"
    DEPENDS ${name}_objects $<TARGET_OBJECTS:${name}_objects> COMMAND_EXPAND_LISTS VERBATIM)
  set(${result} "${object}" PARENT_SCOPE)
endfunction()

# Defines <library>_programs, with all that the library has declared.
function(scifuzz_add_programs library)
  set(objects "")
  foreach(name IN LISTS ${library}.PROGRAMS)
    scifuzz_add_program(object ${library} ${name})
    list(APPEND objects "${object}")
  endforeach()
  add_library(${library}_programs STATIC EXCLUDE_FROM_ALL ${objects})
  set_target_properties(${library}_programs PROPERTIES LINKER_LANGUAGE C)
  target_link_libraries(${library}_programs INTERFACE library_${library} runtime)
endfunction()
