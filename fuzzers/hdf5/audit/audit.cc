#include "hdf5/audit/audit.h"

#include <set>

#include "hdf5/api/compat.h"
#include "hdf5/api/file.h"
#include "hdf5/api/space.h"
#include "hdf5/api/values.h"
#include "hdf5/audit/opening.h"
#include "hdf5/audit/sources.h"
#include "hdf5/audit/values.h"
#include "hdf5/walk/walk.h"

namespace scifuzz::hdf5 {
namespace {

constexpr std::size_t deepest_source = 16;

class Audit : public Visitor {
 public:
  Audit(const RunRequest& job, const Blame& blame, Opening& opening,
        const std::function<void(const std::string&)>& on_attribute)
      : Visitor(archive_budget),
        job_(job),
        blame_(blame),
        opening_(opening),
        on_attribute_(on_attribute),
        references_(opening) {}

  Visit group(const Object& group) override {
    if (has_followed_a_link_) opening_.meet(group.id, group.path);
    blame_.report.count(0);
    return Visit::read;
  }

  Visit dataset(const Object& dataset) override {
    blame_.report.array(dataset.path, [&] { read(dataset.id, dataset.path, 0); });
    blame_.report.count(0);
    return Visit::read;
  }

  Visit attribute(const Object& owner, hid_t attribute, const std::string& name) override {
    if (on_attribute_) on_attribute_(name);
    const Handle stored_type{H5Aget_type(attribute)};
    // Opening it has read its bytes. Only those of variable length lie elsewhere.
    if (const H5T_class_t kind = H5Tget_class(*stored_type);
        kind == H5T_INTEGER || kind == H5T_FLOAT ||
        (kind == H5T_STRING && H5Tis_variable_str(*stored_type) == 0))
      return Visit::read;
    const std::string path = owner.path + '@' + name;
    const auto space = Space::describe(H5Aget_space(attribute));
    const auto type = type_to_follow(owner.id, *stored_type);
    const std::string words = "the attribute " + name + " of " + owner.path;
    Budget any;
    if (!space || !type) {
      blame_.report.lack("unknown type", path, words + " has a type that we cannot read");
    } else if ((type->owns_memory() || type->holds_references()) &&
               opening_.survey_of(owner.id).has_damaged_heap) {
      blame_.unread_for_its_heap(path, words);
    } else if (Values values{*type, space->elements, any};
               values.read_attribute(attribute) != Visit::read) {
      blame_.failure("unreadable attribute", path, words, last_reason());
    } else if (name != "REFERENCE_LIST") {  // A scale goes on listing a user that was deleted.
      using Use = References::Use;
      report_dangling(
          references_.count_dangling(owner.id, *type, values,
                                     name == "DIMENSION_LIST" ? Use::dimension_scales : Use::any),
          path, words, blame_.report);
    }
    blame_.report.count(0);
    return Visit::read;
  }

  void unreadable(const std::string& path) override {
    if (std::exchange(last_unreadable_, path) != path)
      blame_.failure("unreadable object", path, words_for(path), last_reason());
  }

  Visit unreachable(const std::string& path) override {
    blame_link(*opening_.file(), path, blame_);
    return Visit::read;
  }

  void followed(const std::string& /*path*/) override {
    has_followed_a_link_ = true;
    emit_event(Event::links);
  }

  Handle next_start(std::string& path) override { return references_.next_unlinked(path); }

 private:
  // Of the object that the walk is at.
  static std::string words_for(const std::string& path) {
    const std::string attribute = text_of(status().attribute);
    return attribute.empty() ? path
                             : "the attribute " + attribute + " of " + text_of(status().object);
  }

  void read(hid_t dataset, const std::string& path, std::size_t depth) {
    const Opening::Surveyed surveyed = opening_.meet(dataset, path);
    const Handle creation{H5Dget_create_plist(dataset)};
    if (!creation) return blame_.failure("unreadable object", path, path, last_reason());
    if (H5Pget_external_count(*creation) > 0) {
      audit_external_files(dataset, *creation, path, blame_);
    } else if (H5Pget_layout(*creation) != H5D_VIRTUAL) {
      audit_values({dataset, *creation, path, surveyed}, job_.prefix, references_, blame_);
    } else if (depth == deepest_source) {
      blame_.report.lack("too deep", path, "the sources of " + path + " lead on too far");
    } else {
      for_each_source(
          dataset, *creation, path, blame_, [&](hid_t source, const std::string& place) {
            H5O_info_t info;
            const bool is_known = object_info(source, info, H5O_INFO_BASIC) >= 0 &&
                                  !sources_.emplace(file_name(source), identity(info)).second;
            if (!is_known) read(source, path + " (its source " + place + ')', depth + 1);
          });
    }
  }

  const RunRequest& job_;
  const Blame& blame_;
  Opening& opening_;
  const std::function<void(const std::string&)>& on_attribute_;
  References references_;
  bool has_followed_a_link_ = false;
  std::string last_unreadable_;
  std::set<std::pair<std::string, std::string>> sources_;  // that have been read
};

}  // namespace

void audit(const RunRequest& job, AuditReport& report,
           const std::function<void(const std::string&)>& on_attribute) {
  // The library's own limits, which a session has set to none.
  H5set_free_list_limits(1 << 20, 64 << 10, 4 << 20, 256 << 10, 16 << 20, 1 << 20);
  emit_event(Event::library, {"HDF5"});
  Blame blame{report};
  Opening opening{job.path, blame};
  if (!opening.file()) return;
  Audit visitor{job, blame, opening, on_attribute};
  visitor.follows_external_links = !opening.is_mended();
  // The rules have compared the indexes.
  visitor.tries_each_index = !opening.survey_of(*opening.file()).keeps_the_rules;
  if (walk(*opening.file(), visitor).skipped != 0 && !opening.is_mended())
    report.lack("too deep", "",
                "its groups are more than " + std::to_string(archive_budget.depth) + " deep");
}

}  // namespace scifuzz::hdf5
