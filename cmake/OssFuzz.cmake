# What OSS-Fuzz takes: for each target the fuzzer, and beside it its seeds, dictionary and options.

add_custom_target(oss_fuzz)
get_property(names GLOBAL PROPERTY scifuzz_target_names)
foreach(name IN LISTS names)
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
  add_dependencies(oss_fuzz ${name}_fuzzer ${name}_seed_archive)

  install(TARGETS ${name}_fuzzer DESTINATION .)
  install(FILES "${archive}" DESTINATION .)
  install(FILES oss-fuzz/fuzzer.options DESTINATION . RENAME ${name}_fuzzer.options)
  install(FILES "${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/${name}.dict" DESTINATION .
    RENAME ${name}_fuzzer.dict OPTIONAL)
endforeach()
