#include "survey/classic.h"

#include "netcdf/audit/audit.h"
#include "netcdf/walk/walk.h"

namespace scifuzz::netcdf {
namespace {

struct Header : Visitor {
  Header() : Visitor(archive_budget) {}
  Visit variable(const Group& /*group*/, const Variable& /*variable*/) override {
    return Visit::read;
  }
};

}  // namespace

void audit_classic(const RunRequest& job, AuditReport& report) {
  emit_event(Event::library, {"netCDF-C"});
  const MappedFile image{job.path};
  const ClassicSurvey survey = survey_classic(report.surveyed(image, job.path));
  for (const Sign& sign : survey.signs) report.add(sign);
  // netCDF-C would read zeros for what a header lacks.
  if (!survey.has_sound_header) return;
  const Opened file = File::open_path(job.path);
  if (file.status == NC_ENOMEM)
    return report.lack("memory", "", "its header needs more memory than there is");
  if (!file)
    return report.damage("unreadable start", "/",
                         "its header cannot be read (" + last_reason() + ')');
  if (Header header; walk(*file, header).failed != 0)
    report.damage("unreadable start", "/",
                  "its header contradicts itself (" + text_of(status().refusal) + ')');
  for (const std::string& path : survey.whole_variables) emit_event(Event::readable, {path});
  report.read_through(job.path);
}

}  // namespace scifuzz::netcdf
