# What HDF5's development branch asks of the packages that source.cmake provides, and the pinned
# releases do not. `make oss-fuzz-check` configures this in HDF5's place.
cmake_minimum_required(VERSION 3.25)
project(development_needs NONE)

find_package(libaec OPTIONAL_COMPONENTS shared)
if(NOT (libaec_FOUND AND libsz_FOUND AND TARGET libaec::sz AND TARGET libaec::aec))
  message(FATAL_ERROR "HDF5 2 would find no szip")
endif()
