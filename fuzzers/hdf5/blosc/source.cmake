# What the plugin for blosc calls.
foreach(set IN LISTS SCIFUZZ_LIBRARY_SETS)
  scifuzz_pin(${set} blosc VERSION 1.21.5 SUITE trixie PACKAGE c-blosc
    GIT https://github.com/Blosc/c-blosc.git TAG v1.21.5
    SHA256 c4e616db0dc234e92e79eb07eb51f1940fda251576f17d5e6afe618244a992cb)
endforeach()
