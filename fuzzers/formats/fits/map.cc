#include "formats/fits/map.h"

#include "formats/fits/header.h"
#include "formats/fits/rules.h"
#include "formats/map_cursor.h"
#include "formats/packing.h"
#include "formats/tokens.h"

namespace scifuzz::fits {
namespace {

constexpr std::string_view signature = "SIMPLE  =";
constexpr std::uint64_t most_unpacked = 1024 * mebibyte;

class Parser {
 public:
  Parser(Bytes file, Purpose purpose, const std::function<void()>& on_progress)
      : draft_(file, purpose), size_(file.size()) {
    draft_.on_progress = on_progress;
    draft_.map.big_endian = true;
    draft_.map.is_addressed = true;
    draft_.map.resize = write_number;
  }

  Checked parse() && {
    is_gzipped(draft_.file) ? map_stream() : map_hdus();
    return {draft_.finish(), checksummed_};
  }

 private:
  void map_stream() {
    Cursor cursor{draft_, "gzip file", 0};
    cursor.field("header", FieldKind::data, 10);
    const Stated stream = cursor.stated("stream", FieldKind::data, cursor.remaining());
    if (draft_.purpose != Purpose::validating) return;
    const Unpacked inner = unpack(draft_.file, Packing::gzip, most_unpacked, draft_.on_progress);
    if (inner.content.size() >= most_unpacked)
      return draft_.leave_unchecked("it unpacks to more than 1 GiB");
    if (!draft_.require_that("gzip.stream"_rule, inner.is_whole, stream, "a whole one")) return;
    FormatMap map = check_file(inner.content, draft_.on_progress).map;
    for (Breach& breach : map.breaches) {
      breach.field.offset = stream.offset;
      breach.field.size = 0;
    }
    draft_.map = std::move(map);
    checksummed_ = inner.content.size();
  }

  void map_hdus() {
    std::optional<std::uint64_t> start = 0;
    for (draft_.subject = 1; draft_.goes_on(); ++draft_.subject) {
      if (start = map_hdu(*start); !start) return;
      if (*start >= size_ || !as_text(draft_.file).substr(*start).starts_with("XTENSION")) break;
      if (draft_.lists_fields()) draft_.map.valid_ends.push_back(*start);
    }
    const Stated rest{{std::min(*start, size_), 0}, 0, "file", "what follows the last HDU"};
    draft_.require_that("file.blocks"_rule, *start <= size_, rest, "padding");
    draft_.require_that("file.end"_rule, *start >= size_ || !draft_.goes_on(), rest, "XTENSION");
  }

  // Returns where the next one starts, where that can be known.
  std::optional<std::uint64_t> map_hdu(std::uint64_t start) {
    Header header{draft_, start};
    const std::uint64_t pixel = header.end() == 0 ? 0 : header.bytes_a_pixel("BITPIX", 1);
    const Stated axes = pixel == 0 ? Stated{} : header.count("NAXIS", 2);
    if (!axes || !draft_.require("value.most"_rule, axes, 0, 999)) return {};
    const bool has_groups = start == 0 && header.text("GROUPS") == "T";
    std::vector<Stated> factors;
    std::uint64_t elements = axes.value == 0 ? 0 : 1;
    for (std::uint64_t axis = 1; axis <= axes.value; ++axis) {
      if (!factors.emplace_back(header.count("NAXIS" + std::to_string(axis), 2 + axis))) return {};
      if (axis > 1 || !has_groups) elements = saturating_multiply(elements, factors.back().value);
    }
    if (start != 0 || has_groups) {
      const auto place = [&](std::uint64_t card) {
        return has_groups ? std::nullopt : std::optional{axes.value + card};
      };
      const Stated extra = factors.emplace_back(header.count("PCOUNT", place(3)));
      const Stated groups = factors.emplace_back(header.count("GCOUNT", place(4)));
      if (!has_groups && (!extra || !groups)) return {};
      elements =
          saturating_multiply(saturating_add(elements, extra.value), groups ? groups.value : 1);
    }
    const Range data{std::min(header.end(), size_), saturating_multiply(elements, pixel)};
    if (data.size > size_ - data.offset) {
      const Stated largest = std::ranges::max(factors, {}, &Stated::value);
      const std::uint64_t each = std::max(data.size / std::max(largest.value, 1UL), 1UL);
      draft_.require_that("data.within_file"_rule, false, largest, "what fits into the file",
                          (size_ - data.offset) / each);
      return {};
    }
    Cursor{draft_, "data", data.offset}.field("values", FieldKind::data, data.size);
    if (header.text("XTENSION") == "TABLE" || header.text("XTENSION") == "BINTABLE") {
      if (draft_.require("table.shape"_rule, axes, 2) &&
          draft_.require("table.shape"_rule, factors.back(), 1) &&
          draft_.require_that("table.shape"_rule, pixel == 1, header.field("BITPIX"), "8", 8))
        map_table(draft_, header, data);
    }
    if (draft_.purpose == Purpose::validating) check_sums(header, start, data);
    return header.end() + in_whole_blocks(data.size);
  }

  // Of 32-bit words, in ones' complement. What the file lacks of it counts as zeros.
  [[nodiscard]] std::uint64_t sum_of(const Range& range, std::uint64_t sum) const {
    constexpr std::uint64_t at_once = 16 * mebibyte;
    for (std::uint64_t start = range.offset; start < std::min(range.end(), size_);
         start += at_once) {
      const std::uint64_t end = std::min({start + at_once, range.end(), size_});
      for (std::uint64_t at = start; at < end; ++at)
        sum += std::uint64_t{draft_.file[at]} << (24 - at % 4 * 8);
      while (sum >> 32 != 0) sum = (sum & 0xffffffff) + (sum >> 32);
      draft_.on_progress();
    }
    return sum;
  }

  void check_sums(const Header& header, std::uint64_t start, const Range& data) {
    const std::string stated{header.text("DATASUM")};
    const bool has_own_sum = !stated.empty();
    if (!has_own_sum && header.text("CHECKSUM").empty()) return;
    const std::uint64_t sum = sum_of({data.offset, in_whole_blocks(data.size)}, 0);
    const bool holds = !has_own_sum || std::strtoull(stated.c_str(), nullptr, 10) == sum;
    checksummed_ += data.size;
    if (!draft_.require_that("data.checksum"_rule, holds, header.field("DATASUM"),
                             "the data's sum"))
      return;
    // Editing a header makes this one stale, which says nothing of data that have their own.
    draft_.require_that(
        "hdu.checksum"_rule,
        header.text("CHECKSUM").empty() || sum_of({start, data.offset - start}, sum) == 0xffffffff,
        header.field("CHECKSUM"), "one that makes the sum -0");
  }

  MapDraft draft_;
  std::uint64_t size_;
  std::uint64_t checksummed_ = 0;
};

}  // namespace

bool is_fits(Bytes file) {
  return as_text(is_gzipped(file) ? unpack(file, Packing::gzip, signature.size()).content : file)
      .starts_with(signature);
}

FormatMap map_file(Bytes file, Purpose purpose) {
  return is_fits(file) ? Parser{file, purpose, [] {}}.parse().map : FormatMap{};
}

Checked check_file(Bytes file, const std::function<void()>& on_progress) {
  return Parser{file, Purpose::validating, on_progress}.parse();
}

}  // namespace scifuzz::fits
