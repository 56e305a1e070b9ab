#pragma once

#include "hdf4/reading.h"

namespace scifuzz::hdf4 {

// Reads a file through each of the library's interfaces in turn, as far as the budget allows.
Outcome walk(const char* path, const Budget& budget, const Reading::Observer& observer = {});

// Its parts. The first opens the file by itself, and the others take the id from Hopen.
void read_datasets(const char* path, Reading& reading);
void read_vgroups(int32 file, Reading& reading);
void read_vdatas(int32 file, Reading& reading);
void read_images(int32 file, Reading& reading);
void read_annotations(int32 file, Reading& reading);
void read_elements(int32 file, Reading& reading);

// A linked, compressed, chunked or external element, and where its header is.
struct SpecialElement {
  uint16 tag = 0;
  uint16 reference = 0;
  std::uint32_t offset = 0;
  std::uint32_t length = 0;

  [[nodiscard]] std::string name() const {
    return "element " + std::to_string(tag) + '/' + std::to_string(reference);
  }
};

// Until `visit` returns false.
void for_each_special_element(int32 file, std::uint64_t most_descriptors,
                              const std::function<bool(const SpecialElement&)>& visit);

}  // namespace scifuzz::hdf4
