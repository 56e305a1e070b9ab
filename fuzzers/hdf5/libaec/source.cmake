# The szip filter's library. It has no pin, so without LIBAEC_SRC it is the system's.
if(SCIFUZZ_LIBAEC_SRC)
  scifuzz_add_dependency(libaec OF hdf5 ARCHIVES libsz.a libaec.a INSTEAD_OF "${SCIFUZZ_SZIP}")
endif()
