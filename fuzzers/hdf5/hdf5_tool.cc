// `repro dump`, and HDF5's part of `repro check`.
#include "hdf5/dataset_array.h"
#include "hdf5/dump.h"
#include "hdf5/file.h"
#include "hdf5/session.h"
#include "hdf5/walk.h"
#include "runtime/tool.h"

namespace scifuzz {
namespace {

using values::Consistency;

class Check : public hdf5::Visitor {
 public:
  Check(Consistency& consistency, const hdf5::Handle& in_memory)
      : Visitor(archive_budget), consistency_(consistency), in_memory_(in_memory) {}

  bool is_counting = true;

  Visit dataset(const hdf5::Object& dataset) override {
    const auto array = hdf5::DatasetArray::open(dataset.id, dataset.path);
    if (const auto obstacle = hdf5::obstacle_to_reading(dataset.id)) {
      return is_counting ? Visit::skipped
                         : Consistency::skip(dataset.path, "all of it: " + *obstacle);
    }
    if (!array) return Visit::failed;
    if (is_counting) {
      consistency_.announce(array->shape);
      return Visit::read;
    }
    std::vector<values::Peer> peers;
    if (auto peer = hdf5::DatasetArray::open(*in_memory_, dataset.path)) {
      peers.push_back({"a read from memory", std::move(peer)});
    }
    return consistency_.check(*array, peers);
  }

  Visit attribute(const hdf5::Object& /*owner*/, hid_t /*attribute*/,
                  const std::string& /*name*/) override {
    return Visit::read;
  }

 private:
  Consistency& consistency_;
  const hdf5::Handle& in_memory_;
};

Outcome check(const ToolJob& job, hid_t file) {
  Consistency consistency{job.time_limit};
  hdf5::Handle in_memory;
  Check visitor{consistency, in_memory};
  if (const Outcome counted = walk(file, visitor); counted.failed != 0) {
    return consistency.finish(counted);
  }
  if (const auto image = Consistency::image_of(job.path)) {
    in_memory = hdf5::open_image(*image);
    if (!in_memory) Consistency::skip("/", "reads from memory: the library does not open it there");
  }
  visitor.is_counting = false;
  return consistency.finish(walk(file, visitor));
}

}  // namespace

void initialize_tool() { [[maybe_unused]] const hdf5::Session session; }

Outcome run_tool(const ToolJob& job) {
  const hdf5::Session session;
  const hdf5::Handle file = hdf5::open_path(job.path);
  if (job.verb == "dump") return file ? hdf5::dump(*file) : Outcome::rejected;
  return file ? check(job, *file) : Consistency::damaged("HDF5 does not open it");
}

}  // namespace scifuzz
