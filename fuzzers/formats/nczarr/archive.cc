#include "formats/nczarr/archive.h"

#include <zlib.h>

#include <algorithm>

#include "formats/format_map.h"
#include "formats/packing.h"

namespace scifuzz::nczarr {
namespace {

constexpr std::string_view header_signature = "PK\3\4";
constexpr std::string_view listing_signature = "PK\1\2";
constexpr std::string_view end_signature = "PK\5\6";
constexpr std::uint64_t header_size = 30;
constexpr std::uint64_t listing_size = 46;
constexpr std::uint64_t end_size = 22;

std::uint64_t number_at(Bytes archive, std::uint64_t offset, std::uint64_t size) {
  return FormatMap{}.get(archive, {offset, size});
}

void append(std::string& text, std::uint64_t value, unsigned size) {
  for (; size > 0; --size, value >>= 8) text += static_cast<char>(value);
}

bool starts_at(Bytes archive, std::uint64_t offset, std::string_view signature,
               std::uint64_t size) {
  return offset + size <= archive.size() && as_text(archive).substr(offset).starts_with(signature);
}

// Of the record that leads to the directory. It may be followed by a comment.
std::optional<std::uint64_t> end_record_of(Bytes archive) {
  if (archive.size() < end_size) return {};
  const std::size_t found = as_text(archive).rfind(end_signature, archive.size() - end_size);
  return found == std::string_view::npos ? std::nullopt : std::optional{found};
}

}  // namespace

std::vector<Entry> entries_of(Bytes archive) {
  const std::optional<std::uint64_t> end = end_record_of(archive);
  if (!end) return {};
  const auto number = std::bind_front(number_at, archive);
  std::vector<Entry> entries;
  // Members that shared their bytes would make the work grow faster than the file.
  std::uint64_t room = archive.size();
  for (std::uint64_t at = number(*end + 16, 4);
       starts_at(archive, at, listing_signature, listing_size);) {
    const std::uint64_t name = number(at + 28, 2);
    const Range listing{at, listing_size + name + number(at + 30, 2) + number(at + 32, 2)};
    const std::uint64_t start = number(at + 42, 4);
    if (listing.end() > *end || !starts_at(archive, start, header_signature, header_size)) break;
    const Range header{start, header_size + number(start + 26, 2) + number(start + 28, 2)};
    const Range content{header.end(), number(at + 20, 4)};
    if (content.end() > number(*end + 16, 4) || content.size > room) break;
    room -= content.size;
    entries.push_back({as_text(archive).substr(at + listing_size, name), listing, header, content,
                       number(at + 10, 2) != 0});
    at = listing.end();
  }
  return entries;
}

std::uint32_t checksum_of(Bytes content) {
  return static_cast<std::uint32_t>(crc32_z(0, content.data(), content.size()));
}

void take_out(Buffer& archive, const Entry& entry) {
  const std::uint64_t end = end_record_of(archive).value();
  const auto at = [&](std::uint64_t offset) { return archive.data() + offset; };
  const auto add = [&](const Range& field, std::uint64_t change) {
    FormatMap{}.set(archive, field, number_at(archive, field.offset, field.size) + change);
  };
  std::uint8_t* directory = at(number_at(archive, end + 16, 4));
  std::fill(directory,
            std::copy_backward(directory, at(entry.listing.offset), at(entry.listing.end())), 0);
  std::fill(at(entry.header.offset), at(entry.content.end()), 0);
  for (const std::uint64_t count : {end + 8, end + 10}) add({count, 2}, unlimited);
  add({end + 12, 4}, -entry.listing.size);
  add({end + 16, 4}, entry.listing.size);
}

std::vector<Member> members_of(Bytes archive) {
  std::uint64_t room = mebibyte;
  std::vector<Member> members;
  for (const Entry& entry : entries_of(archive)) {
    const Bytes stored = archive.subspan(entry.content.offset, entry.content.size);
    std::string content{
        as_text(entry.is_deflated ? unpack(stored, Packing::raw, room).content : stored)};
    if (content.size() >= room) return {};
    room -= content.size();
    members.push_back({std::string(entry.name), std::move(content)});
  }
  return members;
}

Buffer archive_of(const std::vector<Member>& members) {
  constexpr std::uint64_t version = 20;
  constexpr std::uint64_t first_day = 0x21;
  std::string archive;
  std::string directory;
  for (const auto& [name, content] : members) {
    std::string shared;
    append(shared, version, 8);  // and no flags, method or time
    append(shared, first_day, 2);
    append(shared, checksum_of(as_bytes(content)), 4);
    append(shared, content.size(), 4);
    append(shared, content.size(), 4);
    append(shared, name.size(), 4);
    append(directory += listing_signature, version, 2);
    append(directory += shared, 0, 10);
    append(directory, archive.size(), 4);
    directory += name;
    archive.append(header_signature).append(shared).append(name).append(content);
  }
  std::string end{end_signature};
  append(end, 0, 4);
  append(end, members.size(), 2);
  append(end, members.size(), 2);
  append(end, directory.size(), 4);
  append(end, archive.size(), 6);
  archive += directory + end;
  return {archive.begin(), archive.end()};
}

}  // namespace scifuzz::nczarr
