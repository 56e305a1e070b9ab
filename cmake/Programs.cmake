# A library's command-line programs, unchanged, as functions of a target: runtime/program.h.

# They need the library's source. Under UBSan they fail on valid files, and a service would take
# their leaks for a target that grows.
set(SCIFUZZ_RUNS_PROGRAMS FALSE)
if(SCIFUZZ_SANITIZER MATCHES "^(address|coverage)$" AND NOT IS_ABSOLUTE "${SCIFUZZ_LIBS}"
    AND NOT SCIFUZZ_ENGINE STREQUAL "external")
  set(SCIFUZZ_RUNS_PROGRAMS TRUE)
endif()

# Sets <result> to a file for each source, which includes it after <preface>. The sources themselves
# are fetched only during the build.
function(scifuzz_wrap_sources result name preface)
  set(wrappers "")
  foreach(source IN LISTS ARGN)
    cmake_path(GET source FILENAME stem)
    set(wrapper "${CMAKE_CURRENT_BINARY_DIR}/programs/${name}/${stem}.c")
    file(CONFIGURE OUTPUT "${wrapper}" @ONLY CONTENT "${preface}\n#include \"${source}.c\"\n")
    list(APPEND wrappers "${wrapper}")
  endforeach()
  set(${result} "${wrappers}" PARENT_SCOPE)
endfunction()

# Defines <name>_objects, compiled as the library is and with the further options.
function(scifuzz_add_objects name library wrappers)
  add_library(${name}_objects OBJECT EXCLUDE_FROM_ALL ${wrappers})
  target_link_libraries(${name}_objects PRIVATE library_${library})
  target_compile_options(${name}_objects PRIVATE -w ${SCIFUZZ_CODE_FLAGS} -O1
    ${SCIFUZZ_SANITIZER_FLAGS} -D_GNU_SOURCE $<IF:$<BOOL:${SCIFUZZ_ASSERTS}>,-UNDEBUG,-DNDEBUG>
    ${ARGN})
endfunction()

# Sets <result> to <name>_objects as one file. Unless <entry> is empty, it has no other public name.
# The further arguments rename symbols, as old=new.
function(scifuzz_join_objects result name entry)
  set(hiding "")
  if(entry)
    set(hiding --keep-global-symbol=${entry} --keep-global-symbol=___asan_globals_registered)
  endif()
  list(TRANSFORM ARGN PREPEND --redefine-sym= OUTPUT_VARIABLE renames)
  set(object "${CMAKE_CURRENT_BINARY_DIR}/programs/${name}.o")
  add_custom_command(OUTPUT "${object}"
    COMMAND "${CMAKE_C_COMPILER}" -r -nostdlib -fuse-ld=lld $<TARGET_OBJECTS:${name}_objects>
      -o "${object}"
    COMMAND "${CMAKE_OBJCOPY}" ${hiding} "${object}"
    COMMAND "${CMAKE_OBJCOPY}" ${renames} "${object}"
    DEPENDS ${name}_objects $<TARGET_OBJECTS:${name}_objects> COMMAND_EXPAND_LISTS VERBATIM)
  set(${result} "${object}" PARENT_SCOPE)
endfunction()

# Sets <result> to one object file of the program, whose only public name is <name>_main.
function(scifuzz_add_program result library name)
  set(tree "${${library}_SOURCE_DIR}")
  list(TRANSFORM ${name}.program.SOURCES PREPEND "${tree}/${${name}.program.FOLDER}/"
    OUTPUT_VARIABLE sources)
  scifuzz_wrap_sources(wrappers ${name}
    [[#pragma clang section data="program_data" bss="program_bss"]] ${sources})
  list(TRANSFORM ${library}.PROGRAM_INCLUDES PREPEND "-idirafter${tree}/" OUTPUT_VARIABLE includes)
  scifuzz_add_objects(${name} ${library} "${wrappers}" ${SCIFUZZ_COVERAGE_FLAGS} -DHAVE_CONFIG_H
    "-I${${library}_PREFIX}/generated" ${includes})

  set(renames main=${name}_main exit=scifuzz_program_exit stderr=scifuzz_program_output)
  if(${library}.PROGRAMS_SKIP)
    list(APPEND renames ${${library}.PROGRAMS_SKIP}=scifuzz_program_skips)
  endif()
  set(entry main)
  if(${name}.program.IS_SHARED)
    set(entry "")
  endif()
  scifuzz_join_objects(object ${name} "${entry}" ${renames})
  set(${result} "${object}" PARENT_SCOPE)
endfunction()

# Defines <library>_<kind>s, with each program or each plugin that the library has declared.
function(scifuzz_add_foreign_code library kind needs)
  string(TOUPPER ${kind}s key)
  set(objects "")
  foreach(name IN LISTS ${library}.${key})
    cmake_language(CALL scifuzz_add_${kind} object ${library} ${name})
    list(APPEND objects "${object}")
  endforeach()
  if(objects)
    add_library(${library}_${kind}s STATIC EXCLUDE_FROM_ALL ${objects})
    set_target_properties(${library}_${kind}s PROPERTIES LINKER_LANGUAGE C)
    target_link_libraries(${library}_${kind}s INTERFACE library_${library} ${needs})
  endif()
endfunction()
