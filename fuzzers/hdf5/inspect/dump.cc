#include "hdf5/inspect/dump.h"

#include "base/text.h"
#include "hdf5/api/space.h"
#include "hdf5/api/values.h"
#include "hdf5/inspect/stored_values.h"
#include "hdf5/walk/render.h"
#include "hdf5/walk/walk.h"
#include "oracle/request.h"
#include "protocol/status.h"
#include "runtime/tool.h"

namespace scifuzz::hdf5 {
namespace {

constexpr std::size_t line_width = 80;
constexpr std::uint64_t strip_bytes = mebibyte;

// Each of these elements can bring any amount of memory with it.
constexpr std::uint64_t strip_pointers = 256;

// Wraps the elements of one array into lines that start with an index.
class Lines {
 public:
  Lines(const MemoryType& type, const Extents& shape, Unwritten* unwritten = nullptr)
      : unwritten_(unwritten),
        type_(type),
        shape_(shape.empty() ? Extents{1} : shape),
        size_(element_count(shape_)) {}
  Lines(const Lines&) = delete;
  Lines& operator=(const Lines&) = delete;
  ~Lines() {
    if (!line_.empty()) emit(line_ += '\n');
    if (gaps_ != 0) emit_line({"NOT SHOWN: each ? is " + std::string(never_written)});
  }

  void add(const Values& values) {
    for (std::uint64_t element = 0; element < values.count(); ++element, ++index_) {
      text_.clear();
      if (unwritten_ != nullptr && unwritten_->has(values::position_of(index_, shape_))) {
        text_ = '?';
        ++gaps_;
      } else {
        render(type_, values.element(element), text_, {.follows_references = true});
      }
      if (index_ + 1 < size_) text_ += ',';
      if (!line_.empty() && line_.size() + 1 + text_.size() > line_width) {
        emit(line_ += '\n');
        line_.clear();
      }
      if (line_.empty()) (line_ += joined(values::position_of(index_, shape_))) += ':';
      (line_ += ' ') += text_;
    }
  }

 private:
  Unwritten* unwritten_;
  std::uint64_t gaps_ = 0;
  const MemoryType& type_;
  Extents shape_;
  std::uint64_t size_;
  std::uint64_t index_ = 0;
  std::string line_;
  std::string text_;
};

void heading(const std::string& title, hid_t space) {
  const std::optional<Space> described = Space::describe(space);
  std::string shape = "?";
  if (described) {
    const bool is_null = H5Sget_simple_extent_type(*described->id) == H5S_NULL;
    shape = is_null ? "null" : described->shape.empty() ? "scalar" : joined(described->shape);
  }
  emit_line({title + " (" + shape + ')'});
}

Visit not_shown(Visit visit, const std::string& reason) {
  emit_line({"NOT SHOWN: " + reason});
  return visit;
}

class Dump : public Visitor {
 public:
  using Visitor::Visitor;

  Visit dataset(const Object& dataset) override {
    heading("DATASET " + dataset.path, H5Dget_space(dataset.id));
    if (const auto obstacle = obstacle_to_reading(dataset.id)) {
      return not_shown(Visit::skipped, *obstacle);
    }
    Unwritten unwritten{dataset.id};
    if (unwritten.is_all()) return not_shown(Visit::skipped, std::string("it is ") + never_written);
    remark_on_default_zeros(dataset.id, dataset.path);
    const auto space = Space::describe(H5Dget_space(dataset.id));
    const auto type = memory_type_for(*Handle{H5Dget_type(dataset.id)});
    return checked(space && type && print_strips(dataset.id, *space, *type, unwritten));
  }

  Visit attribute(const Object& owner, hid_t attribute, const std::string& name) override {
    heading("ATTRIBUTE " + owner.path + '@' + name, H5Aget_space(attribute));
    const auto space = Space::describe(H5Aget_space(attribute));
    const auto type = memory_type_for(*Handle{H5Aget_type(attribute)});
    if (!space || !type) return checked(false);
    Values values{*type, space->elements, budget()};
    if (values.read_attribute(attribute) != Visit::read) return checked(false);
    Lines{*type, space->shape}.add(values);
    return Visit::read;
  }

  void unreadable(const std::string& path) override {
    emit_line({"OBJECT " + path});
    not_shown(Visit::failed,
              "the library cannot open it, or cannot list all that is in it: " + last_reason());
  }

  Visit unreachable(const std::string& path) override {
    emit_line({"OBJECT " + path});
    return not_shown(Visit::skipped, link_out_of_reach);
  }

 private:
  static Visit checked(bool was_read) {
    return was_read ? Visit::read
                    : not_shown(Visit::failed, "the library cannot read it: " + last_reason());
  }

  bool print_strips(hid_t dataset, const Space& space, const MemoryType& type,
                    Unwritten& unwritten) {
    Lines lines{type, space.shape, unwritten.may_be_some() ? &unwritten : nullptr};
    const std::uint64_t limit =
        std::min(strip_bytes / type.size, type.owns_memory() ? strip_pointers : strip_bytes);
    for (Strips strips{space.shape, limit}; !strips.done(); strips.advance()) {
      const Slab slab = strips.current();
      Values values{type, element_count(slab.count), budget()};
      if (!space.select(slab) ||
          values.read_selection(dataset, *space.id, slab.count) != Visit::read) {
        return false;
      }
      lines.add(values);
    }
    return true;
  }
};

}  // namespace

Outcome dump(hid_t file) {
  Budget budget = archive_budget;
  budget.bytes_per_read = 2048 * mebibyte;  // An attribute is read whole, whatever it claims.
  Dump visitor{budget};
  visitor.follows_external_links = true;
  return walk(file, visitor);
}

}  // namespace scifuzz::hdf5
