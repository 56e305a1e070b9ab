# The whole toolchain, for a machine without root or with tools that are too old:
#   conda env create -f environment.yml && conda activate scifuzz
name: scifuzz
channels:
  - conda-forge
  - nodefaults
dependencies:
  - clang
  - clangxx
  - compiler-rt
  - lld
  - llvm-tools
  - binutils
  - cmake>=3.25
  - make
  - ninja
  - git
  - m4
  - cli11
  - fmt>=9
  - nlohmann_json
  - libsqlite
  - zlib
  - libaec
  - libjpeg-turbo
  - blosc
  - bzip2
  - lz4-c
  - zstd
  # For the reports, which try h5dump, ncdump and hdp. The libraries under test are built anew.
  - hdf5
  - libnetcdf
  - hdf4
  # For the tests, `make coverage` and SANITIZER=valgrind.
  - gtest
  - gmock
  - gdb
  - valgrind
  - pkg-config
  - jq
