// The steps that a recipe is made of.
#include "hdf5/roundtrip/writer.h"

#include "hdf5/roundtrip/attributes.h"
#include "hdf5/roundtrip/causes.h"
#include "hdf5/roundtrip/creation.h"
#include "hdf5/roundtrip/selection.h"

namespace scifuzz::hdf5::roundtrip {
namespace {

using values::Element;
using values::Expected;
using values::Value;

constexpr unsigned max_steps = 10;

class Writer {
 public:
  Writer(values::Choices& choices, const std::string& path)
      : choices_(choices), path_{path, "path"} {}

  std::optional<Model> run(const std::function<void()>& flushed) && {
    access_ = MAKE("access", H5Pcreate, NAMED(H5P_FILE_ACCESS));
    CALL(H5Pset_libver_bounds, access_,
         choices_.one_of({NAMED(H5F_LIBVER_EARLIEST), NAMED(H5F_LIBVER_LATEST),
                          NAMED(H5F_LIBVER_V110), NAMED(H5F_LIBVER_V18)}),
         NAMED(H5F_LIBVER_LATEST));
    // Without a cache, each write goes through the filters and to the disk.
    if (choices_.one_in(3)) CALL(H5Pset_cache, access_, 0, 0, 0, 0);
    const Id creation = MAKE("creation", H5Pcreate, NAMED(H5P_FILE_CREATE));
    model_.shares_messages = choices_.is_extended() && choices_.one_in(4);
    if (model_.shares_messages) {
      CALL(H5Pset_shared_mesg_nindexes, creation, 1);
      CALL(H5Pset_shared_mesg_index, creation, 0, NAMED(H5O_SHMESG_ALL_FLAG), 1);
    }
    file_ = MAKE("file", H5Fcreate, path_, NAMED(H5F_ACC_TRUNC), creation, access_);
    must(static_cast<bool>(file_), file_.text);
    created_ = create_dataset(choices_, file_, model_);
    if (!created_.dataset) return {};

    for (unsigned step = 0; step < max_steps && choices_.next_step(); ++step) {
      const bool is_further = choices_.is_extended() && !choices_.one_in(3);
      if (is_further && !choices_.one_in(5)) {
        change_attributes(choices_, created_.dataset, model_);
      } else if (is_further) {
        copy();
      } else {
        (this->*choices_.one_of(
                    {&Writer::write, &Writer::write, &Writer::resize, &Writer::reopen}))();
      }
    }
    if (flushed) {
      must(TRY(H5Fflush, file_, NAMED(H5F_SCOPE_LOCAL)));
      flushed();
    }
    close();
    return std::move(model_);
  }

 private:
  void must(bool succeeded, const std::string& result = "status",
            const std::string& selection = {}) const {
    if (succeeded) return;
    const std::string call = values::last_call();
    values::fail_write({describe_failure(model_, call, selection), call + " fails"},
                       result + " < 0");
  }

  std::vector<Value> choose_values(Element type, std::uint64_t count) {
    std::vector<Value> chosen = choices_.values(type, count);
    for (Value& value : chosen) value = with_precision(type, value, created_.precision);
    if (type != Element::reference) return chosen;
    // Addresses, which the same calls give the C program too.
    for (Value& value : chosen) {
      hobj_ref_t address = 0;
      H5Rcreate(&address, file_.id(), value % 2 == 0 ? "/" : dataset_name, H5R_OBJECT, -1);
      model_.referenced[address] = value % 2 == 0 ? "/" : std::string("/") + dataset_name;
      value = address;
    }
    return chosen;
  }

  void write() {
    if (element_count(model_.shape) == 0) return;
    const Transfer transfer = choose_transfer(choices_, model_.shape);
    const bool converts =
        values::is_number(model_.type) && created_.precision == 0 && choices_.one_in(4);
    const Element source = converts ? choices_.number_type() : model_.type;
    const std::vector<Value> given = choose_values(source, element_count(transfer.memory.shape));
    if (given.empty() || avoids(cause_in_selections(model_, transfer))) return;
    const std::vector<std::uint64_t> from = transfer.memory.indexes();
    std::vector<Expected> stored;
    stored.reserve(from.size());
    for (const std::uint64_t index : from)
      stored.push_back(roundtrip::converted(Expected::exactly(given[index]), source, model_.type));
    const Cause packing = cause_in_values(model_, stored);
    if (avoids(packing)) return;
    model_.needs_full_width |= packing != nullptr;
    const bool is_miscounted = joins_an_early_part(transfer.file);
    const Id type = new_type(source);
    const Id in_file = MAKE("space", H5Dget_space, created_.dataset);
    const Id in_memory = new_space(transfer.memory.shape);
    must(transfer.file.apply(in_file) && transfer.memory.apply(in_memory));
    must(TRY(H5Dwrite, created_.dataset, type, in_memory, in_file, NAMED(H5P_DEFAULT),
             values::Data(source, given).term()),
         "status", transfer.file.kind());
    const std::vector<std::uint64_t> to = transfer.file.indexes();
    for (std::size_t index = 0; index < to.size(); ++index) {
      const std::uint64_t cell = model_.cell_at(to[index]);
      model_.cells[cell] = stored[index];
      model_.given[cell] = {source, given[from[index]], is_miscounted};
    }
  }

