scifuzz_declare_library(toy
  INSTALLED_HEADER toy.h INSTALLED_FILES toy
  VERSION_HEADERS toy.h VERSION_FOLLOWS [[#define TOY_VERSION "]]
  HELPERS toy_copy
  STOCK_TOOL cksum
  LINK_FLAGS -ltoy)
scifuzz_declare_target(toy SEEDS seeds)
