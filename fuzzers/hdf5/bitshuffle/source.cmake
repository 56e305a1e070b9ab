# The plugins for bitshuffle and lzf, and a copy of lz4.
foreach(set IN LISTS SCIFUZZ_LIBRARY_SETS)
  scifuzz_pin(${set} bitshuffle VERSION 0.5.2 SUITE trixie PACKAGE bitshuffle
    GIT https://github.com/kiyo-masui/bitshuffle.git TAG 0.5.2
    SHA256 b6d9369cab661c1253892e4755021fe6c3a29eee93a1764f0bb161015c4b7649)
endforeach()
