# What OSS-Fuzz takes: for each target the fuzzer, and beside it its seeds, dictionary and options.
# A library has the goal oss_fuzz_<library>, and an install component of its name.

function(scifuzz_ship name library)
  set(archive "${PROJECT_BINARY_DIR}/${name}_fuzzer_seed_corpus.zip")
  # OSS-Fuzz builds the development branches, which read the newer seeds too.
  set(folders "${${name}.target.SEEDS}" ${${name}.target.NEWER_SEEDS})
  set(staged "${PROJECT_BINARY_DIR}/staged_seeds/${name}")
  list(TRANSFORM folders APPEND /* OUTPUT_VARIABLE patterns)
  file(GLOB seeds CONFIGURE_DEPENDS ${patterns})
  file(REMOVE_RECURSE "${staged}")
  file(COPY ${seeds} DESTINATION "${staged}")
  list(TRANSFORM seeds REPLACE ".*/" "")
  add_custom_target(${name}_seed_archive
    COMMAND "${CMAKE_COMMAND}" -E tar cf "${archive}" --format=zip ${seeds}
    WORKING_DIRECTORY "${staged}" VERBATIM)
  add_dependencies(oss_fuzz_${library} ${name}_fuzzer ${name}_seed_archive)

  set(place DESTINATION . COMPONENT ${library})
  install(TARGETS ${name}_fuzzer ${place})
  install(FILES "${archive}" ${place})
  install(FILES oss-fuzz/fuzzer.options ${place} RENAME ${name}_fuzzer.options)
  install(FILES "${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/${name}.dict" ${place}
    RENAME ${name}_fuzzer.dict OPTIONAL)
endfunction()

foreach(library IN LISTS SCIFUZZ_PRESENT_LIBRARIES)
  add_custom_target(oss_fuzz_${library})
  set(shipped "")
  foreach(name IN LISTS ${library}.TARGETS)
    if(TARGET ${name}_fuzzer
        AND NOT (${name}.target.DAMAGES_THE_HEAP AND SCIFUZZ_SANITIZER STREQUAL "undefined"))
      scifuzz_ship(${name} ${library})
      string(APPEND shipped "${name}_fuzzer\n")
    endif()
  endforeach()
  file(WRITE "${PROJECT_BINARY_DIR}/shipped/${library}.txt" "${shipped}")
endforeach()
