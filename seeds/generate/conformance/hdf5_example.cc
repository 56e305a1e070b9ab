#include "generate/conformance/hdf5_example.h"

#include "hdf5/api/space.h"

namespace scifuzz::seeds {

Hdf5Example::Hdf5Example(std::string feature, std::string about, const FileOptions& options)
    : feature_(std::move(feature)), about_(std::move(about)) {
  const Handle creation = properties(H5P_FILE_CREATE);
  const Handle access{H5Pcreate(H5P_FILE_ACCESS)};
  // The newest structures that HDF5 1.10 reads.
  H5Pset_libver_bounds(*access,
                       options.format == Format::earliest ? H5F_LIBVER_EARLIEST
                       : options.format == Format::v18    ? H5F_LIBVER_V18
                                                          : H5F_LIBVER_V110,
                       H5F_LIBVER_V110);
  options.creation(*creation);
  options.access(*access);
  file_ = Handle{H5Fcreate((feature_ + ".h5").c_str(), H5F_ACC_TRUNC, *creation, *access)};
}

// NOLINTNEXTLINE(bugprone-exception-escape): an error should end the program.
Hdf5Example::~Hdf5Example() { save_expectation(feature_, about_, objects_); }

Hdf5Example& Hdf5Example::group(const std::string& path, const Step& creation) {
  const Handle list = properties(H5P_GROUP_CREATE);
  creation(*list);
  seeds::group(*file_, path, list);
  objects_[path] = Json::object();
  return *this;
}

Hdf5Example& Hdf5Example::unwritten(const std::string& path, hid_t type, const Shape& shape,
                                    const Storage& storage) {
  const Handle creation =
      storage.chunk.empty() ? properties(H5P_DATASET_CREATE) : chunked(storage.chunk);
  if (!storage.chunk.empty()) H5Pset_fill_time(*creation, H5D_FILL_TIME_ALLOC);
  if (!storage.fill.is_null()) {
    const hdf5::MemoryType memory = hdf5::memory_type_for(type).value();
    H5Pset_fill_value(*creation, *memory.id, Encoded{memory, Json::array({storage.fill})}.data());
    cells_[path].fill = storage.fill;
  }
  storage.creation(*creation);
  empty_dataset(*file_, path, type, space(shape, storage.max_shape), creation);
  objects_[path] = {{"shape", shape},
                    {"values", cells_[path].in_order({shape.begin(), shape.end()})}};
  return *this;
}

Hdf5Example& Hdf5Example::write(const std::string& path, const Slab& slab, const List& values) {
  const Handle dataset{H5Dopen2(*file_, path.c_str(), H5P_DEFAULT)};
  const hdf5::Space whole = hdf5::Space::describe(H5Dget_space(*dataset)).value();
  const hdf5::MemoryType memory = hdf5::memory_type_for(*Handle{H5Dget_type(*dataset)}).value();
  if (values.empty() || !whole.select(slab)) return *this;
  H5Dwrite(*dataset, *memory.id, *space({values.size()}), *whole.id, H5P_DEFAULT,
           Encoded{memory, values, *file_}.data());
  cells_[path].write(slab, values);
  objects_[path]["values"] = cells_[path].in_order(whole.shape);
  return *this;
}

Hdf5Example& Hdf5Example::dataset(const std::string& path, hid_t type, const Shape& shape,
                                  const List& values, const Storage& storage) {
  return unwritten(path, type, shape, storage)
      .write(path, {Extents(shape.size()), {shape.begin(), shape.end()}}, values);
}

Hdf5Example& Hdf5Example::plain(const std::string& path, const Storage& storage) {
  return dataset(path, H5T_STD_I32LE, {4, 6}, counting(24), storage);
}

Hdf5Example& Hdf5Example::attribute(const std::string& path, const std::string& name, hid_t type,
                                    const Shape& shape, const List& values) {
  const hdf5::MemoryType memory = hdf5::memory_type_for(type).value();
  const Handle owner{H5Oopen(*file_, path.c_str(), H5P_DEFAULT)};
  const Handle created{
      H5Acreate2(*owner, name.c_str(), type, *space(shape), H5P_DEFAULT, H5P_DEFAULT)};
  H5Awrite(*created, *memory.id, Encoded{memory, values, *file_}.data());
  objects_[path]["attributes"][name] = static_cast<const Json&>(values);
  return *this;
}

Handle string_type(std::size_t size, H5T_cset_t characters, H5T_str_t padding) {
  Handle type{H5Tcopy(H5T_C_S1)};
  H5Tset_size(*type, size);
  H5Tset_cset(*type, characters);
  if (size != H5T_VARIABLE) H5Tset_strpad(*type, padding);
  return type;
}

}  // namespace scifuzz::seeds
