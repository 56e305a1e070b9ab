# The pinned sources. Debian's revision suffix moves with updates and its .orig tarball does not,
# so a pin is the upstream version and the tarball's hash.

set(SCIFUZZ_LIBRARY_SETS debian12 debian13 newest)

# Defines <set>_<library>_{VERSION,SUITE,PACKAGE,SHA256,GIT,TAG}.
macro(scifuzz_pin set library)
  cmake_parse_arguments(${set}_${library} "" "VERSION;SUITE;PACKAGE;SHA256;GIT;TAG" "" ${ARGN})
endmacro()

set(hdf5_git https://github.com/HDFGroup/hdf5.git)
set(netcdf_git https://github.com/Unidata/netcdf-c.git)

scifuzz_pin(debian12 hdf5 VERSION 1.10.8 SUITE bookworm PACKAGE hdf5
  GIT ${hdf5_git} TAG hdf5-1_10_8
  SHA256 7b38e58ff83b13fd8959a90b13bf896bc318ba096c940ab0847abf3ad41a0b31)
scifuzz_pin(debian12 netcdf VERSION 4.9.0 SUITE bookworm PACKAGE netcdf
  GIT ${netcdf_git} TAG v4.9.0
  SHA256 9f4cb864f3ab54adb75409984c6202323d2fc66c003e5308f3cdf224ed41c0a6)

scifuzz_pin(debian13 hdf5 VERSION 1.14.5 SUITE trixie PACKAGE hdf5
  GIT ${hdf5_git} TAG hdf5_1.14.5
  SHA256 71cdb04c151ef4e8a7f88907adfc4f3b75afd44e96fbd55775e1c9d7c4e7c112)
scifuzz_pin(debian13 netcdf VERSION 4.9.3 SUITE trixie PACKAGE netcdf
  GIT ${netcdf_git} TAG v4.9.3
  SHA256 990f46d49525d6ab5dc4249f8684c6deeaf54de6fec63a187e9fb382cc0ffdff)

scifuzz_pin(newest hdf5 VERSION 1.14.6 SUITE sid PACKAGE hdf5
  GIT ${hdf5_git} TAG hdf5_1.14.6
  SHA256 c18bc47d07f76a5c2cfb70773bfe4152857e48ca4c96e7aef2684c96fa0e6a7c)
scifuzz_pin(newest netcdf VERSION 4.10.1 SUITE sid PACKAGE netcdf
  GIT ${netcdf_git} TAG v4.10.1
  SHA256 33c27231c478c3b35da7c7758fbdd02da1fe407abcb16ddfe195f69d164f930d)

scifuzz_pin(debian12 graphblas VERSION 7.4.0 SUITE bookworm PACKAGE suitesparse-graphblas
  GIT https://github.com/DrTimothyAldenDavis/GraphBLAS.git TAG v7.4.0
  SHA256 e04a5142583c5c51b340a622e8bc9eaed7e971fedbb5ab99f113346da214cdd8)
foreach(set debian13 newest)
  scifuzz_pin(${set} graphblas VERSION 10.0.1 SUITE trixie PACKAGE suitesparse
    GIT https://github.com/DrTimothyAldenDavis/GraphBLAS.git TAG v10.0.1
    SHA256 f33dc4dbbaa16711861bb986604ac7ea15d949276951c706c6997d5567cebfcc)
endforeach()
