# The plugin for blosc.
foreach(set IN LISTS SCIFUZZ_LIBRARY_SETS)
  scifuzz_pin(${set} hdf5_blosc VERSION 1.0.1 SUITE trixie PACKAGE hdf5-blosc
    GIT https://github.com/Blosc/hdf5-blosc.git TAG v1.0.1
    SHA256 dcb249c007ed10b030e36d96bfc4404a2e45823eb8c3aae863e33d407e7b6cda)
endforeach()
