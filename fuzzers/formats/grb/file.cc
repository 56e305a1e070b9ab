#include "formats/grb/file.h"

#include <bit>
#include <string>

namespace scifuzz::graphblas {
namespace {

using std::int32_t;
using std::uint64_t;

void check_type(Dialect dialect, std::int64_t code) {
  const std::size_t types = dialect == Dialect::python ? value_types.size() : first_complex_type;
  if (code < 0 || code >= static_cast<std::int64_t>(types)) {
    throw Refusal("type code", std::to_string(code) + " is no type of this dialect");
  }
}

// Using any other byte as a bool is undefined, and the library does not look. An absent cell of a
// bitmap may hold anything.
void check_booleans(const GrbFile& file) {
  for (std::size_t cell = 0; cell < file.data.size(); ++cell) {
    const bool is_absent = file.layout == Layout::bitmap && !file.iso && file.presence[cell] == 0;
    if (file.data[cell] <= 1 || is_absent) continue;
    throw Refusal("data", std::to_string(file.data[cell]) + " is neither false nor true");
  }
}

void read_kind(ByteReader& reader, GrbFile& file) {
  const auto orientation = reader.read<int32_t>("orientation");
  if (orientation != 0 && orientation != 1) {
    throw Refusal("orientation", std::to_string(orientation) + " is neither by row nor by column");
  }
  file.by_column = orientation == 1;
  const auto stated = reader.read<int32_t>("kind");
  int32_t kind = stated;
  if (file.dialect == Dialect::lagraph) {
    file.iso = kind > lagraph_iso_offset;
    if (file.iso) kind -= lagraph_iso_offset;
    if (kind == 0) kind = static_cast<int32_t>(Layout::sparse);
  }
  if (kind != 1 && kind != 2 && kind != 4 && kind != 8) {
    throw Refusal("kind", std::to_string(stated) + " is no layout");
  }
  file.layout = static_cast<Layout>(kind);
}

void read_header(ByteReader& reader, GrbFile& file) {
  const bool python = file.dialect == Dialect::python;
  if (python) file.library_version = reader.read<uint64_t>("library version");
  read_kind(reader, file);
  if (python) file.sparsity_control = reader.read<int32_t>("sparsity control");
  file.hyper_switch = reader.read<double>("hyper switch");
  if (python) file.bitmap_switch = reader.read<double>("bitmap switch");
  file.rows = reader.read<uint64_t>("rows");
  file.columns = reader.read<uint64_t>("columns");
  if (!python) reader.read<std::int64_t>("non-empty vectors");
  file.vectors = reader.read<uint64_t>("vectors");
  file.values = reader.read<uint64_t>("values");
  const auto code = reader.read<int32_t>("type code");
  check_type(file.dialect, code);
  file.type = static_cast<std::size_t>(code);
  const ValueType& type = value_types[file.type];
  if (const auto size = reader.read<uint64_t>("type size"); size != type.size) {
    throw Refusal("type size",
                  std::to_string(size) + " is not the size of " + std::string(type.name));
  }
  if (!python) return;
  const auto iso = reader.read<std::uint8_t>("iso");
  if (iso > 1) throw Refusal("iso", std::to_string(iso) + " is neither false nor true");
  file.iso = iso == 1;
}

std::string describe(const GrbFile& file) {
  constexpr std::array<std::array<const char*, 2>, 4> formats{
      {{"HCSR", "HCSC"}, {"CSR", "CSC"}, {"BITMAPR", "BITMAPC"}, {"FULLR", "FULLC"}}};
  const auto layout =
      static_cast<std::size_t>(std::countr_zero(static_cast<unsigned>(file.layout)));
  const ValueType& type = value_types.at(file.type);
  const auto line = [](const char* name, uint64_t value) {
    return name + (": " + std::to_string(value)) + '\n';
  };
  const uint64_t version = file.library_version;
  return std::string(grb_signature) + "\nv" + std::to_string(version / 1'000'000) + '.' +
         std::to_string(version / 1000 % 1000) + '.' + std::to_string(version % 1000) +
         " (scifuzz)\n" + line("nrows", file.rows) + line("ncols", file.columns) +
         line("nvec", file.vectors) + line("nvals", file.values) +
         "format: " + formats.at(layout)[file.by_column ? 1 : 0] + '\n' + line("size", type.size) +
         "type: " + std::string(type.name) + '\n' + line("iso", file.iso ? 1 : 0);
}

}  // namespace

Dialect dialect_of(Bytes file) {
  std::uint32_t first = 0;
  if (file.size() >= grb_text_size + sizeof first)
    std::memcpy(&first, &file[grb_text_size], sizeof first);
  return first <= 1 ? Dialect::lagraph : Dialect::python;
}

GrbFile parse_grb(Bytes bytes) {
  if (!is_grb(bytes)) throw Refusal("text", "does not start with " + std::string(grb_signature));
  ByteReader reader{bytes};
  reader.take("text", grb_text_size);
  GrbFile file;
  file.dialect = dialect_of(bytes);
  read_header(reader, file);

  if (file.is_compressed()) {
    file.pointers = reader.take("pointers (vectors + 1)", saturating_add(file.vectors, 1), 8);
    if (file.layout == Layout::hypersparse)
      file.vector_ids = reader.take("vector ids (vectors)", file.vectors, 8);
    file.indices = reader.take("indices (values)", file.values, 8);
  } else if (file.layout == Layout::bitmap) {
    file.presence = reader.take("presence (rows * columns)", file.rows, file.columns);
  }
  file.data = reader.take(file.iso               ? "data (one value)"
                          : file.is_compressed() ? "data (values)"
                                                 : "data (rows * columns)",
                          file.stored_values(), value_types[file.type].size);
  if (value_types[file.type].name == "GrB_BOOL") check_booleans(file);
  return file;
}

Buffer serialize_grb(const GrbFile& file) {
  const bool python = file.dialect == Dialect::python;
  check_type(file.dialect, static_cast<std::int64_t>(file.type));
  if (python && static_cast<std::uint32_t>(file.library_version) <= 1) {
    throw Refusal("library version", "would be taken for the other dialect's orientation");
  }
  std::string text = describe(file);
  text.resize(grb_text_size, ' ');
  Buffer out(text.begin(), text.end());
  if (python) append_value(out, file.library_version);
  append_value<int32_t>(out, file.by_column ? 1 : 0);
  append_value(out,
               static_cast<int32_t>(file.layout) + (file.iso && !python ? lagraph_iso_offset : 0));
  if (python) append_value(out, file.sparsity_control);
  append_value(out, file.hyper_switch);
  if (python) append_value(out, file.bitmap_switch);
  append_value(out, file.rows);
  append_value(out, file.columns);
  if (!python) append_value<std::int64_t>(out, -1);  // Non-empty vectors: not counted.
  append_value(out, file.vectors);
  append_value(out, file.values);
  append_value(out, static_cast<int32_t>(file.type));
  append_value(out, value_types[file.type].size);
  if (python) append_value<std::uint8_t>(out, file.iso ? 1 : 0);
  for (const Bytes array :
       {file.pointers, file.vector_ids, file.indices, file.presence, file.data}) {
    append(out, array);
  }
  return out;
}

}  // namespace scifuzz::graphblas
