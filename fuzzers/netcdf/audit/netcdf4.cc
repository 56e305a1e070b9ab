#include <set>

#include "base/text.h"
#include "hdf5/api/space.h"
#include "hdf5/audit/audit.h"
#include "netcdf/audit/audit.h"
#include "netcdf/inspect/as_hdf5.h"

namespace scifuzz::netcdf {
namespace {

class Shapes : public Visitor {
 public:
  Shapes(const AsHdf5& as_hdf5, AuditReport& report)
      : Visitor(archive_budget), as_hdf5_(as_hdf5), report_(report) {}

  Visit dimension(const Group& /*group*/, const Dimension& dimension) override {
    if (dimension.unlimited) unlimited_.insert(dimension.id);
    return Visit::read;
  }

  Visit variable(const Group& group, const Variable& variable) override {
    report_.count(0);
    const auto space = hdf5::Space::describe(H5Dget_space(*as_hdf5_.open(group, variable)));
    if (!space) return Visit::failed;
    // Along an unlimited dimension, a variable may be shorter than the longest.
    bool agrees = space->shape.size() == variable.shape.size();
    for (std::size_t axis = 0; agrees && axis < variable.shape.size(); ++axis) {
      agrees = space->shape[axis] == variable.shape[axis] ||
               (space->shape[axis] < variable.shape[axis] &&
                unlimited_.contains(variable.dimensions[axis]));
    }
    if (agrees || H5Sget_simple_extent_type(*space->id) == H5S_NULL) return Visit::read;
    const std::string path = group.path_of(variable.name);
    const auto words = [](const Extents& shape) {
      return shape.empty() ? "1" : joined(shape, " by ");
    };
    report_.damage("shapes disagree", path,
                   path + " has " + words(variable.shape) + " elements for netCDF-C and " +
                       words(space->shape) + " for HDF5");
    return Visit::read;
  }

 private:
  const AsHdf5& as_hdf5_;
  AuditReport& report_;
  std::set<int> unlimited_;
};

}  // namespace

void audit_hdf5(const RunRequest& job, AuditReport& report) {
  bool is_netcdf = false;
  hdf5::audit(job, report, [&](const std::string& attribute) {
    const bool is_a_mark = attribute == "_NCProperties" || attribute == "_nc3_strict" ||
                           attribute.starts_with("_Netcdf4");
    if (is_a_mark && !std::exchange(is_netcdf, true)) emit_event(Event::format, {"netcdf4"});
  });
  if (!is_netcdf || !report.is_clean()) return;
  emit_event(Event::library, {"netCDF-C"});
  clear_notes();
  const Opened file = File::open_path(job.path);
  if (file) {
    const AsHdf5 as_hdf5{job.path, *file};
    Shapes shapes{as_hdf5, report};
    if (walk(*file, shapes).failed == 0) return;
  }
  note_failure();
  report.lack("library's fault", "",
              "HDF5 reads all of it, but netCDF-C does not (" + text_of(status().refusal) + ')');
}

}  // namespace scifuzz::netcdf
