#include "base/text.h"
#include "hdf5/inspect/printer.h"
#include "hdf5/inspect/stored_values.h"
#include "hdf5/walk/render.h"
#include "oracle/request.h"

namespace scifuzz::hdf5 {
namespace {

constexpr std::size_t line_width = 80;

class Dump : public Printer {
 public:
  // An attribute is read whole, whatever it claims.
  Dump() { budget.bytes_per_read = 2048 * mebibyte; }

  bool begin(const Heading& heading) override {
    const std::string shape = !heading.shape           ? " (?)"
                              : heading.is_null        ? " (null)"
                              : heading.shape->empty() ? " (scalar)"
                                                       : " (" + joined(*heading.shape) + ')';
    const std::string title = heading.kind == Heading::array ? "DATASET " + heading.path + shape
                              : heading.kind == Heading::unopened
                                  ? "OBJECT " + heading.path
                                  : "ATTRIBUTE " + heading.path + '@' + heading.name + shape;
    emit(printable(title) + '\n');
    shape_ = heading.shape && !heading.shape->empty() ? *heading.shape : Extents{1};
    size_ = element_count(shape_);
    return true;
  }

  void value(const MemoryType& type, const std::uint8_t* element, hid_t /*location*/) override {
    render(type, element, text_, {.follows_references = true});
    wrap();
  }

  void unwritten_value() override {
    text_ = '?';
    has_gaps_ = true;
    wrap();
  }

  Visit end(Visit visit, const std::string& reason) override {
    if (!line_.empty()) emit(std::exchange(line_, {}) + '\n');
    if (std::exchange(has_gaps_, false))
      emit("NOT SHOWN: each ? is " + std::string(never_written) + '\n');
    if (visit != Visit::read) emit("NOT SHOWN: " + printable(reason) + '\n');
    index_ = 0;
    return visit;
  }

 private:
  // Each line starts with the index of its first element.
  void wrap() {
    if (index_ + 1 < size_) text_ += ',';
    if (!line_.empty() && line_.size() + 1 + text_.size() > line_width) {
      emit(line_ += '\n');
      line_.clear();
    }
    if (line_.empty()) (line_ += joined(values::position_of(index_, shape_))) += ':';
    (line_ += ' ') += text_;
    text_.clear();
    ++index_;
  }

  Extents shape_;
  std::uint64_t size_ = 0;
  std::uint64_t index_ = 0;
  bool has_gaps_ = false;
  std::string line_;
  std::string text_;
};

}  // namespace

std::unique_ptr<Printer> make_dump() { return std::make_unique<Dump>(); }

}  // namespace scifuzz::hdf5
