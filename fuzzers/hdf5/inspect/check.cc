#include "hdf5/inspect/check.h"

#include "hdf5/api/file.h"
#include "hdf5/api/storage.h"
#include "hdf5/inspect/dataset_array.h"
#include "hdf5/inspect/stored_values.h"
#include "hdf5/walk/walk.h"
#include "protocol/status.h"

namespace scifuzz::hdf5 {
namespace {

using values::Consistency;

class Census : public Visitor {
 public:
  explicit Census(Consistency& consistency) : Visitor(archive_budget), consistency_(consistency) {}

  Visit dataset(const Object& dataset) override {
    consistency_.limit_census(budget());
    const std::optional<Space> space = Space::describe(H5Dget_space(dataset.id));
    if (space) consistency_.announce(space->shape);
    return read_if(space.has_value());
  }

  Visit attribute(const Object& /*owner*/, hid_t /*attribute*/,
                  const std::string& /*name*/) override {
    consistency_.limit_census(budget());
    return Visit::read;
  }

 private:
  Consistency& consistency_;
};

class Check : public Visitor {
 public:
  Check(Consistency& consistency, const std::string& path)
      : Visitor(archive_budget), consistency_(consistency) {
    const std::optional<Buffer> image = Consistency::image_of(path);
    if (!image) return;
    in_memory_ = open_image(*image);
    if (!in_memory_) Consistency::skip("/", "reads from memory: HDF5 says: " + last_reason());
  }

  Visit group(const Object& /*group*/) override {
    consistency_.limit_check(budget());
    return Visit::read;
  }

  Visit dataset(const Object& dataset) override {
    consistency_.limit_check(budget());
    if (const auto obstacle = obstacle_to_reading(dataset.id)) {
      return Consistency::skip(dataset.path, "all of it: " + *obstacle);
    }
    const auto array = DatasetArray::open(dataset.id, dataset.path);
    if (!array) return Visit::failed;
    // HDF5 would look for the sources of a file in memory in memory too.
    const bool has_peer = in_memory_ && !consistency_.must_hurry(*array) &&
                          !borrows_values(*Handle{H5Dget_create_plist(dataset.id)});
    auto peers = from_memory(has_peer ? DatasetArray::open(*in_memory_, dataset.path) : nullptr);
    return consistency_.check(*array, peers);
  }

  Visit attribute(const Object& owner, hid_t /*attribute*/, const std::string& name) override {
    consistency_.limit_check(budget());
    const auto array = DatasetArray::open_attribute(owner.id, owner.path, name);
    if (!array) return Visit::failed;
    auto peers = from_memory(
        in_memory_ ? DatasetArray::open_attribute(*in_memory_, owner.path, name) : nullptr);
    return consistency_.check_whole(*array, peers);
  }

 private:
  static std::vector<values::Peer> from_memory(std::unique_ptr<DatasetArray> array) {
    std::vector<values::Peer> peers;
    if (array) peers.push_back({"a read from memory", std::move(array)});
    return peers;
  }

  Consistency& consistency_;
  Handle in_memory_;
};

}  // namespace

Outcome check(const RunRequest& job) {
  const Handle file = open_path(job.path);
  if (!file) return Consistency::damaged("HDF5 does not open it: " + last_reason());
  Consistency consistency{job.time_limit};
  Census census{consistency};
  if (const Outcome counted = walk(*file, census); counted.failed != 0)
    return consistency.finish(counted);
  Check visitor{consistency, job.path};
  return consistency.finish(walk(*file, visitor));
}

}  // namespace scifuzz::hdf5
