// The steps that a recipe is made of.
#include "hdf4/roundtrip/writer.h"

#include "hdf4/roundtrip/object.h"
#include "oracle/known_faults.h"

namespace scifuzz::hdf4::roundtrip {
namespace {

using values::Element;
using values::Expected;
using values::Request;

constexpr unsigned max_steps = 10;

struct Coder {
  const char* name;
  values::Term<comp_coder_t> code;
  values::Term<comp_info> settings;
};

class Writer {
 public:
  Writer(values::Choices& choices, const std::string& path)
      : choices_(choices),
        object_(choices.one_of({Kind::dataset, Kind::dataset, Kind::image, Kind::table}), path) {}

  Model run() && {
    create();
    for (unsigned step = 0; step < max_steps && choices_.next_step(); ++step) {
      (this->*choices_.one_of({&Writer::write, &Writer::write, &Writer::write,
                               &Writer::put_attribute, &Writer::reopen}))();
    }
    must(object_.close());
    return std::move(model_);
  }

 private:
  void must(bool succeeded) const {
    if (succeeded) return;
    const std::string failure = std::string(values::last_call()) + " fails";
    values::fail_write({model_.signature_of(failure), failure}, "status < 0");
  }

  Element choose_type() {
    using enum Element;
    return choices_.one_of({int8, uint8, int16, uint16, int32, uint32, float32, float64});
  }

  void create() {
    const Kind kind = model_.kind = object_.kind();
    model_.type = choose_type();
    model_.is_little_endian = choices_.one_in(4);
    if (model_.is_a_little_endian_image() && values::avoids("little-endian-image"))
      model_.is_little_endian = false;
    for (std::uint64_t axes = kind == Kind::dataset ? choices_.between(1, 3) : 3; axes > 0; --axes)
      model_.limits.push_back(choices_.between(1, 6));
    model_.grows = kind == Kind::table || (kind == Kind::dataset && choices_.one_in(3));
    model_.shape = model_.limits;
    if (model_.grows) model_.shape[0] = 0;
    if (kind == Kind::image) model_.interlace = choices_.below(3);
    must(object_.create(model_));
    model_.cells.resize(element_count(model_.limits));
    model_.is_written.resize(model_.cells.size());
    if (kind != Kind::table && choices_.one_in(2)) choose_fill();
    if (!model_.grows) return choose_storage();
    // Small blocks make it a linked list soon.
    const std::uint64_t block = 8 * choices_.between(1, 4);
    if (!choices_.one_in(2)) return;
    must(kind == Kind::table ? TRY(VSsetblocksize, object_.id(), block)
                             : TRY(SDsetblocksize, object_.id(), block));
  }

  void choose_fill() {
    const values::Value fill = choices_.values(model_.type, 1)[0];
    const std::size_t count = model_.kind == Kind::image ? model_.shape[2] : 1;
    values::Data data{model_.type, std::vector(count, fill)};
    must(model_.kind == Kind::image
             ? TRY(GRsetattr, object_.id(), FILL_ATTR,
                   type_of(model_.type, model_.is_little_endian), count, data.term())
             : TRY(SDsetfillvalue, object_.id(), data.term()));
    model_.cells.assign(model_.cells.size(), Expected::exactly(fill));
  }

  void choose_storage() {
    const bool is_image = model_.kind == Kind::image;
    Coder coder = choices_.one_of<Coder>(
        {{"", NAMED(COMP_CODE_NONE), {{}, "{0}"}},
         {"", NAMED(COMP_CODE_NONE), {{}, "{0}"}},
         {"deflate", NAMED(COMP_CODE_DEFLATE), {{.deflate = {6}}, "{.deflate={6}}"}},
         {"run lengths", NAMED(COMP_CODE_RLE), {{}, "{0}"}},
         {"skipping Huffman", NAMED(COMP_CODE_SKPHUFF), {{.skphuff = {2}}, "{.skphuff={2}}"}}});
    model_.coder = coder.name;
    model_.is_chunked = choices_.one_in(2);
    if (model_.is_chunked) return choose_chunks(coder);
    if (model_.coder.empty()) return;
    const values::Term settings{&coder.settings.value, "&(comp_info)" + coder.settings.text};
    must(is_image ? TRY(GRsetcompress, object_.id(), coder.code, settings)
                  : TRY(SDsetcompress, object_.id(), coder.code, settings));
  }

