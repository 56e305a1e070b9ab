#include "hdf5/inspect/check.h"

#include "hdf5/api/file.h"
#include "hdf5/inspect/dataset_array.h"
#include "hdf5/walk/walk.h"

namespace scifuzz::hdf5 {
namespace {

using values::Consistency;

class Check : public Visitor {
 public:
  Check(Consistency& consistency, const Handle& in_memory)
      : Visitor(archive_budget), consistency_(consistency), in_memory_(in_memory) {}

  bool is_counting = true;

  Visit dataset(const Object& dataset) override {
    const auto array = DatasetArray::open(dataset.id, dataset.path);
    if (const auto obstacle = obstacle_to_reading(dataset.id)) {
      return is_counting ? Visit::skipped
                         : Consistency::skip(dataset.path, "all of it: " + *obstacle);
    }
    if (!array) return Visit::failed;
    if (is_counting) {
      consistency_.announce(array->shape);
      return Visit::read;
    }
    std::vector<values::Peer> peers;
    if (auto peer = DatasetArray::open(*in_memory_, dataset.path)) {
      peers.push_back({"a read from memory", std::move(peer)});
    }
    return consistency_.check(*array, peers);
  }

  Visit attribute(const Object& /*owner*/, hid_t /*attribute*/,
                  const std::string& /*name*/) override {
    return Visit::read;
  }

 private:
  Consistency& consistency_;
  const Handle& in_memory_;
};

}  // namespace

Outcome check(const ToolJob& job) {
  const Handle file = open_path(job.path);
  if (!file) return Consistency::damaged("HDF5 does not open it");
  Consistency consistency{job.time_limit};
  Handle in_memory;
  Check visitor{consistency, in_memory};
  if (const Outcome counted = walk(*file, visitor); counted.failed != 0) {
    return consistency.finish(counted);
  }
  if (const auto image = Consistency::image_of(job.path)) {
    in_memory = open_image(*image);
    if (!in_memory) Consistency::skip("/", "reads from memory: the library does not open it there");
  }
  visitor.is_counting = false;
  return consistency.finish(walk(*file, visitor));
}

}  // namespace scifuzz::hdf5
