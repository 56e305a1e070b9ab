scifuzz_add_format(hdf5 USES format_netcdf3)
