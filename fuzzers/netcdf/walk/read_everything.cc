#include "netcdf/walk/read_everything.h"

#include <algorithm>

#include "netcdf/walk/queries.h"
#include "netcdf/walk/values.h"

namespace scifuzz::netcdf {
namespace {

// The library reads a record, a strided element or a chunk at a time, whatever its size.
constexpr std::uint64_t max_strip_elements = 1024;
constexpr std::uint64_t max_scattered_elements = 32;

constexpr std::uint64_t small_file_values = 64 * kibibyte;

// A failure outweighs a skip.
void merge(Visit& total, Visit visit) {
  if (total != Visit::failed && visit != Visit::read) total = visit;
}

// Trying all ten on every object would double the cost of an input. The file picks one, so the
// fuzzer reaches every pair of types.
nc_type conversion_for(std::uint64_t choice) {
  constexpr std::array types{NC_BYTE, NC_UBYTE, NC_SHORT,  NC_USHORT, NC_INT,
                             NC_UINT, NC_INT64, NC_UINT64, NC_FLOAT,  NC_DOUBLE};
  return types[choice % types.size()];
}

class VariableReader {
 public:
  VariableReader(int group, const Variable& variable, Budget& budget)
      : group_(group), id_(variable.id), variable_(variable), budget_(budget) {}

  Visit read_all() {
    int no_fill = 0;
    read("nc_inq_var_fill", 1,
         [&](void* out) { return nc_inq_var_fill(group_, id_, &no_fill, out); });
    if (element_count(variable_.shape) == 0) return total_;
    read_strips();
    const Slab corner = strips(max_scattered_elements).current();
    read_scattered(corner);
    if (is_number(variable_.type)) {
      read_converted(corner, NC_DOUBLE);
      read_converted(corner, conversion_for(element_count(corner.count) + variable_.name.size()));
    }
    return total_;
  }

 private:
  template <typename Read>
  void read(std::string_view function, std::uint64_t count, Read call) {
    merge(total_, Values{group_, variable_.type, count, budget_}.fill(function, call));
  }

  [[nodiscard]] Strips strips(std::uint64_t max_elements) const {
    const std::size_t size = std::max<std::size_t>(type_size(group_, variable_.type), 1);
    return {variable_.shape, std::min(max_elements, budget_.read_limit() / size)};
  }

  void read_slab(const Slab& slab) {
    read("nc_get_vara", element_count(slab.count), [&](void* out) {
      return nc_get_vara(group_, id_, slab.start.data(), slab.count.data(), out);
    });
  }

  void read_strips() {
    const std::uint64_t elements = element_count(variable_.shape);
    Strips parts = strips(max_strip_elements);
    if (element_count(parts.current().count) == elements) {
      read("nc_get_var", elements, [&](void* out) { return nc_get_var(group_, id_, out); });
      parts = strips((elements + 1) / 2);
    } else {
      read_slab(parts.current());
    }
    parts.skip_to_last();
    read_slab(parts.current());
  }

  void read_scattered(Slab slab) {
    Extents last = variable_.shape;
    for (std::uint64_t& index : last) --index;
    read("nc_get_var1", 1, [&](void* out) { return nc_get_var1(group_, id_, last.data(), out); });
    if (last.empty()) return;

    for (std::uint64_t& count : slab.count) count = (count + 1) / 2;
    const std::vector<std::ptrdiff_t> strides(last.size(), 2);
    read("nc_get_vars", element_count(slab.count), [&](void* out) {
      return nc_get_vars(group_, id_, slab.start.data(), slab.count.data(), strides.data(), out);
    });

    if (!is_number(variable_.type)) return;
    std::vector<std::ptrdiff_t> transposed;
    std::uint64_t step = 1;
    for (const std::uint64_t count : slab.count) {
      transposed.push_back(static_cast<std::ptrdiff_t>(std::exchange(step, step * count)));
    }
    read("nc_get_varm", step, [&](void* out) {
      return nc_get_varm(group_, id_, slab.start.data(), slab.count.data(), nullptr,
                         transposed.data(), out);
    });
  }

  void read_converted(const Slab& slab, nc_type as) {
    Values values{group_, as, element_count(slab.count), budget_};
    merge(total_, values.fill("nc_get_vara",
                              [&](void* out) { return get_slab_as(as, group_, id_, slab, out); }));
  }

  int group_;
  int id_;
  const Variable& variable_;
  Budget& budget_;
  Visit total_ = Visit::read;
};

}  // namespace

Visit ReadEverything::group(const Group& group) { return read_if(query_group(group)); }

Visit ReadEverything::dimension(const Group& group, const Dimension& dimension) {
  int id = 0;
  return read_if(nc_inq_dimid(group.id, dimension.name.c_str(), &id) == NC_NOERR);
}

Visit ReadEverything::user_type(const Group& group, nc_type type) {
  return read_if(query_user_type(group.id, type));
}

Visit ReadEverything::attribute(const Group& group, const Attribute& attribute) {
  Visit total = Values{group.id, attribute.type, attribute.length, budget()}.fill(
      "nc_get_att", [&](void* out) {
        return nc_get_att(group.id, attribute.variable, attribute.name.c_str(), out);
      });
  if (is_number(attribute.type)) {
    const nc_type as = conversion_for(attribute.length + attribute.name.size());
    merge(total,
          Values{group.id, as, attribute.length, budget()}.fill("nc_get_att", [&](void* out) {
            return get_attribute_as(as, group.id, attribute, out);
          }));
  }
  return total;
}

Visit ReadEverything::variable(const Group& group, const Variable& variable) {
  stored_bytes_ = saturating_add(stored_bytes_, declared_bytes(group.id, variable));
  saw_other_types_ |= variable.type >= NC_STRING;

  Visit total = read_if(query_storage(group.id, variable));
  merge(total, VariableReader{group.id, variable, budget()}.read_all());
  return total;
}

bool ReadEverything::saw_a_small_file(const Outcome& walked) const {
  return walked.skipped == 0 && stored_bytes_ <= small_file_values;
}

Outcome read_all(const std::optional<File>& file) {
  ReadEverything reader{fuzzing_budget};
  return file ? walk(*file, reader) : Outcome::rejected;
}

}  // namespace scifuzz::netcdf
