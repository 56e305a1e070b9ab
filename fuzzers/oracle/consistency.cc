#include "oracle/consistency.h"

#include <fcntl.h>

#include <algorithm>
#include <filesystem>
#include <set>
#include <utility>

#include "base/descriptor.h"
#include "base/text.h"
#include "oracle/buffers.h"
#include "protocol/status.h"
#include "runtime/tool.h"

namespace scifuzz::values {
namespace {

using Way = Request::Way;

// The reference has a marker of its own, so that two reads which skip the same element differ.
constexpr std::uint8_t reference_marker = 0x5a;

constexpr std::uint64_t strip_bytes = mebibyte;
constexpr std::uint64_t strip_texts = 16384;
constexpr std::uint64_t strip_pointers = 1024;
constexpr std::uint64_t most_strips_read_whole = 64;
constexpr std::uint64_t largest_image = 128 * mebibyte;

// These cost a call for each element or row.
constexpr std::uint64_t sampled_rows = 8;
constexpr std::uint64_t mapped_elements = 48;
constexpr std::uint64_t most_rebuilt_rows = 4096;

// About what all the reads of a small array take.
constexpr Consistency::Seconds time_for_an_array{0.005};
constexpr std::uint64_t most_elements_hurried = 1024;

// As repro counts it, so that a busy machine leaves as much time as an idle one.
Consistency::Seconds time_used() { return Consistency::Seconds{status().seconds_used}; }

double weight_of(const Extents& shape) {
  constexpr double overhead = 1e5;
  return overhead + std::min(static_cast<double>(element_count(shape)), 1e9);
}

Request row_of(const Request& strip, std::uint64_t row) {
  Request request = Request::single(strip.position(row * strip.count.back()));
  request.way = Way::slab;
  request.count.back() = strip.count.back();
  return request;
}

Request strided_part(Request strip, std::uint64_t stride, std::uint64_t offset) {
  strip.way = Way::strided;
  for (std::size_t axis = 0; axis < strip.count.size(); ++axis) {
    const std::uint64_t skipped = std::min(offset, strip.count[axis] - 1);
    strip.start[axis] += skipped;
    strip.count[axis] = (strip.count[axis] - skipped - 1) / stride + 1;
    strip.stride[axis] = stride;
  }
  return strip;
}

Request mapped_corner(Request strip) {
  strip.way = Way::mapped;
  std::uint64_t room = mapped_elements;
  for (std::size_t axis = strip.count.size(); axis-- > 0;) {
    const auto kept = std::min<std::uint64_t>({strip.count[axis], room, 4});
    strip.start[axis] += strip.count[axis] - kept;
    room /= strip.count[axis] = kept;
  }
  return strip;
}

// Where in a larger slab's memory each element of a read lies, without a division for each.
std::vector<std::uint64_t> offsets_within(const Request& slab, const Request& part) {
  Extents steps(slab.count.size());
  std::uint64_t step = 1;
  std::uint64_t first = 0;
  for (std::size_t axis = steps.size(); axis-- > 0; step *= slab.count[axis]) {
    steps[axis] = step * part.stride[axis];
    first += step * (part.start[axis] - slab.start[axis]);
  }
  std::vector<std::uint64_t> offsets{first};
  offsets.reserve(part.size());
  for (std::size_t turn = 0; turn < steps.size(); ++turn) {
    const std::size_t axis = part.way == Way::mapped ? turn : steps.size() - 1 - turn;
    const std::size_t inner = offsets.size();
    for (std::size_t index = 0; index < inner * (part.count[axis] - 1); ++index) {
      offsets.push_back(offsets[index] + steps[axis]);
    }
  }
  return offsets;
}

}  // namespace

class ArrayCheck {
 public:
  ArrayCheck(Consistency& totals, Array& array, std::vector<Peer>& peers)
      : totals_(totals), array_(array), peers_(peers) {}

  // The first and the last strip, and the others as long as there is time.
  Visit run(Consistency::Seconds deadline) {
    const std::uint64_t limit =
        std::min(strip_bytes / array_.element_size, array_.holds_pointers ? strip_pointers
                                                    : array_.number       ? strip_bytes
                                                                          : strip_texts);
    Strips strips{array_.shape, limit};
    Strips last = strips;
    last.skip_to_last();
    const std::uint64_t elements = element_count(array_.shape);
    const bool fits = elements / most_strips_read_whole <= limit;
    if (fits) whole_ = array_.read(Request::whole(array_.shape), unwritten_byte);

    if (!check_strip(last.current())) return Visit::failed;
    if (fits && !whole_) fails("a whole read", array_, Request::whole(array_.shape));
    if (!fits) Consistency::skip(array_.name, "the whole read: it is too large to hold");
    std::uint64_t left = elements - strip_.size();
    for (bool is_first = true; left != 0; is_first = false, strips.advance()) {
      if (!is_first && time_used() > deadline) {
        return Consistency::skip(array_.name, std::to_string(left) + " of " +
                                                  std::to_string(elements) +
                                                  " elements: out of time, so raise --timeout");
      }
      if (!check_strip(strips.current())) return Visit::failed;
      left -= strip_.size();
    }
    return Visit::read;
  }

