#include "formats/hdf5/storage.h"

#include <algorithm>

#include "formats/hdf5/bodies.h"
#include "formats/hdf5/frames.h"
#include "formats/hdf5/map.h"

namespace scifuzz::hdf5::map {
namespace {

constexpr std::uint64_t most_values = 8 * kibibyte;

// One dataset's messages, as the file now has them.
class Dataset {
 public:
  Dataset(Buffer& file, std::uint64_t owner)
      : file_(file), map_(map_file(file)), frames_(frames_of(map_, file)) {
    constexpr std::uint8_t shared_flag = 2;
    std::erase_if(frames_, [&](const Frame& frame) {
      return frame.owner != owner || (file[frame.flags_offset()] & shared_flag) != 0;
    });
    if (const Frame* type = find(Message::datatype))
      element_size_ = element_size_in(body_of(*type));
    if (const Frame* space = find(Message::dataspace)) space_ = Dataspace::from(body_of(*space));
  }

  // Each of these leaves the object out of date where it returns true.
  bool fit_fill_value(Message kind) {
    const Frame* frame = find(kind);
    const Field* size = frame == nullptr ? nullptr : map_.field_for(Part::stored_size, frame->body);
    if (size == nullptr || element_size_ == 0) return false;
    const std::uint64_t stated = map_.get(file_, *size);
    return stated != 0 && stated != element_size_ && resize_tail(*frame, *size, element_size_);
  }

  void fit_layout() {
    const Frame* frame = find(Message::layout);
    if (frame == nullptr || !space_ || element_size_ == 0 || frame->body.size < 2) return;
    const Bytes body = body_of(*frame);
    const std::uint64_t bytes = saturating_multiply(element_count(space_->extents), element_size_);
    const Field* size = map_.field_for(Part::stored_size, frame->body);
    const Field* place = map_.field_for(Part::storage_address, frame->body);
    if (body[0] < 3) return;
    switch (body[1]) {
      case compact:
        if (size != nullptr) resize_tail(*frame, *size, bytes);
        break;
      case contiguous:
        if (size != nullptr && place != nullptr) fit_contiguous(*place, *size, bytes);
        break;
      case chunked: fit_chunks(*frame); break;
      default: break;
    }
  }

 private:
  [[nodiscard]] const Frame* find(Message kind) const {
    const auto found = std::find_if(frames_.begin(), frames_.end(),
                                    [&](const Frame& frame) { return frame.kind == kind; });
    return found == frames_.end() ? nullptr : &*found;
  }

  [[nodiscard]] Bytes body_of(const Frame& frame) const {
    return Bytes{file_}.subspan(frame.body.offset, frame.body.size);
  }

  // For a message that ends with a size and that many bytes.
  bool resize_tail(const Frame& frame, const Field& size, std::uint64_t bytes) {
    if (bytes > most_values) return false;
    const std::uint64_t head = size.end() - frame.body.offset;
    const Bytes old = body_of(frame).subspan(head);
    Buffer body = repeated(body_of(frame), head);
    map_.set(body, {head - size.size, size.size}, bytes);
    const Buffer tail = repeated(old.first(std::min(old.size(), map_.get(file_, size))), bytes);
    body.insert(body.end(), tail.begin(), tail.end());
    return rewrite_message(map_, file_, frame, body);
  }

  void fit_contiguous(const Field& place, const Field& size, std::uint64_t bytes) {
    const std::uint64_t stored = map_.get(file_, size);
    const std::uint64_t at = saturating_add(map_.get(file_, place), map_.base_address);
    map_.set(file_, size, bytes);
    if (bytes != 0 && bytes <= stored) return;
    if (bytes == 0 || bytes > most_values || saturating_add(at, stored) > file_.size())
      return map_.set(file_, place, nowhere);
    const Buffer values = repeated(Bytes{file_}.subspan(at, stored), bytes);
    map_.set(file_, place, file_.size() - map_.base_address);
    map_.extend(file_, values);
  }

  // A chunk has an extent for each axis, and last the element's size.
  void fit_chunks(const Frame& frame) {
    const bool is_tree = body_of(frame)[0] == 3;
    const Field* rank = map_.field_for(Part::chunk_rank, frame.body);
    const Field* index = map_.field_for(Part::storage_address, frame.body);
    std::vector<Field> old;
    std::copy_if(map_.fields.begin(), map_.fields.end(), std::back_inserter(old),
                 [&](const Field& field) {
                   return field.role == Part::chunk_extent && frame.body.holds(field);
                 });
    if (rank == nullptr || old.empty() || index == nullptr || space_->extents.size() >= 0xff)
      return;
    std::vector<std::uint64_t> extents;
    extents.reserve(space_->extents.size() + 1);
    for (std::size_t axis = 0; axis < space_->extents.size(); ++axis)
      extents.push_back(axis + 1 < old.size() ? map_.get(file_, old[axis]) : 1);
    extents.push_back(element_size_);
    // The old B-tree says where each chunk is, and so holds for any extent of the dataset.
    if (is_tree && extents.size() == old.size() && map_.get(file_, old.back()) == element_size_)
      return;

    map_.set(file_, *index, nowhere);
    map_.set(file_, *rank, extents.size());
    Buffer body = repeated(body_of(frame), old[0].offset - frame.body.offset);
    // In the newer message the extents have the fewest bytes that hold them all.
    const std::uint64_t width =
        is_tree ? 4 : bytes_for(*std::max_element(extents.begin(), extents.end()));
    if (!is_tree) body.back() = static_cast<std::uint8_t>(width);
    for (const std::uint64_t extent : extents) {
      body.resize(body.size() + width);
      map_.set(body, {body.size() - width, width}, extent);
    }
    const Bytes rest = body_of(frame).subspan(old.back().end() - frame.body.offset);
    body.insert(body.end(), rest.begin(), rest.end());
    rewrite_message(map_, file_, frame, body);
  }

  Buffer& file_;
  FormatMap map_;
  std::vector<Frame> frames_;
  std::uint64_t element_size_ = 0;
  std::optional<Dataspace> space_;
};

}  // namespace

void fit_storage(Buffer& file, std::uint64_t owner) {
  std::optional<Dataset> dataset{std::in_place, file, owner};
  for (const Message kind : {Message::fill_value, Message::old_fill_value}) {
    if (dataset->fit_fill_value(kind)) dataset.emplace(file, owner);
  }
  dataset->fit_layout();
}

}  // namespace scifuzz::hdf5::map
