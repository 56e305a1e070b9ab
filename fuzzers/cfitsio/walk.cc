#include "cfitsio/reader.h"
#include "runtime/unwritten_heap.h"

namespace scifuzz::cfitsio {
namespace {

// The library unpacks a table only as a whole, into another file.
void read_packed_table(const Reader& reader) {
  std::array<LONGLONG, 3> sizes{};
  TRY(fits_read_key_lnglng, reader.file, "ZNAXIS1", sizes.data(), nullptr);
  TRY(fits_read_key_lnglng, reader.file, "ZNAXIS2", &sizes[1], nullptr);
  TRY(fits_read_key_lnglng, reader.file, "ZPCOUNT", &sizes[2], nullptr);
  const std::uint64_t rows =
      saturating_multiply(std::max(as_size(sizes[0]), 1UL), as_size(sizes[1]));
  if (!reader.budget.take_read(saturating_add(rows, as_size(sizes[2]))))
    return reader.outcome.count(too_many_values());
  fitsfile* created = nullptr;
  TRY(fits_create_file, &created, "mem://");
  const File copy{created};
  if (!copy || !TRY(fits_create_img, created, BYTE_IMG, 0, nullptr) ||
      !TRY(fits_uncompress_table, reader.file, created))
    return reader.outcome.count(note_failure());
  Reader{created, reader.budget, reader.audit, reader.outcome}.read_table();
}

void read_hdu(Reader reader, int type) {
  int is_packed = 0;
  if (!reader.is_auditing()) reader.read_keywords();
  if (type == IMAGE_HDU) return reader.read_image();
  if (TRY(fits_read_key_log, reader.file, "ZTABLE", &is_packed, nullptr) && is_packed != 0)
    return read_packed_table(reader);
  reader.read_table();
}

}  // namespace

bool succeeds(const char* function, const std::function<void(int*)>& call) {
  note_call(function);
  int status = 0;
  call(&status);
  if (status > 0 && wants_reasons()) {
    std::array<char, FLEN_STATUS> reason{};
    fits_get_errstatus(status, reason.data());
    note_error(reason.data());
  }
  last_status = status;
  return status <= 0;
}

Conversion conversion_for(std::uint64_t choice) {
  constexpr std::array<Conversion, 11> all{{{TBYTE, 1},
                                            {TSBYTE, 1},
                                            {TSHORT, 2},
                                            {TUSHORT, 2},
                                            {TINT, 4},
                                            {TUINT, 4},
                                            {TLONG, 8},
                                            {TULONG, 8},
                                            {TLONGLONG, 8},
                                            {TULONGLONG, 8},
                                            {TFLOAT, 4}}};
  return all[choice % all.size()];
}

void Reader::for_each_strip(const Extents& shape, std::uint64_t element_size,
                            const std::function<void(const Slab&)>& read) {
  if (element_count(shape) == 0) return;
  Strips strips{shape, (is_auditing() ? mebibyte : 8 * kibibyte) / std::max(element_size, 1UL)};
  const std::uint64_t failed = outcome.failed;
  for (; is_auditing() && !strips.done() && outcome.failed == failed; strips.advance())
    read(strips.current());
  if (is_auditing()) return;
  const Slab first = strips.current();
  read(first);
  strips.skip_to_last();
  if (strips.current().start != first.start) read(strips.current());
}

void Reader::read(std::uint64_t count, std::uint64_t element_size,
                  const std::function<bool(void*)>& call) {
  const std::uint64_t size = saturating_multiply(count, element_size);
  if (size == 0) return;
  if (!budget.take_read(size)) return outcome.count(too_many_values());
  Buffer values(size);
  const bool is_read = call(values.data());
  if (is_read && !is_auditing()) unwritten_heap::note_read(values);
  // A sound file may have values that do not fit the type that was asked for.
  outcome.count(noted(read_if(is_read || last_status == NUM_OVERFLOW)));
  if (is_auditing()) audit->count(0);
}

Outcome walk(const std::string& path, const Budget& budget, AuditReport* audit) {
  fitsfile* opened = nullptr;
  fits_clear_errmsg();
  if (!TRY(fits_open_diskfile, &opened, path.c_str(), READONLY)) return Outcome::rejected;
  const File file{opened};
  Budget left = budget;
  Outcome outcome;
  for (int number = 1;; ++number) {
    const std::string name = "HDU " + std::to_string(number);
    note_object(name);
    int type = IMAGE_HDU;
    const bool is_there = TRY(fits_movabs_hdu, opened, number, &type);
    if (last_status == END_OF_FILE) return outcome;
    const Outcome before = outcome;
    const bool goes_on = is_there && left.take_object();
    outcome.count(goes_on ? Visit::read : is_there ? too_many_objects(left) : note_failure());
    if (goes_on) read_hdu({opened, left, audit, outcome}, type);
    if (audit != nullptr) {
      const std::string cause = name + " cannot be read (" + last_reason() + ')';
      const bool has_failed = outcome.failed != before.failed;
      // The rules cover all but tiles, so any other failure is one of the library's limits.
      if (goes_on && has_failed && type == IMAGE_HDU)
        audit->damage("unreadable values", name, cause);
      else if (has_failed || outcome.skipped != before.skipped)
        audit->lack("not read", name, cause);
      else
        emit_event(Event::readable, {name});
    }
    if (!goes_on) return outcome;
  }
}

}  // namespace scifuzz::cfitsio
