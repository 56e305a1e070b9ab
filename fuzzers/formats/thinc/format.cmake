scifuzz_add_format(thinc)
