# thinc has retired its reader, so there is no source.cmake: the one under test is ours.
scifuzz_declare_library(thinc POSITION 4)
scifuzz_declare_folder(thinc_reader . UNDER_TEST)
scifuzz_declare_target(thinc FORMAT thinc USES thinc_reader DICTIONARIES thinc)
