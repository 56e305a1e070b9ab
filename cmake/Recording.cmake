# A reading target's replayer can write down its calls of the library: fuzzers/record/.

# Sets <result> to the folders of ours that <names> are or use.
function(scifuzz_folders_used result)
  set(open ${ARGN})
  set(found "")
  while(open)
    list(POP_FRONT open name)
    if(DEFINED ${name}.folder.PATH AND NOT name IN_LIST found)
      list(APPEND found ${name})
      list(APPEND open ${${name}.folder.USES})
    endif()
  endwhile()
  set(${result} ${found} PARENT_SCOPE)
endfunction()

function(scifuzz_record_calls name library)
  if(NOT TARGET library_${library} OR NOT ${library}.HEADERS
      OR SCIFUZZ_ENGINE STREQUAL "external")
    return()
  endif()
  set(headers "")
  foreach(each ${${library}.NEEDS} ${library})
    list(JOIN ${each}.HEADERS " " word)
    list(APPEND headers "${word}")
  endforeach()
  scifuzz_folders_used(folders ${${name}.target.USES})
  if(${name}.target.RUNS_PROGRAMS)
    list(APPEND folders ${library}_programs)
  endif()
  list(TRANSFORM folders REPLACE ".+" "$<TARGET_FILE:\\0>" OUTPUT_VARIABLE objects)
  list(APPEND objects $<TARGET_OBJECTS:${name}_target>)

  set(stem "${CMAKE_CURRENT_BINARY_DIR}/declared/${name}_calls")
  set(script "${PROJECT_SOURCE_DIR}/scripts/wrap-calls.sh")
  add_custom_command(OUTPUT "${stem}.cc" "${stem}.txt"
    COMMAND "${script}" "${stem}" "${CMAKE_C_COMPILER}" "${CMAKE_NM}" ${headers}
      -- ${${library}_LINK_FLAGS} -- ${objects}
    DEPENDS "${script}" ${name}_target ${objects} COMMAND_EXPAND_LISTS VERBATIM)
  add_library(${name}_calls OBJECT "${stem}.cc")
  target_compile_options(${name}_calls PRIVATE -w)
  target_link_libraries(${name}_calls PRIVATE our_flags library_${library})
  target_link_libraries(${name}_replay PRIVATE ${name}_calls)
  target_link_options(${name}_replay PRIVATE "-Wl,@${stem}.txt")
endfunction()
