scifuzz_add_format(netcdf3)
