scifuzz_add_format(grb)
