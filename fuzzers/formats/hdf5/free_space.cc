// The managers of free space, of the file and of fractal heaps.
#include "formats/hdf5/parser.h"

namespace scifuzz::hdf5::map {

void Parser::free_space(const Address& at, bool is_of_a_heap, std::uint64_t room) {
  const Rule& rule = "free_space.header"_rule;
  const std::uint64_t errors = draft_.errors();
  const std::uint64_t client = is_of_a_heap ? 0 : 1;
  const std::uint64_t classes = is_of_a_heap ? 4 : 3;
  Cursor header = open("free-space header", at, "FSHD");
  header.bounded(rule, "client", code, 1, client, client);
  length(header, "total space");
  const Stated all = header.stated("sections", count, length_size_);
  const Stated sections = header.stated("serialized sections", count, length_size_);
  const Stated ghosts = header.stated("ghost sections", count, length_size_);
  if (ghosts && !draft_.require(rule, all, saturating_add(sections.value, ghosts.value))) {
    draft_.blame_too(sections, all.value - ghosts.value, all.value - ghosts.value);
    draft_.blame_too(ghosts, all.value - sections.value, all.value - sections.value);
  }
  header.bounded(rule, "section classes", count, 2, 1, classes);
  header.field("shrink percent", number, 2);
  header.field("expand percent", number, 2);
  const std::uint64_t offset_bytes = (header.bounded(rule, "address bits", size, 2, 1, 64) + 7) / 8;
  const std::uint64_t largest =
      header.bounded(rule, "largest section", size, length_size_, 1, unlimited);
  const Address list_address = sections.value != 0
                                   ? required_address(header, "section list address")
                                   : address(header, "section list address");
  const Stated list_size = header.stated("section list size", size, length_size_);
  const Stated allocation = header.stated("section list allocation", size, length_size_);
  if (list_address) draft_.require_within(rule, {}, list_size, allocation);
  header.checksum(lookup3);
  if (!claim(header, at) || (draft_.errors() != errors && !draft_.lists_fields())) return;

  Cursor list = open("free-space sections", list_address, "FSSE", list_size.value);
  owner_address(list, "header address", at);
  stop_unless(claim(list, list_address, allocation.value, allocation), list);
  // The checksum is at the end of the list's room, whatever the sections claim.
  Cursor sets = list.part(list.remaining() - 4);
  const Rule& of_a_section = "free_space.section"_rule;
  for (std::uint64_t seen = 0; seen < sections.value && sets;) {
    const std::uint64_t alike =
        sets.bounded(rule, "sections", count, bytes_for(sections.value), 1, sections.value - seen);
    const std::uint64_t bytes = sets.field("section size", size, bytes_for(largest));
    stop_unless(draft_.errors() == errors &&
                    draft_.require(of_a_section, sets.last(), 1, std::min(largest, room)),
                sets);
    for (std::uint64_t index = 0; index < alike && sets; ++index, ++seen) {
      sets.bounded(of_a_section, "section offset", number, offset_bytes, 0,
                   room - std::min(room, bytes));
      const std::uint64_t type =
          sets.bounded(of_a_section, "section type", code, 1, 0, classes - 1);
      // The first row of an indirect block, and a whole one.
      if (!is_of_a_heap || (type != 1 && type != 3)) continue;
      sets.bounded(of_a_section, "block offset", number, offset_bytes, 0, room);
      for (const char* name : {"first row", "first column"}) sets.field(name, count, 2);
      sets.bounded(of_a_section, "blocks", count, 2, 1, unlimited);
    }
  }
  list.skip(list.remaining() - 4);
  list.checksum(lookup3);
}

}  // namespace scifuzz::hdf5::map