  void resize() {
    if (model_.layout != "chunked") return write();
    Extents shape = model_.shape;
    for (std::size_t axis = 0; axis < shape.size(); ++axis) {
      const std::uint64_t limit = model_.limits[axis];
      if (choices_.one_in(2)) shape[axis] = limit - choices_.between(0, limit);
    }
    const Cause cause = cause_in_resizing(model_, shape);
    if (avoids(cause)) return;
    model_.resized_a_shared_copy |=
        model_.was_copied && model_.shares_messages && shape != model_.shape;
    model_.shape = shape;
    must(TRY(H5Dset_extent, created_.dataset, sizes(model_.shape)));
    model_.was_emptied |= cause != nullptr && element_count(shape) == 0;
    for (std::uint64_t cell = 0; cell < model_.cells.size(); ++cell) {
      if (values::is_within(values::position_of(cell, model_.limits), model_.shape)) continue;
      model_.cells[cell] = model_.fill;
      model_.given[cell].reset();
    }
  }

  // The copy takes the dataset's place. It may have come by way of another file.
  void copy() {
    if (model_.type == Element::reference) return;  // Its values would name the old dataset.
    const bool leaves_the_file = choices_.one_in(2);
    model_.was_copied = true;
    close_dataset();
    const Id access = MAKE("access", H5Pcopy, access_);
    CALL(H5Pset_fapl_core, access, 16 * kibibyte, 0);
    const Id other = leaves_the_file ? MAKE("file", H5Fcreate, "scifuzz-other",
                                            NAMED(H5F_ACC_TRUNC), NAMED(H5P_DEFAULT), access)
                                     : MAKE("file", H5Freopen, file_);
    must(static_cast<bool>(other), other.text);
    must(TRY(H5Ocopy, file_, dataset_name, other, "copy", NAMED(H5P_DEFAULT), NAMED(H5P_DEFAULT)));
    must(TRY(H5Ldelete, file_, dataset_name, NAMED(H5P_DEFAULT)));
    must(TRY(H5Ocopy, other, "copy", file_, dataset_name, NAMED(H5P_DEFAULT), NAMED(H5P_DEFAULT)));
    must(TRY(H5Ldelete, other, "copy", NAMED(H5P_DEFAULT)));
    values::transcribe("H5Fclose(" + other.text + ");");
    open_dataset();
  }

  void open_dataset() {
    created_.dataset = MAKE("dataset", H5Dopen2, file_, dataset_name, NAMED(H5P_DEFAULT));
    must(static_cast<bool>(created_.dataset), created_.dataset.text);
  }

  void close_dataset() {
    must(TRY(H5Dclose, (values::Term{created_.dataset.handle.release(), created_.dataset.text})));
  }

  void close() {
    close_dataset();
    must(TRY(H5Fclose, (values::Term{file_.handle.release(), file_.text})));
  }

  void reopen() {
    close();
    file_ = MAKE("file", H5Fopen, path_, NAMED(H5F_ACC_RDWR), access_);
    must(static_cast<bool>(file_), file_.text);
    open_dataset();
  }

  values::Choices& choices_;
  values::Term<std::string> path_;
  Id access_;
  Id file_;
  Created created_;
  Model model_;
};

}  // namespace

std::string describe_storage(const Model& model) {
  if (model.was_emptied) return "a dataset that was shrunk to nothing";
  return (model.was_copied && !model.needs_full_width && model.layout != "virtual" ? "a copied "
                                                                                   : "a ") +
         model.layout + " dataset" + (model.filter.empty() ? "" : " with " + model.filter);
}

std::string describe_failure(const Model& model, const std::string& call,
                             const std::string& selection) {
  if (model.resized_a_shared_copy) return resized_copy_is_lost;
  if (call == "H5Dset_extent" && model.has_plain_edges) {
    return "HDF5: H5Dset_extent fails for a dataset whose edge chunks skip the filters";
  }
  if (call == "H5Dread" && model.has_own_fill && values::holds_pointers(model.type)) {
    return "HDF5: H5Dread fails for a variable-length dataset with a fill value";
  }
  // Any call may have to unpack a chunk.
  if (model.needs_full_width || model.was_emptied) {
    return "HDF5: a call fails for " + describe_storage(model);
  }
  return "HDF5: " + call + (selection.empty() ? "" : " of a " + selection + " selection") +
         " fails for a " + model.layout + " dataset";
}

Expected converted(const Expected& value, Element from, Element to) {
  const Expected result = values::converted(value, from, to);
  return result.kind == Expected::Kind::range_error ? Expected{} : result;
}

std::optional<Model> write_file(values::Choices& choices, const std::string& path,
                                const std::function<void()>& flushed) {
  return Writer{choices, path}.run(flushed);
}

}  // namespace scifuzz::hdf5::roundtrip
