#include "hdf5/roundtrip/creation.h"

#include "oracle/numbers.h"

namespace scifuzz::hdf5::roundtrip {
namespace {

using values::Element;
using values::Expected;

constexpr std::uint64_t max_cells = 600;

class Creation {
 public:
  Creation(values::Choices& choices, const Id& file, Model& model)
      : choices_(choices), file_(file), model_(model) {}

  Created run() && {
    choose_type();
    model_.layout = choices_.one_of({"contiguous", "chunked", "chunked", "chunked", "chunked",
                                     "chunked", "compact", "virtual"});
    choose_shape();
    if (model_.shape.empty() && model_.layout == "chunked") model_.layout = "contiguous";
    const Id space = model_.shape.empty() ? new_space({})
                                          : MAKE("space", H5Screate_simple, model_.shape.size(),
                                                 sizes(model_.shape), max_shape_term());
    properties_ = MAKE("properties", H5Pcreate, NAMED(H5P_DATASET_CREATE));
    if (model_.layout == "compact") CALL(H5Pset_layout, properties_, NAMED(H5D_COMPACT));
    if (model_.layout == "chunked") choose_chunks();
    choose_fill();
    if (choices_.is_extended()) choose_attribute_storage();
    if (model_.layout == "virtual") map_to_source(space);
    created_.dataset = create(dataset_name, space);
    model_.cells.assign(element_count(model_.limits), model_.fill);
    model_.given.resize(model_.cells.size());
    return std::move(created_);
  }

 private:
  Id create(const std::string& name, const Id& space) {
    return MAKE("dataset", H5Dcreate2, file_, name, type_, space, NAMED(H5P_DEFAULT), properties_,
                NAMED(H5P_DEFAULT));
  }

  void choose_type() {
    using enum Element;
    model_.type = choices_.one_in(3)
                      ? choices_.one_of({string, enumeration, opaque, sequence, pair, record,
                                         fixed_string, bitfield, array, reference})
                      : choices_.number_type();
    if (choices_.is_extended() && choices_.one_in(8)) model_.type = choices_.one_of({crowd, bulk});
    model_.is_foreign = choices_.one_in(3);
    type_ = new_type(model_.type, model_.is_foreign);
    if (!values::is_integer(model_.type) || !choices_.one_in(6)) return;
    const std::uint64_t bits = 8 * values::traits(model_.type).size;
    created_.precision = choices_.between(2, bits - 1);
    CALL(H5Tset_precision, type_, created_.precision);
    const std::uint64_t offset = choices_.between(0, bits - created_.precision);
    CALL(H5Tset_offset, type_, offset);
    model_.is_shifted_to_the_top = offset + created_.precision == bits;
  }

  // The number of unlimited axes, with the format's version, decides the chunk index.
  void choose_shape() {
    const bool resizes = model_.layout == "chunked";
    for (auto axes = choices_.one_of<std::uint64_t>({1, 2, 3, 2, 3, 4, 0}); axes > 0; --axes) {
      const std::uint64_t length = choices_.between(1, 8);
      const std::uint64_t growth = resizes ? choices_.one_of<std::uint64_t>({0, 0, 2, 3}) : 0;
      if (element_count(model_.limits) * (length + growth) >
          values::most_cells_of(model_.type, max_cells))
        return;
      model_.shape.push_back(length);
      model_.limits.push_back(length + growth);
      created_.max_shape.push_back(growth == 3 ? H5S_UNLIMITED : length + growth);
    }
  }

  [[nodiscard]] values::Term<std::vector<hsize_t>> max_shape_term() const {
    std::vector<std::string> words;
    for (const std::uint64_t length : created_.max_shape) {
      words.push_back(length == H5S_UNLIMITED ? "H5S_UNLIMITED" : std::to_string(length));
    }
    return {sizes(created_.max_shape).value, "(hsize_t[]){" + joined(words) + '}'};
  }

