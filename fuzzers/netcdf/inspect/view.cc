#include <charconv>
#include <cmath>
#include <map>

#include "base/text.h"
#include "hdf5/inspect/dataset_array.h"
#include "netcdf/inspect/content.h"
#include "oracle/numbers.h"

namespace scifuzz::netcdf {
namespace {

using Texts = std::vector<std::string>;

constexpr std::uint64_t most_values_shown = 5000;

std::string list(const Texts& items, std::string_view separator = ",") {
  return items.empty() ? "-" : printable(joined(items, separator));
}

std::string python_repr(double number) {
  if (std::isnan(number)) return "nan";
  if (std::isinf(number)) return number < 0 ? "-inf" : "inf";
  const double size = std::fabs(number);
  const bool is_plain = size == 0 || (size >= 1e-4 && size < 1e16);
  std::array<char, 32> digits{};
  char* end = std::to_chars(digits.data(), digits.data() + digits.size(), number,
                            is_plain ? std::chars_format::fixed : std::chars_format::scientific)
                  .ptr;
  const std::string text{digits.data(), end};
  return is_plain && text.find('.') == std::string::npos ? text + ".0" : text;
}

class View : public hdf5::Printer {
 public:
  void group(const std::string& path) override { groups_.push_back({printable(path)}); }

  void dimension(int id, const std::string& name, std::uint64_t length,
                 bool is_unlimited) override {
    groups_.back().dimensions[id] =
        line("D", name, {std::to_string(length), is_unlimited ? "1" : "0"});
  }

  bool begin(const hdf5::Heading& heading) override {
    if (heading.kind != hdf5::Heading::array) return false;
    Texts lengths;
    for (const std::uint64_t length : *heading.shape)
      lengths.push_back(length == unlimited ? "?" : std::to_string(length));
    groups_.back().variables +=
        line("V", heading.name, {heading.type, list(*heading.axes), list(lengths)});
    heading_ = heading;
    numbers_.clear();
    return heading.holds_numbers && element_count(*heading.shape) <= most_values_shown;
  }

  void value(const hdf5::MemoryType& type, const std::uint8_t* element,
             hid_t /*location*/) override {
    const long double number = values::number_at(*hdf5::number_type(type), element);
    numbers_.push_back(python_repr(static_cast<double>(number)));
  }

  Visit end(Visit visit, const std::string& reason) override {
    if (visit == Visit::read) values_ += line("X", heading_.name, {list(numbers_, " ")});
    if (visit != Visit::read) remark(heading_.path, "no values: " + reason);
    return Visit::read;
  }

  Outcome finish(const Outcome& walked, const std::string& error) override {
    if (walked.skipped != 0 || !error.empty()) {
      emit("ERROR\t" +
           (walked.skipped != 0 ? "child failed: groups are nested too deeply" : error) + '\n');
      return Outcome::rejected;
    }
    for (const GroupLines& group : groups_) {
      emit("G\t" + group.path + '\n');
      for (const auto& [id, text] : group.dimensions) emit(text);
      emit(group.variables);
    }
    emit(values_);
    return walked;
  }

 private:
  struct GroupLines {
    std::string path;
    std::map<int, std::string> dimensions = {};
    std::string variables = {};
  };

  [[nodiscard]] std::string line(const std::string& kind, const std::string& name,
                                 const Texts& rest) const {
    return joined(Texts{kind, groups_.back().path, printable(name), joined(rest, "\t")}, "\t") +
           '\n';
  }

  std::vector<GroupLines> groups_;
  hdf5::Heading heading_{hdf5::Heading::unopened, {}};
  Texts numbers_;
  std::string values_;
};

}  // namespace

std::unique_ptr<hdf5::Printer> make_view() { return std::make_unique<View>(); }

}  // namespace scifuzz::netcdf
