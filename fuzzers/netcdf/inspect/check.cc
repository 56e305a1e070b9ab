#include "netcdf/inspect/check.h"

#include <fcntl.h>

#include <filesystem>

#include "base/descriptor.h"
#include "formats/netcdf3/map.h"
#include "hdf5/api/file.h"
#include "hdf5/inspect/dataset_array.h"
#include "netcdf/inspect/variable_array.h"
#include "netcdf/walk/values.h"

namespace scifuzz::netcdf {
namespace {

using values::Consistency;

// From disk, the library reads what a classic file lacks as zeros, and reports no error.
class ClassicExtent {
 public:
  explicit ClassicExtent(const std::string& path) {
    constexpr std::uint64_t longest_header = 64 * mebibyte;
    const Buffer header = read_regular_file(Descriptor{open(path.c_str(), O_RDONLY)}.get(),
                                            "the file", longest_header);
    const FormatMap map = map_classic(header);
    for (const Field& field : map.fields) {
      if (field.name == "begin") begins_.push_back(map.get(header, field));
    }
  }

  void add(const Group& group, const Variable& variable) {
    const auto id = static_cast<std::size_t>(variable.id);
    if (id >= begins_.size()) return;
    int record_dimension = -1;
    nc_inq_unlimdim(group.id, &record_dimension);
    const bool has_records = !variable.shape.empty() && variable.dimensions[0] == record_dimension;
    const std::uint64_t size =
        saturating_multiply(element_count(std::span{variable.shape}.subspan(has_records ? 1 : 0)),
                            type_size(group.id, variable.type));
    std::uint64_t& end = has_records ? first_record_end_ : fixed_end_;
    end = std::max(end, saturating_add(begins_[id], size));
    if (!has_records) return;
    records_ = variable.shape[0];
    // The records of a single variable have no padding.
    padded_record_ = saturating_add(padded_record_, saturating_add(size, 3) / 4 * 4);
    record_ = ++record_variables_ == 1 ? size : padded_record_;
  }

  [[nodiscard]] std::uint64_t needed_size() const {
    if (records_ == 0) return fixed_end_;
    return std::max(fixed_end_,
                    saturating_add(first_record_end_, saturating_multiply(records_ - 1, record_)));
  }

 private:
  std::vector<std::uint64_t> begins_;
  std::uint64_t fixed_end_ = 0;
  std::uint64_t first_record_end_ = 0;
  std::uint64_t records_ = 0;
  std::uint64_t record_variables_ = 0;
  std::uint64_t record_ = 0;
  std::uint64_t padded_record_ = 0;
};

class Census : public Visitor {
 public:
  Census(Consistency& consistency, const std::string& path)
      : Visitor(archive_budget), extent(path), consistency_(consistency) {}

  Visit variable(const Group& group, const Variable& variable) override {
    consistency_.announce(variable.shape);
    extent.add(group, variable);
    return Visit::read;
  }

  ClassicExtent extent;

 private:
  Consistency& consistency_;
};

class Check : public Visitor {
 public:
  Check(Consistency& consistency, const std::string& path, bool is_hdf5)
      : Visitor(archive_budget), consistency_(consistency), in_memory_(open_in_memory(path)) {
    if (!is_hdf5) return;
    as_hdf5_ = hdf5::open_path(path);
    if (!as_hdf5_) Consistency::skip("/", "HDF5's reads: it does not open the file a second time");
  }

  Visit variable(const Group& group, const Variable& variable) override {
    const auto array = VariableArray::open(group, variable);
    if (!array) return Visit::failed;
    const std::string dataset = dataset_of(group, variable);
    if (const hdf5::Handle opened{H5Dopen2(*as_hdf5_, dataset.c_str(), H5P_DEFAULT)}) {
      if (const auto obstacle = hdf5::obstacle_to_reading(*opened)) {
        return Consistency::skip(array->name, "all of it: " + *obstacle);
      }
    }
    int quantization = NC_NOQUANTIZE;
    nc_inq_var_quantize(group.id, variable.id, &quantization, nullptr);
    if (quantization != NC_NOQUANTIZE) {
      array->number.reset();
      Consistency::skip(array->name, "converted reads: the library quantizes them again");
    }
    std::vector<values::Peer> peers;
    add_memory_peer(peers, group, variable);
    if (as_hdf5_) add_hdf5_peer(peers, *array, dataset);
    return consistency_.check(*array, peers);
  }

 private:
  static std::optional<File> open_in_memory(const std::string& path) {
    const std::optional<Buffer> image = Consistency::image_of(path);
    if (!image) return {};
    Opened file = File::open_memory(*image);
    if (file) return std::move(*file);
    Consistency::skip(
        "/", std::string("reads from memory: nc_open_mem says: ") + nc_strerror(file.status));
    return {};
  }

  // A variable that has a dimension's name, and is not its coordinate, is stored under another.
  [[nodiscard]] std::string dataset_of(const Group& group, const Variable& variable) const {
    const std::string hidden = group.path_of("_nc4_non_coord_" + variable.name);
    return H5Lexists(*as_hdf5_, hidden.c_str(), H5P_DEFAULT) > 0 ? hidden
                                                                 : group.path_of(variable.name);
  }

  void add_memory_peer(std::vector<values::Peer>& peers, Group group,
                       const Variable& variable) const {
    if (!in_memory_) return;
    group.id = in_memory_->id();
    if (group.path != "/") nc_inq_grp_full_ncid(group.id, group.path.c_str(), &group.id);
    if (auto peer = VariableArray::open(group, variable)) {
      peers.push_back({"a read from memory", std::move(peer)});
    }
  }

  void add_hdf5_peer(std::vector<values::Peer>& peers, VariableArray& array,
                     const std::string& dataset) const {
    auto peer = hdf5::DatasetArray::open(*as_hdf5_, dataset);
    if (!peer || peer->shape.size() != array.shape.size() ||
        !are_alike(array.layout(), peer->type())) {
      Consistency::skip(array.name, "HDF5's read: it has another type or shape there");
      return;
    }
    array.may_lack_values |= peer->may_lack_values;
    peers.push_back({"HDF5's read", std::move(peer)});
  }

  Consistency& consistency_;
  std::optional<File> in_memory_;
  hdf5::Handle as_hdf5_;
};

}  // namespace

Outcome check(const ToolJob& job) {
  Consistency consistency{job.time_limit};
  const Opened file = File::open_path(job.path);
  if (!file) {
    return Consistency::damaged(std::string("netCDF-C does not open it: ") +
                                nc_strerror(file.status));
  }
  Census census{consistency, job.path};
  if (const Outcome counted = walk(*file, census); counted.failed != 0) {
    return consistency.finish(counted);
  }
  if (const std::uint64_t size = std::filesystem::file_size(job.path);
      size < census.extent.needed_size()) {
    return Consistency::damaged("it has " + std::to_string(size) +
                                " bytes, and its header calls for " +
                                std::to_string(census.extent.needed_size()));
  }
  int format = 0;
  nc_inq_format_extended(file->id(), &format, nullptr);
  Check visitor{consistency, job.path, format == NC_FORMATX_NC_HDF5};
  return consistency.finish(walk(*file, visitor));
}

}  // namespace scifuzz::netcdf
