#include <algorithm>

#include "mutate/mutator.h"
#include "scifuzz/mutate.h"

using namespace scifuzz;

size_t scifuzz_mutate(const char* format, uint8_t* data, size_t size, size_t max_size,
                      const uint8_t* donor, size_t donor_size, unsigned seed,
                      scifuzz_plain_mutation plain) {
  Buffer file(data, data + std::min(size, max_size));
  std::mt19937 random{seed};
  mutate(format_for(format, file), file, {donor, donor == nullptr ? 0 : donor_size}, max_size, seed,
         [&](std::span<std::uint8_t> room, std::size_t used) {
           return plain != nullptr ? plain(room.data(), used, room.size())
                                   : change_a_byte(room, used, random);
         });
  std::copy(file.begin(), file.end(), data);
  return file.size();
}

void scifuzz_repair_checksums(const char* format, uint8_t* data, size_t size) {
  Buffer file(data, data + size);
  format_for(format, file).map(file).repair_checksums(file);
  std::copy(file.begin(), file.end(), data);
}
