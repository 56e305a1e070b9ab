// The managers of free space, of the file and of fractal heaps.
#include "formats/hdf5/parser.h"

namespace scifuzz::hdf5::map {

void Parser::free_space(Address at) {
  constexpr std::uint64_t fractal_heap_client = 0;
  Cursor header = open("free-space header", at, "FSHD");
  const bool is_of_a_heap = header.field("client", code, 1) == fractal_heap_client;
  length(header, "total space");
  length(header, "sections", count);
  const std::uint64_t sections = length(header, "serialized sections", count);
  length(header, "ghost sections", count);
  header.field("section classes", count, 2);
  header.field("shrink percent", number, 2);
  header.field("expand percent", number, 2);
  const std::uint64_t offset_bytes = (header.field("address bits", size, 2) + 7) / 8;
  const std::uint64_t size_bytes = bytes_for(length(header, "largest section"));
  const Address list_address = address(header, "section list address");
  const std::uint64_t list_size = length(header, "section list size");
  length(header, "section list allocation");
  header.checksum(lookup3);

  Cursor list = open("free-space sections", list_address, "FSSE", list_size);
  address(list, "header address");
  // The checksum is at the end of the list's room, whatever the sections claim.
  Cursor sets = list.part(list.remaining() - 4);
  for (std::uint64_t seen = 0; seen < sections && sets;) {
    const std::uint64_t alike = sets.field("sections", count, bytes_for(sections));
    sets.field("section size", size, size_bytes);
    for (std::uint64_t index = 0; index < alike && sets; ++index, ++seen) {
      sets.field("section offset", number, offset_bytes);
      const std::uint64_t type = sets.field("section type", code, 1);
      // The first row of an indirect block, and a whole one.
      if (!is_of_a_heap || (type != 1 && type != 3)) continue;
      sets.field("block offset", number, offset_bytes);
      for (const char* name : {"first row", "first column", "blocks"}) sets.field(name, count, 2);
    }
  }
  list.skip(list.remaining() - 4);
  list.checksum(lookup3);
}

}  // namespace scifuzz::hdf5::map
