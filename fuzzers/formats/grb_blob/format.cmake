scifuzz_add_format(grb_blob USES format_grb)
