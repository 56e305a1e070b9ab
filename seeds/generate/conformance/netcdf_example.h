#pragma once

#include <netcdf.h>

#include <functional>

#include "generate/conformance/example.h"

namespace scifuzz::seeds {

// Throws for a failure.
void must(int status);

// Writes <feature>.nc and its expectation. Objects go by their paths.
class NetcdfExample {
 public:
  using Paths = std::vector<std::string>;
  using Setup = std::function<int(int group, int variable)>;

  NetcdfExample(std::string feature, std::string about, int mode = NC_NETCDF4);
  NetcdfExample(const NetcdfExample&) = delete;
  NetcdfExample& operator=(const NetcdfExample&) = delete;
  ~NetcdfExample();

  NetcdfExample& group(const std::string& path);
  NetcdfExample& dimension(const std::string& path, std::size_t length);
  // `fill` is what the format gives for a cell that is not written.
  NetcdfExample& unwritten(const std::string& path, nc_type type, const Paths& axes,
                           const Json& fill = 0, const Setup& setup = {});
  NetcdfExample& write(const std::string& path, const Slab& slab, const List& values);
  // An unlimited first dimension grows to take the values.
  NetcdfExample& variable(const std::string& path, nc_type type, const Paths& axes,
                          const List& values, const Setup& setup = {});
  // Four by six integers, for the features that are about something else.
  NetcdfExample& plain(const Setup& setup = {});
  NetcdfExample& attribute(const std::string& path, const std::string& name, nc_type type,
                           const List& values);

  [[nodiscard]] int id() const { return groups_.at("/"); }

 private:
  struct Dimension {
    int id;
    std::uint64_t length;
  };
  struct Variable {
    int group;
    int id;
    nc_type type;
    Paths axes;
    Cells cells;
  };

  void define() const { nc_redef(id()); }
  [[nodiscard]] Extents shape_of(const Variable& variable) const;

  std::string feature_;
  std::string about_;
  std::map<std::string, int> groups_;
  std::map<std::string, Dimension> dimensions_;
  std::map<std::string, Variable> variables_;
  Json objects_{{"/", Json::object()}};
};

}  // namespace scifuzz::seeds
