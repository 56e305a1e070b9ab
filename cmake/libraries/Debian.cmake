# The machine's own Debian mirror, under a private apt state that leaves the system's alone.

# Sets `mirror` to its address and `release` to the suite that the machine takes from it, or both to
# nothing.
function(scifuzz_find_debian_mirror)
  # A container may have no package lists, and then the suite's name is all there is to go by.
  set(ask apt-get indextargets --format "$(REPO_URI) $(RELEASE)")
  execute_process(COMMAND ${ask} "Label: Debian" OUTPUT_VARIABLE labelled ERROR_QUIET)
  execute_process(COMMAND ${ask} --no-release-info "Component: main"
    OUTPUT_VARIABLE unlabelled ERROR_QUIET)
  string(REGEX MATCH "([^ \n]+) (bookworm|trixie|stable|testing|sid)\n" found
    "${labelled}${unlabelled}")
  set(mirror "${CMAKE_MATCH_1}" PARENT_SCOPE)
  set(release "${CMAKE_MATCH_2}" PARENT_SCOPE)
endfunction()

# Reads the index of a suite into <scratch>. <kind> is deb or deb-src. Sets `private` to the options
# with which apt uses that index, and `update_errors`.
function(scifuzz_read_debian_index kind mirror suite scratch)
  file(MAKE_DIRECTORY "${scratch}/lists/partial" "${scratch}/cache" "${scratch}/parts")
  file(WRITE "${scratch}/sources.list"
    "${kind} [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] ${mirror} ${suite} main\n")
  set(private -o Acquire::Retries=3
    -o "Dir::Etc::sourcelist=${scratch}/sources.list" -o "Dir::Etc::sourceparts=${scratch}/parts"
    -o "Dir::State::lists=${scratch}/lists" -o "Dir::Cache=${scratch}/cache")
  execute_process(COMMAND apt-get ${private} update OUTPUT_QUIET ERROR_VARIABLE update_errors)
  return(PROPAGATE private update_errors)
endfunction()
