# A library's plugins, unchanged, within a target. Nothing is loaded at run time.

# Sets <result> to one object file of the plugin, whose only public name is <name>_plugin.
function(scifuzz_add_plugin result library name)
  set(trees "")
  foreach(key SOURCES CODEC INCLUDES)
    set(${key} "")
    foreach(path IN LISTS ${name}.plugin.${key})
      string(REGEX MATCH "^[^/]+" tree "${path}")
      string(REGEX MATCH "/.*" within "${path}")
      scifuzz_add_tree(folder ${tree})
      list(APPEND trees fetch_${tree})
      list(APPEND ${key} "${folder}${within}")
    endforeach()
  endforeach()
  scifuzz_wrap_sources(own ${name} "" ${SOURCES})
  scifuzz_wrap_sources(codec ${name} "" ${CODEC})
  set_source_files_properties(${own} PROPERTIES COMPILE_OPTIONS "${SCIFUZZ_COVERAGE_FLAGS}")
  # As with zlib, signatures then name the caller, whose duty it is to give the right sizes.
  set_source_files_properties(${codec} PROPERTIES COMPILE_OPTIONS -g0)

  set(settings "${CMAKE_CURRENT_BINARY_DIR}/programs/${name}")
  list(TRANSFORM ${name}.plugin.DEFINES REPLACE ".+" "#define \\0 1\n" OUTPUT_VARIABLE lines)
  list(JOIN lines "" lines)
  file(CONFIGURE OUTPUT "${settings}/config.h" CONTENT "${lines}")
  foreach(header IN LISTS ${name}.plugin.NEEDLESS_HEADERS)
    file(CONFIGURE OUTPUT "${settings}/${header}" CONTENT "")
  endforeach()
  list(TRANSFORM INCLUDES PREPEND -I)
  scifuzz_add_objects(${name} ${library} "${own};${codec}" "-I${settings}" -includeconfig.h
    ${INCLUDES})
  add_dependencies(${name}_objects ${trees})
  scifuzz_join_objects(object ${name} ${${library}.PLUGIN_ENTRY}
    ${${library}.PLUGIN_ENTRY}=${name}_plugin)
  set(${result} "${object}" PARENT_SCOPE)
endfunction()
