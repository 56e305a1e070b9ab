#pragma once

#include "netcdf/api/access.h"
#include "netcdf/api/file.h"
#include "oracle/buffers.h"
#include "protocol/witness.h"
#include "runtime/scratch_file.h"

namespace scifuzz::netcdf::roundtrip {

// One thing to ask of a file. Its answer is an array of `count` elements of `type`.
struct Question {
  // Witnesses store these by name.
  enum class Topic {
    values,
    attribute_values,
    attribute_length,
    attribute_name,
    attribute_count,
    variable_name,
    variable_type,
    axis_name,  // of the dimension at request.start[0]
    dimension_length,
    group_name,
    group_counts,  // of its dimensions, variables and groups
  };

  Topic topic = Topic::values;
  std::string group = "/";
  std::string owner = {};  // a variable or a dimension; empty for the group
  std::string attribute = {};
  values::Request request = {};
  values::Element type = values::Element::int32;
  std::uint64_t count = 1;
  bool from_memory = false;
  // Without fill values these may be anything, and the library converts them all the same.
  bool converts_unwritten_values = false;

  [[nodiscard]] std::string describe() const;
  [[nodiscard]] Witness to_witness(Buffer file) const;
  static Question from_witness(const Witness& witness);
};

// Such as "attribute length".
std::string_view name_of(Question::Topic topic);

// Answers questions about a file, which it opens once from disk and once from memory, as needed.
class Respondent {
 public:
  explicit Respondent(const ScratchFile& file) : file_(file) {}

  values::Answer ask(const Question& question);

 private:
  const ScratchFile& file_;
  bool is_a_store_ = as_text(file_.content()).starts_with("PK");
  std::optional<Opened> from_disk_;
  std::optional<Opened> from_memory_;
};

}  // namespace scifuzz::netcdf::roundtrip
