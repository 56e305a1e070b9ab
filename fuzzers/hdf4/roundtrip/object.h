// An open file with its one object. Its calls appear in the transcript.
#pragma once

#include "hdf4/id.h"
#include "hdf4/roundtrip/model.h"

// Whether a call succeeds.
#define TRY(function, ...) (CALL_INTO("status = ", function, __VA_ARGS__) != FAIL)

namespace scifuzz::hdf4::roundtrip {

using Memory = values::Term<values::AnyPointer>;
using Number = values::Term<int32>;

inline values::Term<std::vector<int32>> numbers(const Extents& extents) {
  return values::array_term<int32>("int32", extents);
}

Number type_of(values::Element type, bool is_little_endian = false);

// Each function says whether all its calls have succeeded.
class Object {
 public:
  Object(Kind kind, std::string path) : kind_(kind), path_{std::move(path), "path"} {}
  Object(const Object&) = delete;
  Object& operator=(const Object&) = delete;
  ~Object();

  bool create(const Model& model);
  bool open(bool for_writing);
  bool close();

  [[nodiscard]] Kind kind() const { return kind_; }
  [[nodiscard]] const Number& id() const { return id_; }

  bool write(const Access& access, const Memory& memory);
  bool read(const Access& access, const Memory& memory);
  bool write_attribute(const std::string& name, values::Element type, std::size_t count,
                       const Memory& memory);
  bool read_attribute(const std::string& name, const Memory& memory);

 private:
  bool start(const Number& mode);
  // Takes an id that `end` releases.
  template <auto end>
  bool own(Number& place, const char* end_name, const std::function<int32(std::string)>& call);

  Kind kind_;
  values::Term<std::string> path_;
  Number file_{};
  Number interface_{};
  Number id_{};
  std::vector<std::function<bool()>> endings_;
};

}  // namespace scifuzz::hdf4::roundtrip
