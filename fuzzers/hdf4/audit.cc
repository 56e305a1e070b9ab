#include "hdf4/audit.h"

#include <zlib.h>

#include <memory>
#include <set>

#include "hdf4/walk.h"
#include "runtime/tool.h"
#include "survey/hdf4.h"

namespace scifuzz::hdf4 {
namespace {

constexpr std::uint64_t descriptor = 12;  // bytes

// Until `use` returns false.
bool read_to_end(int32 file, uint16 tag, uint16 reference, const std::function<bool(Bytes)>& use) {
  const Id<Hendaccess> access{Hstartread(file, tag, reference)};
  int32 left = 0;
  if (!is_fine(*access) || !is_fine(Hinquire(*access, nullptr, nullptr, nullptr, &left, nullptr,
                                             nullptr, nullptr, nullptr)))
    return false;
  for (Buffer room; left > 0; left -= static_cast<int32>(room.size())) {
    room.resize(std::min(static_cast<std::uint64_t>(left), usual_read));
    if (!is_fine(Hread(*access, static_cast<int32>(room.size()), room.data()))) return false;
    if (!use(room)) break;
  }
  return true;
}

// The library stops when it has its values, and so may not come to the stream's checksum.
bool inflates(int32 file, uint16 reference, AuditReport& report) {
  z_stream stream{};
  int state = inflateInit(&stream);
  const std::unique_ptr<z_stream, decltype(&inflateEnd)> owner{&stream, inflateEnd};
  const bool is_read = read_to_end(file, DFTAG_COMPRESSED, reference, [&](Bytes packed) {
    stream.next_in = const_cast<std::uint8_t*>(packed.data());
    stream.avail_in = static_cast<unsigned>(packed.size());
    do {
      stream.next_out = reading_room(usual_read).data();
      stream.avail_out = usual_read;
      state = inflate(&stream, Z_NO_FLUSH);
      report.count(0);
    } while (state == Z_OK && (stream.avail_in != 0 || stream.avail_out == 0));
    return state == Z_OK || state == Z_BUF_ERROR;
  });
  if (is_read && state != Z_STREAM_END)
    note_error(stream.msg != nullptr ? stream.msg : "its stream does not end");
  report.count_as_checksummed(stream.total_in);
  return is_read && state == Z_STREAM_END;
}

// A chunked element has no bytes of its own: each chunk is an element too.
bool decodes(int32 file, uint16 tag, uint16 reference, Bytes header, AuditReport& report) {
  constexpr std::uint64_t linked = 1;
  constexpr std::uint64_t compressed = 3;
  FormatMap numbers;
  numbers.big_endian = true;
  const std::uint64_t storage = header.size() < 14 ? 0 : numbers.get(header, {0, 2});
  if (storage != linked && storage != compressed) return true;
  if (storage == compressed) {
    const std::uint64_t coder = numbers.get(header, {12, 2});
    // The walk has told of szip, if that is not built in.
    if (numbers.get(header, {4, 4}) == 0 || lacks_decoder(coder)) return true;
    if (coder == COMP_CODE_DEFLATE)
      return inflates(file, static_cast<uint16>(numbers.get(header, {8, 2})), report);
  }
  return read_to_end(file, tag, reference, [&](Bytes /*values*/) {
    report.count(0);
    return true;
  });
}

void decode_elements(const std::string& path, const MappedFile& image, const Survey& survey,
                     std::set<std::string>& not_whole, AuditReport& report) {
  const Id<Hclose> file{Hopen(path.c_str(), DFACC_READ, 0)};
  const Bytes bytes = image.bytes();
  for_each_special_element(*file, bytes.size() / descriptor, [&](const SpecialElement& element) {
    const auto owner = survey.owners.find({element.tag, element.reference});
    const std::string name =
        owner == survey.owners.end() || owner->second.empty() ? element.name() : owner->second;
    note_object(name);
    const Bytes rest = bytes.subspan(std::min<std::size_t>(element.offset, bytes.size()));
    if (!decodes(*file, element.tag, element.reference,
                 rest.first(std::min<std::size_t>(element.length, rest.size())), report) &&
        not_whole.insert(name).second)
      report.damage("unreadable values", name, name + " cannot be read (" + last_reason() + ')');
    image.forget_after(0);
    return true;
  });
}

}  // namespace

void audit(const std::string& path, AuditReport& report) {
  emit_event(Event::library, {"HDF4"});
  emit_event(Event::spent);  // The library cannot be restarted.
  const MappedFile image{path};
  const Survey surveyed = survey(report.surveyed(image, path));
  std::set<std::string> not_whole;
  for (const Sign& sign : surveyed.signs) {
    report.add(sign);
    not_whole.insert(sign.object);
  }
  image.forget_after(0);
  std::vector<std::string> arrays;
  const Outcome outcome =
      walk(path.c_str(), archive_budget,
           [&](const std::string& object, const std::string& array, Visit visit) {
             report.count(0);
             if (object == array) arrays.push_back(array);
             if (visit != Visit::read) not_whole.insert(array);
             // An element is judged below, where its coder is known.
             if (visit == Visit::failed && !(array.empty() && object.starts_with("element ")))
               report.damage("unreadable object", array.empty() ? object : array,
                             object + " cannot be read (" + last_reason() + ')');
           });
  if (!outcome.opened)
    return report.damage("unreadable start", "",
                         "its descriptors cannot be read (" + last_reason() + ')');
  if (const std::string skipped = text_of(status().skip_reasons); outcome.skipped != 0)
    report.lack("not read", "", "HDF4's walk leaves out " + skipped.substr(0, skipped.find('\n')));
  decode_elements(path, image, surveyed, not_whole, report);
  report.read_through(path);
  for (const std::string& array : arrays) {
    if (surveyed.is_complete && !not_whole.contains(array)) emit_event(Event::readable, {array});
  }
}

}  // namespace scifuzz::hdf4