  void choose_chunks(const Coder& coder) {
    const bool is_image = model_.kind == Kind::image;
    const Extents shape = is_image ? Extents{model_.shape[1], model_.shape[0]} : model_.shape;
    HDF_CHUNK_DEF chunk{};
    Extents lengths;
    for (const std::uint64_t length : shape) lengths.push_back(length - choices_.below(length));
    std::ranges::copy(lengths, chunk.comp.chunk_lengths);
    chunk.comp.comp_type = coder.code.value;
    chunk.comp.cinfo = coder.settings.value;
    const values::Term term{chunk, "(HDF_CHUNK_DEF){.comp={{" + joined(lengths) + "}," +
                                       coder.code.text + ",0," + coder.settings.text + "}}"};
    const Number flags = model_.coder.empty() ? NAMED(HDF_CHUNK) : NAMED(HDF_CHUNK | HDF_COMP);
    must(is_image ? TRY(GRsetchunk, object_.id(), term, flags)
                  : TRY(SDsetchunk, object_.id(), term, flags));
  }

  // An image's first write must fill the pixels that it leaves out.
  void pass_known_faults_of_filling(Request& part) {
    if (model_.was_reopened && part.size() != element_count(model_.shape)) {
      model_.began_after_reopening = !values::avoids("image-reopened-empty");
      if (!model_.began_after_reopening) part = Request::whole(model_.shape);
    }
    if (element_count(part.stride) > 1) {
      model_.began_with_strides = !values::avoids("first-image-write-with-strides");
      if (!model_.began_with_strides) part.stride = {1, 1, 1};
    }
  }

  void write() {
    Access access{choose_part(choices_, model_.kind, model_.limits), model_.interlace};
    if (!model_.coder.empty() && !model_.is_chunked) {
      // The guide allows such an object only to be written at once.
      if (model_.writes != 0) return;
      access.part = Request::whole(model_.shape);
    }
    if (model_.kind == Kind::table) {
      // Whole records, and no gap after the last.
      const std::uint64_t records = access.part.count[0];
      const std::uint64_t first = std::min(access.part.start[0], model_.shape[0]);
      access = {Request::whole(model_.limits), choices_.below(2)};
      access.part.start[0] = first;
      access.part.count[0] = records;
    }
    if (model_.kind == Kind::image && !model_.is_chunked && model_.writes == 0)
      pass_known_faults_of_filling(access.part);
    const std::vector<values::Value> given = choices_.values(model_.type, access.part.size());
    must(object_.write(access, values::Data(model_.type, given).term()));
    ++model_.writes;
    for (std::uint64_t index = 0; index < given.size(); ++index) {
      const std::uint64_t cell =
          values::index_of(access.position(model_.kind, index), model_.limits);
      model_.cells[cell] = Expected::exactly(given[index]);
      model_.is_written[cell] = true;
    }
    model_.shape[0] = std::max(model_.shape[0], access.part.last(0) + 1);
  }

  // One that is there already keeps its type and length, since a Vdata's must.
  void put_attribute() {
    const std::string name = "attribute" + std::to_string(choices_.below(4));
    const Model::Attribute fresh{choose_type(), std::vector<values::Value>(choices_.between(1, 9))};
    Model::Attribute& attribute = model_.attributes.try_emplace(name, fresh).first->second;
    attribute.values = choices_.values(attribute.type, attribute.values.size());
    must(object_.write_attribute(name, attribute.type, attribute.values.size(),
                                 values::Data(attribute.type, attribute.values).term()));
  }

  void reopen() {
    must(object_.close() && object_.open(true));
    model_.was_reopened = true;
    model_.interlace = 0;  // The file holds every image by pixel.
  }

  values::Choices& choices_;
  Model model_;
  Object object_;
};

}  // namespace

Request choose_part(values::Choices& choices, Kind kind, const Extents& shape) {
  Request part = choices.request(shape);
  part.way = Request::Way::strided;
  if (kind == Kind::dataset) return part;
  part.start[2] = 0;
  part.stride[2] = 1;
  part.count[2] = shape[2];
  if (kind == Kind::table) part.stride[0] = 1;
  return part;
}

Model write_file(values::Choices& choices, const std::string& path) {
  return Writer{choices, path}.run();
}

}  // namespace scifuzz::hdf4::roundtrip
