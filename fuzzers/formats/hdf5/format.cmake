scifuzz_add_format(hdf5 USES format_netcdf3 "${SCIFUZZ_ZLIB}")
