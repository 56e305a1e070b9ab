# Builds one library into the cache: cmake -DRECIPE=<file> -P Build.cmake
# The recipe is written by scifuzz_add_library(). A stamp, written last, marks a finished build.
cmake_minimum_required(VERSION 3.25)
include("${RECIPE}")
include("${CMAKE_CURRENT_LIST_DIR}/Fetch.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/NewerCMake.cmake")

set(stamp "${PREFIX}/finished")
set(work "${PREFIX}.build")
set(log "${PREFIX}.log")

# The builds run sanitized helper programs, which leak.
set(ENV{ASAN_OPTIONS} detect_leaks=0)
# The recipe holds every flag, and the cache is keyed by it.
unset(ENV{CFLAGS})
unset(ENV{CXXFLAGS})
set(ENV{LDFLAGS} "${SCIFUZZ_SANITIZER_LINK}")
foreach(switch AFL_QUIET ${SWITCHES})
  set(ENV{${switch}} 1)
endforeach()

function(stop_unless_zero status step)
  if(NOT status EQUAL 0)
    execute_process(COMMAND tail -n 30 "${log}")
    message(FATAL_ERROR "${LIBRARY}: the ${step} step failed. The whole log is ${log}")
  endif()
endfunction()

# HDF5 1.10 can be configured only from within its build folder.
function(run step)
  execute_process(COMMAND "${cmake}" ${ARGN} WORKING_DIRECTORY "${work}"
    OUTPUT_FILE "${log}" ERROR_FILE "${log}" RESULT_VARIABLE status)
  stop_unless_zero("${status}" ${step})
endfunction()

# Option names differ between versions, and CMake ignores one that it does not know.
function(check_features)
  file(READ "${PREFIX}/include/${FEATURE_HEADER}" header)
  if(KEPT_HEADER)
    file(READ "${work}/${KEPT_HEADER}" kept)
    string(APPEND header "${kept}")
  endif()
  foreach(feature IN LISTS FEATURES_ON FEATURES_OFF)
    string(REGEX MATCH "\n#define[ \t]+${feature}[ \t]+1" enabled "${header}")
    if(feature IN_LIST FEATURES_ON AND NOT enabled)
      message(FATAL_ERROR "${LIBRARY} was built without ${feature}")
    elseif(feature IN_LIST FEATURES_OFF AND enabled)
      message(FATAL_ERROR "${LIBRARY} was built with ${feature}, which must be off")
    endif()
  endforeach()
endfunction()

# For the findings. A tree may also lie within a repository that does not hold it.
function(note_commit)
  set(git "${CMAKE_COMMAND}" -E env --unset=GIT_DIR --unset=GIT_WORK_TREE --unset=GIT_INDEX_FILE
    git --no-optional-locks -C "${SOURCE_DIR}")
  execute_process(COMMAND ${git} ls-files CMakeLists.txt OUTPUT_VARIABLE tracked ERROR_QUIET)
  execute_process(COMMAND ${git} rev-parse --quiet --verify HEAD OUTPUT_VARIABLE commit
    OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_QUIET)
  execute_process(COMMAND ${git} status --porcelain --untracked-files=no .
    OUTPUT_VARIABLE changes ERROR_QUIET)
  if(NOT tracked)
    set(commit "")
  elseif(commit AND changes)
    string(APPEND commit "+changes")
  endif()
  file(WRITE "${COMMIT_FILE}" "${commit}")
endfunction()

file(LOCK "${PREFIX}.lock" TIMEOUT 0 RESULT_VARIABLE busy)
# Any other failure is of a file system without locks.
if(busy MATCHES "^Timeout")
  message(STATUS "${LIBRARY}: waiting for another build of ${PREFIX}")
  file(LOCK "${PREFIX}.lock")
endif()
if(NOT EXISTS "${stamp}")
  file(REMOVE_RECURSE "${PREFIX}")
elseif(NOT EDITABLE)
  return()
endif()
file(REMOVE "${stamp}")
if(NOT EDITABLE)
  scifuzz_fetch()
endif()

if(EXISTS "${SOURCE_DIR}/${SUBDIRECTORY}/CMakeLists.txt"
    AND NOT (UNLESS_TREE_HAS AND EXISTS "${SOURCE_DIR}/${UNLESS_TREE_HAS}"))
  string(APPEND SOURCE_DIR "/${SUBDIRECTORY}")
endif()
scifuzz_cmake_for("${SOURCE_DIR}" cmake)

# A tree of one's own may have come to need another CMake.
set(configured_by "")
if(EXISTS "${work}/configured")
  file(READ "${work}/configured" configured_by)
endif()
if(NOT configured_by STREQUAL cmake)
  message(STATUS "${LIBRARY}: configuring ${VERSION} for ${PREFIX}")
  file(REMOVE_RECURSE "${work}")
  file(WRITE "${work}/project.cmake" "${PROJECT_INCLUDE}\n")
  if(IGNORE_LIST)
    file(WRITE "${work}/ignorelist.txt" "${IGNORE_LIST}\n")
    file(APPEND "${work}/project.cmake"
      "add_compile_options([[-fsanitize-ignorelist=${work}/ignorelist.txt]])\n")
  endif()
  run(configure -G Ninja -S "${SOURCE_DIR}" -B "${work}" ${OPTIONS}
    # CMake 4 refuses a project that allows older versions than this.
    -DCMAKE_POLICY_VERSION_MINIMUM=3.5
    # The library that it builds on must come ahead of another version among the compiler's headers.
    -DCMAKE_NO_SYSTEM_FROM_IMPORTED=ON
    "-DCMAKE_INSTALL_PREFIX=${PREFIX}" "-DCMAKE_PROJECT_INCLUDE=${work}/project.cmake")
  file(WRITE "${work}/configured" "${cmake}")
endif()

set(ENV{NINJA_STATUS} "${LIBRARY}: compiled %f of %t files in %es|")
cmake_host_system_information(RESULT cores QUERY NUMBER_OF_LOGICAL_CORES)
execute_process(
  COMMAND sh -c [["$@" 2>&1]] sh "${cmake}" --build "${work}" --parallel ${cores}
  COMMAND tee "${log}"
  COMMAND sed -unE "s/^(${LIBRARY}: compiled [0-9]*(${PROGRESS_AT}) of [^|]*).*/-- \\1/p"
  RESULTS_VARIABLE statuses)
list(GET statuses 0 status)
stop_unless_zero("${status}" build)
# Installing takes a file for up to date when its time is within a second of the new one's.
file(GLOB archives "${PREFIX}/lib/*.a")
if(archives)
  file(REMOVE ${archives})
endif()
run(install --install "${work}")
# Reports quote the lines at a fault, and some are in sources that the build has written.
file(GLOB_RECURSE generated RELATIVE "${work}" "${work}/*.c")
list(FILTER generated EXCLUDE REGEX "CMakeFiles/")
foreach(source IN LISTS generated KEPT_HEADER)
  configure_file("${work}/${source}" "${PREFIX}/generated/${source}" COPYONLY)
endforeach()
if(FEATURE_HEADER)
  check_features()
endif()
file(TOUCH "${stamp}")
if(EDITABLE)
  note_commit()
else()
  file(REMOVE_RECURSE "${work}")
  message(STATUS "${LIBRARY}: ${VERSION} is ready")
endif()
