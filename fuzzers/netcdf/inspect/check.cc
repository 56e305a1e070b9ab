#include "netcdf/inspect/check.h"

#include <filesystem>

#include "hdf5/api/storage.h"
#include "hdf5/inspect/dataset_array.h"
#include "hdf5/inspect/stored_values.h"
#include "netcdf/inspect/as_hdf5.h"
#include "netcdf/inspect/classic_extent.h"
#include "netcdf/inspect/variable_array.h"
#include "protocol/status.h"

namespace scifuzz::netcdf {
namespace {

using values::Consistency;

class Census : public Visitor {
 public:
  explicit Census(Consistency& consistency) : Visitor(archive_budget), consistency_(consistency) {}

  Visit variable(const Group& /*group*/, const Variable& variable) override {
    consistency_.limit_census(budget());
    consistency_.announce(variable.shape);
    return Visit::read;
  }

 private:
  Consistency& consistency_;
};

class Check : public Visitor {
 public:
  Check(Consistency& consistency, const std::string& path, const File& file)
      : Visitor(archive_budget),
        consistency_(consistency),
        in_memory_(open_in_memory(path)),
        as_hdf5_(path, file) {
    if (is_hdf5(file) && !as_hdf5_)
      Consistency::skip("/", "HDF5's reads: it does not open the file a second time");
  }

  Visit attribute(const Group& group, const Attribute& attribute) override {
    consistency_.limit_check(budget());
    const auto array = VariableArray::open(group, attribute);
    if (!array) return Visit::failed;
    std::vector<values::Peer> peers;
    add_memory_peer(peers, group, attribute);
    return consistency_.check_whole(*array, peers);
  }

  Visit variable(const Group& group, const Variable& variable) override {
    consistency_.limit_check(budget());
    const auto array = VariableArray::open(group, variable);
    if (!array) return Visit::failed;
    const hdf5::Handle dataset = as_hdf5_.open(group, variable);
    if (const auto obstacle = dataset ? hdf5::obstacle_to_reading(*dataset) : std::nullopt) {
      return Consistency::skip(array->name, "all of it: " + *obstacle);
    }
    int quantization = NC_NOQUANTIZE;
    nc_inq_var_quantize(group.id, variable.id, &quantization, nullptr);
    if (quantization != NC_NOQUANTIZE) {
      array->number.reset();
      Consistency::skip(array->name, "converted reads: the library quantizes them again");
    }
    std::vector<values::Peer> peers;
    if (consistency_.must_hurry(*array)) return consistency_.check(*array, peers);
    // HDF5 would look for the sources of a file in memory in memory too.
    if (!dataset || !hdf5::borrows_values(*hdf5::Handle{H5Dget_create_plist(*dataset)}))
      add_memory_peer(peers, group, variable);
    if (as_hdf5_) add_hdf5_peer(peers, *array, as_hdf5_.path_of(group, variable));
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

  template <typename Object>
  void add_memory_peer(std::vector<values::Peer>& peers, Group group, const Object& object) const {
    if (!in_memory_) return;
    group.id = in_memory_->id();
    if (group.path != "/") nc_inq_grp_full_ncid(group.id, group.path.c_str(), &group.id);
    if (auto peer = VariableArray::open(group, object)) {
      peers.push_back({"a read from memory", std::move(peer)});
    }
  }

  void add_hdf5_peer(std::vector<values::Peer>& peers, VariableArray& array,
                     const std::string& dataset) const {
    auto peer = hdf5::DatasetArray::open(as_hdf5_.id(), dataset);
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
  AsHdf5 as_hdf5_;
};

}  // namespace

Outcome check(const RunRequest& job) {
  Consistency consistency{job.time_limit};
  const Opened file = File::open_path(job.path);
  if (!file) {
    return Consistency::damaged("netCDF-C does not open it: " + last_reason());
  }
  Census census{consistency};
  if (const Outcome counted = walk(*file, census); counted.failed != 0) {
    return consistency.finish(counted);
  }
  const std::uint64_t needed = ClassicExtent{job.path, *file}.needed();
  if (const std::uint64_t size = std::filesystem::file_size(job.path); size < needed) {
    return Consistency::damaged("it has " + std::to_string(size) +
                                " bytes, and its header calls for " + std::to_string(needed));
  }
  Check visitor{consistency, job.path, *file};
  return consistency.finish(walk(*file, visitor));
}

}  // namespace scifuzz::netcdf
