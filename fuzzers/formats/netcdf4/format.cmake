scifuzz_add_format(netcdf4 USES format_hdf5)
