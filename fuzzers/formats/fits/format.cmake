scifuzz_add_format(fits)