  Visit run_briefly() {
    strip_ = Request::whole(array_.shape);
    reference_ = array_.read(strip_, reference_marker);
    reference_call_ = array_.describe(strip_);
    if (!reference_) return Visit::failed;
    compare("a single-element read", array_, Request::single(strip_.position(strip_.size() - 1)));
    return Visit::read;
  }

  Visit run_whole() {
    strip_ = Request::whole(array_.shape);
    reference_ = array_.read(strip_, reference_marker);
    reference_call_ = array_.describe(strip_);
    if (!reference_) return Visit::failed;
    compare("a second read", array_, strip_);
    compare_conversions(strip_);
    for (Peer& peer : peers_) compare(peer.route, *peer.array, strip_);
    return Visit::read;
  }

 private:
  struct Difference {
    std::uint64_t in_reference;
    std::uint64_t in_read;
  };

  bool check_strip(const Slab& slab) {
    strip_ = Request::of(slab);
    reference_ = array_.read(strip_, reference_marker);
    reference_call_ = array_.describe(strip_);
    if (!reference_) return false;
    const bool is_array = !slab.count.empty();
    const bool strip_is_right = !is_array || check_rows();

    if (whole_) {
      judge("a whole read", array_, Request::whole(array_.shape), *whole_,
            find_difference(strip_, *whole_, index_of(strip_.start, array_.shape)));
    }
    for (const std::uint64_t index : std::set{0UL, strip_.size() / 2, strip_.size() - 1}) {
      compare("a single-element read", array_, Request::single(strip_.position(index)));
    }
    if (is_array && array_.can_map) compare("a mapped read", array_, mapped_corner(strip_));
    // Where the strip is wrong, so is the same call with another type or by another route.
    const Request block = strip_is_right ? strip_ : row_of(strip_, 0);
    if (is_array) {
      for (const auto& [stride, offset] : {std::pair{2U, 0U}, {2U, 1U}, {3U, 0U}}) {
        compare("a strided read", array_, strided_part(block, stride, offset));
      }
    }
    compare_conversions(block);
    for (Peer& peer : peers_) compare_peer(peer, block);
    return true;
  }

  void compare_conversions(const Request& block) {
    for (const Element type : {Element::float64, Element::float32, Element::int32}) {
      Request converted = block;
      converted.as = type;
      if (array_.number && array_.number != type) compare("a converted read", array_, converted);
    }
  }

  // Rows are the plainest read. If the strip differs from them, they become the reference, so that
  // the other reads are not blamed for its fault.
  bool check_rows() {
    const std::uint64_t rows = strip_.size() / strip_.count.back();
    for (std::uint64_t sample = 0; sample < std::min(rows, sampled_rows); ++sample) {
      const std::uint64_t row =
          rows <= sampled_rows ? sample : (rows - 1) * sample / (sampled_rows - 1);
      if (compare("a row read", array_, row_of(strip_, row))) continue;
      std::optional<Cells> by_rows = array_.read(row_of(strip_, 0), reference_marker);
      for (std::uint64_t next = 1; by_rows && next < rows; ++next) {
        const auto more = rows <= most_rebuilt_rows
                              ? array_.read(row_of(strip_, next), reference_marker)
                              : std::nullopt;
        more ? by_rows->append(*more) : by_rows.reset();
      }
      if (by_rows) {
        reference_ = std::move(by_rows);
        reference_call_ = "each row by itself";
      }
      return false;
    }
    return true;
  }

  void compare_peer(Peer& peer, Request request) {
    if (!is_within(request.start, peer.array->shape)) return;
    for (std::size_t axis = 0; axis < request.count.size(); ++axis) {
      request.count[axis] =
          std::min(request.count[axis], peer.array->shape[axis] - request.start[axis]);
    }
    compare(peer.route, *peer.array, request);
  }

  bool compare(const std::string& kind, Array& source, const Request& request) {
    if (time_used() > totals_.deadline_) {
      if (!std::exchange(ran_out_, true))
        Consistency::skip(array_.name, "some reads: out of time, so raise --timeout");
      return true;
    }
    const std::optional<Cells> cells = source.read(request, unwritten_byte);
    if (!cells) return fails(kind, source, request);
    if (cells->has_range_error && all_fit(request)) {
      report(kind + " reports a range error",
             source.describe(request) + " does so, and every value fits");
    }
    return judge(kind, source, request, *cells, find_difference(request, *cells, 0));
  }

  [[nodiscard]] bool all_fit(const Request& part) const {
    const std::vector<std::uint64_t> offsets = offsets_within(strip_, part);
    return std::all_of(offsets.begin(), offsets.end(), [&](std::uint64_t offset) {
      return !reference_->looks_unwritten(offset) && reference_->fits(offset, part.as.value());
    });
  }

