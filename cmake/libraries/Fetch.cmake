# Gets a pinned source tree into the cache: from a cached tarball, from Debian's source package,
# or from the upstream tag. Everything is assembled aside and renamed into place, so an interrupted
# step leaves nothing that looks finished.
include("${CMAKE_CURRENT_LIST_DIR}/Debian.cmake")

function(scifuzz_hash_matches file expected result)
  set(actual "")
  if(EXISTS "${file}")
    file(SHA256 "${file}" actual)
  endif()
  string(COMPARE EQUAL "${actual}" "${expected}" matches)
  set(${result} ${matches} PARENT_SCOPE)
endfunction()

function(scifuzz_download_from_debian tarball scratch)
  scifuzz_find_debian_mirror()
  if(NOT mirror)
    message(STATUS "${LIBRARY}: apt knows no Debian mirror")
    return()
  endif()
  message(STATUS "${LIBRARY}: downloading ${VERSION} from Debian ${SUITE}")
  scifuzz_read_debian_index(deb-src "${mirror}" ${SUITE} "${scratch}")

  # A suite can list several versions; the hash tells which one is ours.
  execute_process(COMMAND apt-cache ${private} showsrc --only-source ${PACKAGE}
    OUTPUT_VARIABLE stanzas ERROR_QUIET)
  string(FIND "${stanzas}" ${SHA256} position)
  if(position GREATER 0)
    string(SUBSTRING "${stanzas}" 0 ${position} stanzas)
    string(REGEX REPLACE ".*\nVersion: ([^\n]+).*" "\\1" revision "${stanzas}")
    execute_process(
      COMMAND apt-get ${private} source --download-only --tar-only ${PACKAGE}=${revision}
      WORKING_DIRECTORY "${scratch}" OUTPUT_QUIET ERROR_VARIABLE download_errors)
  endif()
  file(GLOB downloads "${scratch}/*.orig.tar.*")
  foreach(download IN LISTS downloads)
    scifuzz_hash_matches("${download}" ${SHA256} matches)
    if(matches)
      file(RENAME "${download}" "${tarball}")
      return()
    endif()
  endforeach()
  message(STATUS "${LIBRARY}: Debian ${SUITE} gave no tarball with SHA-256 ${SHA256}\n"
    "${update_errors}${download_errors}")
endfunction()

# Reads LIBRARY, CACHE_DIR and the fields of a pin; fills SOURCE_DIR.
function(scifuzz_fetch)
  file(LOCK "${SOURCE_DIR}.lock" GUARD FUNCTION)
  if(EXISTS "${SOURCE_DIR}")
    return()
  endif()
  set(scratch "${SOURCE_DIR}.partial")
  set(tarball "${CACHE_DIR}/downloads/${LIBRARY}-${VERSION}.tar")
  file(REMOVE_RECURSE "${scratch}")
  file(MAKE_DIRECTORY "${scratch}/tree" "${CACHE_DIR}/downloads")

  scifuzz_hash_matches("${tarball}" ${SHA256} verified)
  if(NOT verified AND SUITE)
    scifuzz_download_from_debian("${tarball}" "${scratch}")
    scifuzz_hash_matches("${tarball}" ${SHA256} verified)
  endif()
  if(verified)
    file(ARCHIVE_EXTRACT INPUT "${tarball}" DESTINATION "${scratch}/tree")
    file(GLOB tree "${scratch}/tree/*")
  else()
    message(STATUS "${LIBRARY}: cloning ${TAG} from ${GIT}")
    set(tree "${scratch}/tree")
    execute_process(COMMAND git -c advice.detachedHead=false
      clone --quiet --depth 1 --branch ${TAG} "${GIT}" "${tree}" RESULT_VARIABLE status)
    if(NOT status EQUAL 0)
      string(TOUPPER ${LIBRARY} variable)
      message(FATAL_ERROR "${LIBRARY} ${VERSION} could be fetched neither from Debian nor from "
        "${GIT}. Point ${variable}_SRC at a source tree.")
    endif()
  endif()
  file(RENAME "${tree}" "${SOURCE_DIR}")
  file(REMOVE_RECURSE "${scratch}")
endfunction()
