scifuzz_add_format(hdf4)
