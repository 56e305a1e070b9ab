#include "netcdf/walk/walk.h"

#include <algorithm>

#include "protocol/status.h"

namespace scifuzz::netcdf {
namespace {

// A list of ids must be fetched whole, whatever the budget.
constexpr int max_listed_ids = 1 << 22;

class Walker {
 public:
  explicit Walker(Visitor& visitor) : visitor_(visitor), budget_(visitor.budget()) {}

  Outcome walk_file(int file) {
    walk_group({file, "/"}, 0);
    return outcome_;
  }

 private:
  bool succeeds(const char* function, int status) {
    if (status != NC_NOERR) visitor_.failure(function, status);
    return is_fine(status);
  }

  // `inquire(count, ids)` is one of the library's calls that give a count or fill a list.
  template <typename Inquire>
  std::vector<int> list(const char* function, Inquire inquire) {
    int count = 0;
    if (succeeds(function, inquire(&count, nullptr)) && count >= 0 && count <= max_listed_ids) {
      std::vector<int> ids(static_cast<std::size_t>(count));
      if (ids.empty() || succeeds(function, inquire(&count, ids.data()))) return ids;
    }
    outcome_.count(note_failure());
    return {};
  }

  std::vector<int> list(const char* function, int (*inquire)(int, int*, int*), const Group& group) {
    return list(function, [&](int* count, int* ids) { return inquire(group.id, count, ids); });
  }

  template <typename Step>
  void for_each(const std::vector<int>& ids, Step step) {
    for (const int id : ids)
      outcome_.count(budget_.take_object() ? noted(step(id)) : too_many_objects(budget_));
  }

  void walk_group(const Group& group, unsigned depth) {
    note_object(group.path);
    outcome_.count(noted(visitor_.group(group)));
    const std::vector<int> unlimited_ids = list("nc_inq_unlimdims", nc_inq_unlimdims, group);
    for_each(list("nc_inq_dimids",
                  [&](int* count, int* ids) { return nc_inq_dimids(group.id, count, ids, 0); }),
             [&](int id) { return visit_dimension(group, id, unlimited_ids); });
    for_each(list("nc_inq_typeids", nc_inq_typeids, group),
             [&](int id) { return visitor_.user_type(group, id); });
    walk_attributes(group, NC_GLOBAL, group.path);
    for_each(list("nc_inq_varids", nc_inq_varids, group),
             [&](int id) { return visit_variable(group, id); });
    note_object(group.path);
    for_each(list("nc_inq_grps", nc_inq_grps, group), [&](int id) {
      Name name{};
      if (depth >= budget_.depth) return too_deep(budget_);
      if (!succeeds("nc_inq_grpname", nc_inq_grpname(id, name.data()))) return Visit::failed;
      walk_group({id, group.path_of(name.data())}, depth + 1);
      return Visit::read;
    });
  }

  Visit visit_dimension(const Group& group, int id, const std::vector<int>& unlimited_ids) {
    Name name{};
    std::size_t length = 0;
    if (!succeeds("nc_inq_dim", nc_inq_dim(group.id, id, name.data(), &length)))
      return Visit::failed;
    const bool is_unlimited = std::count(unlimited_ids.begin(), unlimited_ids.end(), id) != 0;
    return visitor_.dimension(group, {id, name.data(), length, is_unlimited});
  }

  Visit visit_variable(const Group& group, int id) {
    note_object(group.path);
    Name name{};
    nc_type type = NC_NAT;
    int rank = 0;
    if (!succeeds("nc_inq_var",
                  nc_inq_var(group.id, id, name.data(), &type, &rank, nullptr, nullptr)) ||
        rank < 0 || rank > max_listed_ids) {
      return Visit::failed;
    }
    const std::string path = group.path_of(name.data());
    note_object(path);
    Variable variable{id, name.data(), type, std::vector<int>(static_cast<std::size_t>(rank)), {}};
    bool described = is_fine(nc_inq_vardimid(group.id, id, variable.dimensions.data()));
    for (const int dimension : variable.dimensions) {
      std::size_t length = 0;
      described = described && is_fine(nc_inq_dimlen(group.id, dimension, &length));
      variable.shape.push_back(length);
    }
    if (!described) visitor_.unmeasured_variable(group, variable);
    const Visit visit = noted(described ? visitor_.variable(group, variable) : Visit::failed);
    walk_attributes(group, id, path);
    return visit;
  }

  void walk_attributes(const Group& group, int variable, const std::string& path) {
    int count = 0;
    if (!is_fine(nc_inq_varnatts(group.id, variable, &count))) outcome_.count(note_failure());
    for (int number = 0; number < count; ++number) {
      if (!budget_.take_object()) return outcome_.count(too_many_objects(budget_));
      Name name{};
      nc_type type = NC_NAT;
      std::size_t length = 0;
      bool described = is_fine(nc_inq_attname(group.id, variable, number, name.data()));
      note_object(path, name.data());
      described = described && is_fine(nc_inq_att(group.id, variable, name.data(), &type, &length));
      outcome_.count(noted(described
                               ? visitor_.attribute(group, {variable, name.data(), type, length})
                               : Visit::failed));
      note_object(path);
    }
  }

  Visitor& visitor_;
  Budget& budget_;
  Outcome outcome_;
};

}  // namespace

Outcome walk(const File& file, Visitor& visitor) { return Walker{visitor}.walk_file(file.id()); }

}  // namespace scifuzz::netcdf
