#include "base/mapped_file.h"
#include "formats/netcdf3/map.h"
#include "netcdf/audit/audit.h"
#include "netcdf/inspect/classic_extent.h"
#include "netcdf/walk/walk.h"

namespace scifuzz::netcdf {
namespace {

class Variables : public Visitor {
 public:
  Variables(const ClassicExtent& extent, std::uint64_t size)
      : Visitor(archive_budget), extent_(extent), size_(size) {}

  Visit variable(const Group& group, const Variable& variable) override {
    const std::string path = group.path_of(variable.name);
    if (extent_.needed_for(variable.id) <= size_) {
      emit_event(Event::readable, {path});
    } else if (first_lost.empty()) {
      first_lost = path;
    }
    return Visit::read;
  }

  std::string first_lost;

 private:
  const ClassicExtent& extent_;
  std::uint64_t size_;
};

// netCDF-C would read zeros for what a header lacks. Returns whether the library is to be asked.
bool check_header(Bytes file, AuditReport& report) {
  const FormatMap map = map_classic(file);
  if (!map.lost.empty()) {
    report.damage("cut short", "",
                  "cut short or overwritten: it has " + std::to_string(file.size()) +
                      " bytes, and its header calls for more");
    return false;
  }
  if (!header_of(file).is_streamed()) return true;
  report.lack("streamed", "", "its header does not say how many records it should have");
  return false;
}

}  // namespace

void audit_classic(const RunRequest& job, AuditReport& report) {
  emit_event(Event::library, {"netCDF-C"});
  const MappedFile image{job.path};
  const std::uint64_t size = image.bytes().size();
  if (!check_header(image.bytes(), report)) return;
  const Opened file = File::open_path(job.path);
  if (file.status == NC_ENOMEM)
    return report.lack("memory", "", "its header needs more memory than there is");
  if (!file)
    return report.damage("unreadable start", "/",
                         "its header cannot be read (" + last_reason() + ')');
  const ClassicExtent extent{job.path, *file};
  Variables variables{extent, size};
  if (walk(*file, variables).failed != 0)
    report.damage("unreadable start", "/",
                  "its header contradicts itself (" + text_of(status().refusal) + ')');
  if (extent.needed() > size) report.cut_short(size, extent.needed(), variables.first_lost);
  report.read_through(job.path);
}

}  // namespace scifuzz::netcdf