  void choose_chunks() {
    Extents chunk;
    for (const std::uint64_t length : model_.shape)
      chunk.push_back(length - choices_.below(length));
    CALL(H5Pset_chunk, properties_, chunk.size(), sizes(chunk));
    if (choices_.one_in(4)) CALL(H5Pset_alloc_time, properties_, NAMED(H5D_ALLOC_TIME_EARLY));
    if (choices_.one_in(8)) {
      model_.has_plain_edges = true;
      CALL(H5Pset_chunk_opts, properties_, NAMED(H5D_CHUNK_DONT_FILTER_PARTIAL_CHUNKS));
    }
    const std::uint64_t packing = choices_.below(6);
    if (packing == 3 && values::is_integer(model_.type)) {
      model_.filter = "scale-offset";
      CALL(H5Pset_scaleoffset, properties_, NAMED(H5Z_SO_INT), NAMED(H5Z_SO_INT_MINBITS_DEFAULT));
    } else if (packing == 4 && !values::holds_pointers(model_.type)) {
      model_.filter = "n-bit";
      CALL(H5Pset_nbit, properties_);
    } else if (packing == 5 && !values::holds_pointers(model_.type)) {
      model_.filter = "szip";
      CALL(H5Pset_szip, properties_, NAMED(H5_SZIP_NN_OPTION_MASK), 2 * choices_.between(1, 4));
    }
    if (choices_.one_in(4)) CALL(H5Pset_shuffle, properties_);
    if (choices_.one_in(4)) CALL(H5Pset_deflate, properties_, choices_.between(1, 9));
    if (choices_.one_in(6)) CALL(H5Pset_fletcher32, properties_);
    model_.has_filters = H5Pget_nfilters(properties_.id()) > 0;
    model_.is_one_chunk = chunk == created_.max_shape;
    model_.chunk = chunk;
  }

  void choose_fill() {
    model_.fill = Expected::exactly(0);
    if (model_.type != Element::reference && choices_.one_in(3)) {
      model_.has_own_fill = true;
      model_.fill.value =
          with_precision(model_.type, choices_.values(model_.type, 1)[0], created_.precision);
      const Id in_memory = new_type(model_.type);
      CALL(H5Pset_fill_value, properties_, in_memory,
           values::Data(model_.type, {model_.fill.value}).term());
    } else if (!values::holds_pointers(model_.type) && choices_.one_in(8)) {
      CALL(H5Pset_fill_time, properties_, NAMED(H5D_FILL_TIME_NEVER));
      model_.fill = {};
    }
  }

  // Whether attributes lie in the object's header or in a heap with indexes.
  void choose_attribute_storage() {
    if (choices_.one_in(2)) {
      const std::uint64_t most_in_header = choices_.below(4);
      CALL(H5Pset_attr_phase_change, properties_, most_in_header,
           choices_.between(0, most_in_header));
    }
    model_.tracks_attribute_order = choices_.one_in(2);
    if (!model_.tracks_attribute_order) return;
    CALL(H5Pset_attr_creation_order, properties_,
         choices_.one_of(
             {NAMED(H5P_CRT_ORDER_TRACKED), NAMED(H5P_CRT_ORDER_TRACKED | H5P_CRT_ORDER_INDEXED)}));
  }

  // All of it, to a plain dataset in the same file.
  void map_to_source(const Id& space) {
    Id source = create("source", space);
    if (source) CALL(H5Dclose, (values::Term{source.handle.release(), source.text}));
    CALL(H5Pset_virtual, properties_, space, ".", "source", space);
  }

  values::Choices& choices_;
  const Id& file_;
  Model& model_;
  Id type_;
  Id properties_;
  Created created_;
};

}  // namespace

Created create_dataset(values::Choices& choices, const Id& file, Model& model) {
  return Creation{choices, file, model}.run();
}

values::Value with_precision(Element type, values::Value value, std::uint64_t precision) {
  if (precision == 0) return value;
  const std::uint64_t spare = 64 - precision;
  const bool is_signed = values::convert(-1, type).fit == values::Conversion::Fit::exact;
  if (!is_signed) return value << spare >> spare;
  return values::convert(static_cast<std::int64_t>(value << spare) >> spare, type).value;
}

}  // namespace scifuzz::hdf5::roundtrip
