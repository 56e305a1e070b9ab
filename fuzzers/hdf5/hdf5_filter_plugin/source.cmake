# The plugins for bzip2 and lz4. They have no releases, so the version is a date.
foreach(set IN LISTS SCIFUZZ_LIBRARY_SETS)
  scifuzz_pin(${set} hdf5_filter_plugin VERSION 20221111 SUITE trixie PACKAGE hdf5-filter-plugin
    GIT https://github.com/nexusformat/HDF5-External-Filter-Plugins.git TAG master
    COMMIT 49e3b65eca772bca77af13ba047d8b577673afba
    SHA256 583704a7410c1a021ce88c7165e5d3cc41e40024f8d9cd28de00ad009abaee34)
endforeach()
