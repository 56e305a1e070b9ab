scifuzz_declare_library(toy
  VERSION_HEADERS toy.h VERSION_FOLLOWS [[#define TOY_VERSION "]]
  HELPERS toy_copy
  STOCK_TOOL cksum
  LINK_FLAGS -ltoy)
scifuzz_declare_target(toy SEEDS seeds)
