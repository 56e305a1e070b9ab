#include "netcdf/inspect/classic_extent.h"

#include <algorithm>

#include "base/mapped_file.h"
#include "formats/netcdf3/map.h"

namespace scifuzz::netcdf {

ClassicExtent::ClassicExtent(const std::string& path, const File& file) {
  int format = 0;
  nc_inq_format_extended(file.id(), &format, nullptr);
  if (format == NC_FORMATX_NC3)
    ends_ = header_of(MappedFile{path}.bytes(), Purpose::validating).ends_of_values();
}

std::uint64_t ClassicExtent::needed_for(int variable) const {
  const auto id = static_cast<std::size_t>(variable);
  return id < ends_.size() ? ends_[id] : 0;
}

std::uint64_t ClassicExtent::needed() const {
  return ends_.empty() ? 0 : *std::max_element(ends_.begin(), ends_.end());
}

}  // namespace scifuzz::netcdf
