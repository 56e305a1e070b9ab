#include "netcdf/roundtrip/question.h"
#include "netcdf/roundtrip/open_file.h"

#include <algorithm>

#include "runtime/memcheck.h"

namespace scifuzz::netcdf::roundtrip {
namespace {

using values::address_of;
using values::declare_int;
using values::transcribe;
using Topic = Question::Topic;

constexpr std::array<std::string_view, 11> topics{
    "values",           "attribute values", "attribute length", "attribute name",
    "attribute count",  "variable name",    "variable type",    "axis name",
    "dimension length", "group name",       "group counts"};
constexpr std::array<std::string_view, 5> ways{"whole", "slab", "single", "strided", "mapped"};

template <typename Enumeration, typename Names>
Enumeration named(const Names& names, const std::string& name) {
  const auto* found = std::find(names.begin(), names.end(), name);
  if (found == names.end()) throw std::runtime_error("the witness asks for " + printable(name));
  return static_cast<Enumeration>(found - names.begin());
}

// Each step runs only if those before it have succeeded, in C as well.
#define STEP(function, ...) \
  if (status == NC_NOERR) status = CALL_INTO("if (!status) status = ", function, __VA_ARGS__)

Memory int_at(const Memory& memory, std::size_t index) {
  return {{static_cast<int*>(memory.value.memory) + index}, "&got[" + std::to_string(index) + ']'};
}

int answer_into(const Question& question, const Id& file, const Memory& memory) {
  int status = NC_NOERR;
  Id group = file;
  if (question.group != "/") {
    group = declare_int("group");
    STEP(nc_inq_grp_full_ncid, file, question.group, address_of(group));
  }
  Id owner = question.owner.empty() ? NAMED(NC_GLOBAL) : declare_int("id");
  if (question.topic == Topic::dimension_length) {
    STEP(nc_inq_dimid, group, question.owner, address_of(owner));
  } else if (!question.owner.empty()) {
    STEP(nc_inq_varid, group, question.owner, address_of(owner));
  }
  if (status != NC_NOERR) return status;

  switch (question.topic) {
    case Topic::values: return get_values(group, owner, question.request, memory);
    case Topic::attribute_values:
      return get_attribute(group, owner, question.attribute, question.request.as, memory);
    case Topic::attribute_length:
      STEP(nc_inq_attlen, group, owner, question.attribute, memory);
      break;
    case Topic::attribute_name: {
      Id number = declare_int("number");
      STEP(nc_inq_attid, group, owner, question.attribute, address_of(number));
      STEP(nc_inq_attname, group, owner, number, memory);
      break;
    }
    case Topic::attribute_count: STEP(nc_inq_varnatts, group, owner, memory); break;
    case Topic::variable_name: STEP(nc_inq_varname, group, owner, memory); break;
    case Topic::variable_type:
      STEP(nc_inq_varndims, group, owner, int_at(memory, 0));
      STEP(nc_inq_vartype, group, owner, int_at(memory, 1));
      break;
    case Topic::axis_name: {
      std::array<int, NC_MAX_VAR_DIMS> ids{};
      const std::uint64_t axis = question.request.start.at(0);
      transcribe("int ids[NC_MAX_VAR_DIMS];");
      STEP(nc_inq_vardimid, group, owner, (Memory{{ids.data()}, "ids"}));
      STEP(nc_inq_dimname, group, (Id{ids.at(axis), "ids[" + std::to_string(axis) + ']'}), memory);
      break;
    }
    case Topic::dimension_length: STEP(nc_inq_dimlen, group, owner, memory); break;
    case Topic::group_name: STEP(nc_inq_grpname, group, memory); break;
    case Topic::group_counts:
      STEP(nc_inq_ndims, group, int_at(memory, 0));
      STEP(nc_inq_nvars, group, int_at(memory, 1));
      STEP(nc_inq_grps, group, int_at(memory, 2), nullptr);
  }
  return status;
}

void transcribe_opening(bool from_memory, const std::string& address) {
  transcribe("int file;");
  if (!from_memory) return transcribe("status = nc_open(" + address + ", NC_NOWRITE, &file);");
  transcribe("static char image[1 << 24];");
  transcribe(R"(size_t image_size = fread(image, 1, sizeof image, fopen(path, "rb"));)");
  transcribe(R"(status = nc_open_mem("image", NC_NOWRITE, image_size, image, &file);)");
}

}  // namespace

std::string_view name_of(Topic topic) { return topics[static_cast<std::size_t>(topic)]; }

std::string Question::describe() const {
  std::string object = group + (group == "/" || owner.empty() ? "" : "/") + owner;
  if (!attribute.empty()) object += ", attribute " + attribute;
  const std::string read =
      topic == Topic::values ? describe_read(request) : std::string(name_of(topic));
  return printable(object) + ": " + read + (from_memory ? ", from memory" : "");
}

Witness Question::to_witness(Buffer file) const {
  return {std::move(file),
          {{"target", "netcdf_roundtrip"},
           {"topic", std::string(name_of(topic))},
           {"group", group},
           {"owner", owner},
           {"attribute", attribute},
           {"way", std::string(ways[static_cast<std::size_t>(request.way)])},
           {"start", joined(request.start, " ")},
           {"count", joined(request.count, " ")},
           {"stride", joined(request.stride, " ")},
           {"converted", request.as ? "yes" : "no"},
           {"from", from_memory ? "memory" : "disk"}}};
}

Question Question::from_witness(const Witness& witness) {
  const values::Element type = values::element_named(witness.text("type"));
  return {named<Topic>(topics, witness.text("topic")),
          witness.text("group"),
          witness.text("owner"),
          witness.text("attribute"),
          {named<values::Request::Way>(ways, witness.text("way")), witness.numbers("start"),
           witness.numbers("count"), witness.numbers("stride"),
           witness.text("converted") == "yes" ? std::optional{type} : std::nullopt},
          type,
          witness.lines("expected").size(),
          witness.text("from") == "memory"};
}

values::Answer Respondent::ask(const Question& question) {
  values::begin_read();
  const values::Term address = address_of_file(file_.path(), is_a_store_);
  transcribe_opening(question.from_memory, address.text);
  std::optional<Opened>& opened = question.from_memory ? from_memory_ : from_disk_;
  if (!opened) {
    opened.emplace(question.from_memory ? File::open_memory(file_.content())
                                        : File::open_path(address.value));
  }
  if (!*opened) return {.error = std::string("opening fails: ") + nc_strerror(opened->status)};

  values::Room room{question.type, question.count};
  int status = NC_NOERR;
  const auto read = [&] { status = answer_into(question, {(**opened).id(), "file"}, room.term()); };
  question.converts_unwritten_values ? memcheck::excuse(read, room.bytes()) : read();
  if (status != NC_NOERR && status != NC_ERANGE) {
    return {.error = std::string(values::last_call()) + " fails: " + nc_strerror(status)};
  }
  return {.range_error = status == NC_ERANGE, .texts = room.take_texts()};
}

}  // namespace scifuzz::netcdf::roundtrip
