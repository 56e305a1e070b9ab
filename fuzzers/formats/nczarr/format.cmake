scifuzz_add_format(nczarr)