  // The elements of `part` are in `cells` from `first` on.
  std::optional<Difference> find_difference(const Request& part, const Cells& cells,
                                            std::uint64_t first) {
    ++totals_.reads_;
    totals_.elements_ += part.size();
    if (cells.number() && cells.number() == reference_->number() && part.way == Way::slab &&
        part.size() == strip_.size() &&
        as_text(cells.bytes(first, part.size())) == as_text(reference_->bytes(0, part.size()))) {
      return {};
    }
    std::uint64_t index = first;
    for (const std::uint64_t offset : offsets_within(strip_, part)) {
      if (!reference_->agrees(offset, cells, index) &&
          !(array_.may_lack_values && reference_->looks_unwritten(offset))) {
        return Difference{offset, index};
      }
      ++index;
    }
    return {};
  }

  bool judge(const std::string& kind, const Array& source, const Request& request,
             const Cells& cells, std::optional<Difference> difference) {
    if (!difference) return true;
    report(kind + " differs", "at (" + joined(strip_.position(difference->in_reference)) + "), " +
                                  source.describe(request) + " gives " +
                                  cells.text(difference->in_read) + ", and " + reference_call_ +
                                  " gives " + reference_->text(difference->in_reference));
    return false;
  }

  bool fails(const std::string& kind, const Array& source, const Request& request) {
    report(kind + " fails", source.describe(request) + " fails (" + last_reason() + "), and " +
                                reference_call_ + " does not");
    return false;
  }

  void report(const std::string& what, const std::string& detail) {
    if (reported_.insert(what).second) {
      emit_event(Event::wrong_value, {array_.library + ": " + what, array_.name, detail});
    }
  }

  Consistency& totals_;
  Array& array_;
  std::vector<Peer>& peers_;
  std::optional<Cells> whole_;
  Request strip_;
  std::optional<Cells> reference_;
  std::string reference_call_;
  std::set<std::string> reported_;
  bool ran_out_ = false;
};

Consistency::Consistency(Seconds time_limit) : deadline_(0.75 * time_limit) {}

void Consistency::announce(const Extents& shape) {
  weight_left_ += weight_of(shape);
  ++announced_;
}

bool Consistency::must_hurry(const Array& array) const {
  const auto left = static_cast<double>(announced_ - std::min(announced_, arrays_));
  return element_count(array.shape) <= most_elements_hurried && array.element_size <= kibibyte &&
         (!knows_every_array_ || deadline_ - time_used() < left * time_for_an_array);
}

Visit Consistency::check(Array& array, std::vector<Peer>& peers) {
  const double weight = weight_of(array.shape);
  const double share =
      weight / std::max(weight, std::exchange(weight_left_, weight_left_ - weight));
  const Seconds now = time_used();
  if (element_count(array.shape) == 0) return Visit::read;
  if (now > deadline_) return skip(array.name, "all of it: out of time, so raise --timeout");
  const bool hurries = peers.empty() && must_hurry(array);
  ++arrays_;
  hurried_ += hurries ? 1 : 0;
  if (hurries) return ArrayCheck{*this, array, peers}.run_briefly();
  return ArrayCheck{*this, array, peers}.run(now + (deadline_ - now) * share);
}

Visit Consistency::check_whole(Array& array, std::vector<Peer>& peers) {
  const std::uint64_t bytes = saturating_multiply(element_count(array.shape), array.element_size);
  if (bytes > largest_image) return skip(array.name, "all of it: it is too large to hold");
  return bytes == 0 ? Visit::read : ArrayCheck{*this, array, peers}.run_whole();
}

void Consistency::limit_census(Budget& budget) {
  if (time_used() <= deadline_ / 8) return;
  budget.is_out_of_time = true;
  knows_every_array_ = false;
}

void Consistency::limit_check(Budget& budget) const {
  if (time_used() <= deadline_ || std::exchange(budget.is_out_of_time, true)) return;
  skip("/", "the remaining objects: out of time, so raise --timeout");
}

std::optional<Buffer> Consistency::image_of(const std::string& path) {
  if (std::filesystem::file_size(path) > largest_image) {
    skip("/", "reads from memory: the file is larger than " +
                  std::to_string(largest_image / mebibyte) + " MiB");
    return {};
  }
  return read_regular_file(Descriptor{open(path.c_str(), O_RDONLY)}.get(), "the file");
}

Visit Consistency::skip(const std::string& object, const std::string& reason) {
  emit_event(Event::lack, {"", object, reason});
  return Visit::skipped;
}

Outcome Consistency::damaged(const std::string& reason) {
  emit_event(Event::damage, {"", "", reason});
  return Outcome::rejected;
}

Outcome Consistency::finish(const Outcome& walked) const {
  if (walked.failed != 0) {
    return damaged("the library cannot read " + std::to_string(walked.failed) +
                   " of its objects, first " + scifuzz::text_of(status().refusal));
  }
  if (hurried_ != 0) {
    skip("/", "all but two reads of " + std::to_string(hurried_) +
                  " small arrays: short of time, so raise --timeout");
  }
  emit_event(Event::compared,
             {std::to_string(reads_), std::to_string(elements_), std::to_string(arrays_)});
  return walked;
}

}  // namespace scifuzz::values
