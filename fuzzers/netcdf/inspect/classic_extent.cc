#include "netcdf/inspect/classic_extent.h"

#include <algorithm>
#include <map>

#include "base/mapped_file.h"
#include "formats/netcdf3/map.h"
#include "netcdf/walk/values.h"
#include "runtime/tool.h"

namespace scifuzz::netcdf {
namespace {

std::vector<std::uint64_t> begins_in(const std::string& path) {
  const MappedFile file{path};
  std::vector<std::uint64_t> begins;
  for (const ClassicHeader::Variable& variable : header_of(file.bytes()).variables)
    begins.push_back(variable.begin.value);
  return begins;
}

struct Sizes : Visitor {
  struct Part {
    std::uint64_t bytes;
    std::uint64_t records;  // one for a variable of fixed size
  };

  Sizes() : Visitor(archive_budget) {}

  Visit variable(const Group& group, const Variable& variable) override {
    int record_dimension = -1;
    nc_inq_unlimdim(group.id, &record_dimension);
    const bool has_records = !variable.shape.empty() && variable.dimensions[0] == record_dimension;
    const std::uint64_t bytes =
        saturating_multiply(element_count(std::span{variable.shape}.subspan(has_records ? 1 : 0)),
                            type_size(group.id, variable.type));
    parts[static_cast<std::size_t>(variable.id)] = {bytes, has_records ? variable.shape[0] : 1};
    if (!has_records) return Visit::read;
    ++record_variables;
    last_record_part = bytes;
    padded_record = saturating_add(padded_record, saturating_add(bytes, 3) / 4 * 4);
    return Visit::read;
  }

  std::map<std::size_t, Part> parts;
  std::uint64_t record_variables = 0;
  std::uint64_t last_record_part = 0;
  std::uint64_t padded_record = 0;
};

}  // namespace

ClassicExtent::ClassicExtent(const std::string& path, const File& file) {
  int format = 0;
  nc_inq_format_extended(file.id(), &format, nullptr);
  if (format != NC_FORMATX_NC3) return;
  Sizes sizes;
  walk(file, sizes);
  const std::vector<std::uint64_t> begins = begins_in(path);
  // The records of a single variable have no padding.
  const std::uint64_t record =
      sizes.record_variables == 1 ? sizes.last_record_part : sizes.padded_record;
  ends_.resize(begins.size());
  for (const auto& [id, part] : sizes.parts) {
    if (id >= begins.size() || part.records == 0) continue;
    ends_[id] = saturating_add(saturating_add(begins[id], part.bytes),
                               saturating_multiply(part.records - 1, record));
  }
}

std::uint64_t ClassicExtent::needed_for(int variable) const {
  const auto id = static_cast<std::size_t>(variable);
  return id < ends_.size() ? ends_[id] : 0;
}

std::uint64_t ClassicExtent::needed() const {
  return ends_.empty() ? 0 : *std::max_element(ends_.begin(), ends_.end());
}

}  // namespace scifuzz::netcdf
