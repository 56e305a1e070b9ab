#include "hdf5/api/space.h"
#include "hdf5/api/values.h"
#include "hdf5/inspect/printer.h"
#include "hdf5/inspect/stored_values.h"
#include "hdf5/walk/walk.h"
#include "oracle/request.h"

namespace scifuzz::hdf5 {
namespace {

constexpr std::uint64_t strip_bytes = mebibyte;
// Each of these elements can bring any amount of memory with it.
constexpr std::uint64_t strip_pointers = 256;

class Content : public Visitor {
 public:
  explicit Content(Printer& printer) : Visitor(printer.budget), printer_(printer) {
    follows_external_links = true;
    visits_every_path = printer.is_exhaustive;
  }

  Visit group(const Object& group) override {
    printer_.group(group.path);
    return Visit::read;
  }

  Visit dataset(const Object& dataset) override {
    const auto space = Space::describe(H5Dget_space(dataset.id));
    if (!begin({Heading::array, dataset.path}, space)) return Visit::read;
    if (const auto obstacle = obstacle_to_reading(dataset.id))
      return printer_.end(Visit::skipped, *obstacle);
    Unwritten unwritten{dataset.id};
    if (unwritten.is_all() && !printer_.is_exhaustive)
      return printer_.end(Visit::skipped, std::string("it is ") + never_written);
    remark_on_default_zeros(dataset.id, dataset.path);
    const auto type = memory_type_for(*Handle{H5Dget_type(dataset.id)});
    return end(space && type && print_strips(dataset.id, *space, *type, unwritten));
  }

  Visit attribute(const Object& owner, hid_t attribute, const std::string& name) override {
    const auto space = Space::describe(H5Aget_space(attribute));
    if (!begin({Heading::attribute, owner.path, name}, space)) return Visit::read;
    const auto type = memory_type_for(*Handle{H5Aget_type(attribute)});
    if (!space || !type) return end(false);
    Values values{*type, space->elements, budget()};
    if (values.read_attribute(attribute) != Visit::read) return end(false);
    for (std::uint64_t index = 0; index < values.count(); ++index)
      printer_.value(*type, values.element(index), owner.id);
    return end(true);
  }

  void unreadable(const std::string& path) override {
    printer_.begin({Heading::unopened, path});
    printer_.end(Visit::failed,
                 "the library cannot open it, or cannot list all that is in it: " + last_reason());
  }

  Visit unreachable(const std::string& path) override {
    printer_.begin({Heading::unopened, path});
    return printer_.end(Visit::skipped, link_out_of_reach);
  }

 private:
  bool begin(Heading heading, const std::optional<Space>& space) {
    if (space) heading.shape = space->shape;
    heading.is_null = space && H5Sget_simple_extent_type(*space->id) == H5S_NULL;
    return printer_.begin(heading);
  }

  Visit end(bool was_read) {
    return printer_.end(read_if(was_read),
                        was_read ? "" : "the library cannot read it: " + last_reason());
  }

  bool print_strips(hid_t dataset, const Space& space, const MemoryType& type,
                    Unwritten& unwritten) {
    const std::uint64_t limit =
        std::min(strip_bytes / type.size, type.owns_memory() ? strip_pointers : strip_bytes);
    std::uint64_t index = 0;
    for (Strips strips{space.shape, limit}; !strips.done(); strips.advance()) {
      const Slab slab = strips.current();
      Values values{type, element_count(slab.count), budget()};
      if (!space.select(slab) ||
          values.read_selection(dataset, *space.id, slab.count) != Visit::read)
        return false;
      for (std::uint64_t element = 0; element < values.count(); ++element, ++index) {
        if (unwritten.may_be_some() && unwritten.has(values::position_of(index, space.shape))) {
          printer_.unwritten_value();
        } else {
          printer_.value(type, values.element(element), dataset);
        }
      }
    }
    return true;
  }

  Printer& printer_;
};

}  // namespace

Outcome print_content(hid_t file, Printer& printer) {
  Content content{printer};
  return printer.finish(walk(file, content), {});
}

}  // namespace scifuzz::hdf5
