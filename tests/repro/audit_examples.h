#pragma once

#include "builds/catalogue.h"
#include "program.h"

namespace scifuzz::test {

inline std::string example(const std::string& name) {
  return content_of(checkout() / "conformance" / name);
}

inline std::string with_chunk_damaged(std::string file, std::size_t number) {
  for (const Structure& structure : format_named("hdf5").map(as_bytes(file)).structures) {
    if (structure.name == "chunk" && number-- == 0)
      file[structure.offset + structure.size / 2] ^= 1;
  }
  return file;
}

}  // namespace scifuzz::test
