#include "formats/hdf5/remodel.h"

#include <algorithm>

#include "base/little_endian.h"
#include "formats/hdf5/random_bodies.h"
#include "formats/hdf5/storage.h"

namespace scifuzz::hdf5::map {
namespace {

constexpr std::uint8_t shared_flag = 2;

std::string_view name_of(const Attribute& attribute) {
  const std::string_view name = as_text(attribute.name);
  return name.substr(0, name.find('\0'));
}

}  // namespace

const Frame* Remodeller::pick(Message kind) {
  std::vector<const Frame*> fitting;
  for (const Frame& frame : frames_) {
    if (frame.kind == kind && (file_[frame.flags_offset()] & shared_flag) == 0)
      fitting.push_back(&frame);
  }
  return fitting.empty() ? nullptr : random_.pick(fitting);
}

Bytes Remodeller::body_of(const Frame& frame) const {
  return Bytes{file_}.subspan(frame.body.offset, frame.body.size);
}

bool Remodeller::describe_anew(const Frame* frame, Bytes body) {
  if (frame == nullptr || !rewrite_message(map_, file_, *frame, body)) return false;
  fit_storage(file_, frame->owner);
  return true;
}

bool Remodeller::retype() {
  const Buffer type = random_type(random_);
  return describe_anew(pick(Message::datatype), type);
}

bool Remodeller::reshape() {
  const Buffer space = random_space(random_);
  return describe_anew(pick(Message::dataspace), space);
}

bool Remodeller::edit_attribute(const std::function<void(Attribute&)>& edit) {
  const Frame* frame = pick(Message::attribute);
  std::optional<Attribute> attribute =
      frame == nullptr ? std::nullopt : Attribute::from(body_of(*frame));
  if (!attribute) return false;
  edit(*attribute);
  const std::optional<Buffer> body = attribute->encode();
  return body && rewrite_message(map_, file_, *frame, *body);
}

void Remodeller::retype_or_reshape(Attribute& attribute) {
  // The bits of its flags say that the datatype and the dataspace are shared.
  if (random_.below(2) == 0) {
    attribute.dataspace = random_space(random_);
    attribute.head[1] &= 1U;
    return;
  }
  attribute.datatype = random_type(random_);
  attribute.head[1] &= 2U;
  if (holds_addresses(attribute.datatype)) attribute.values.clear();
}

bool Remodeller::add_attribute(const Attribute& attribute) {
  const Frame* place = pick(random_.below(4) == 0 ? Message::link_info : Message::dataspace);
  const std::optional<Buffer> body = attribute.encode();
  if (place == nullptr || !body) return false;
  for (const Frame& frame : frames_) {
    if (frame.owner != place->owner || frame.kind != Message::attribute) continue;
    const std::optional<Attribute> other = Attribute::from(body_of(frame));
    if (other && name_of(*other) == name_of(attribute))
      return rewrite_message(map_, file_, frame, *body);
  }
  if (place->body.size < continuation_size) return false;
  Buffer messages;
  append_message(messages, *place, place->kind, file_[place->flags_offset()], body_of(*place));
  append_message(messages, *place, Message::attribute, 0, *body);
  continue_in_new_block(map_, file_, *place, messages);
  return true;
}

bool Remodeller::remove_attribute() {
  const Frame* frame = pick(Message::attribute);
  if (frame == nullptr) return false;
  map_.set(file_, frame->type, static_cast<std::uint64_t>(Message::nil));
  map_.set(file_, {frame->flags_offset(), frame->body.end() - frame->flags_offset()}, 0);
  return true;
}

bool Remodeller::rename_link(const std::function<std::string(std::string_view)>& new_name) {
  const Frame* frame = pick(Message::link);
  if (frame == nullptr) return false;
  const Field* length = map_.field_for(Part::link_name_length, frame->body);
  const Field* old = map_.field_for(Part::link_name, frame->body);
  if (old == nullptr) return false;
  const std::string name = new_name(as_text(file_).substr(old->offset, old->size));
  // The length gets two bytes, which its flags say.
  Buffer body = repeated(body_of(*frame), length->offset - frame->body.offset);
  body[1] = static_cast<std::uint8_t>((body[1] & ~3U) | 1U);
  append_value(body, static_cast<std::uint16_t>(name.size()));
  append(body, as_bytes(name));
  append(body, body_of(*frame).subspan(old->end() - frame->body.offset));
  return rewrite_message(map_, file_, *frame, body);
}

bool Remodeller::redirect() {
  std::vector<std::uint64_t> objects;
  for (const Structure& structure : map_.structures) {
    if (structure.role == Part::object_header)
      objects.push_back(structure.offset - map_.base_address);
  }
  // A link back to the root, which counts only one, makes most readers go round for ever.
  if (const Field* root = map_.field_for(Part::object_address))
    std::erase(objects, map_.get(file_, *root));
  std::vector<Range> pointers;
  for (const Field& field : map_.fields) {
    const bool may_point = field.role == Part::object_address || field.role == Part::values;
    if (may_point && field.size >= 8 &&
        std::count(objects.begin(), objects.end(), map_.get(file_, {field.offset, 8})) != 0)
      pointers.push_back({field.offset, 8});
  }
  if (pointers.empty()) return false;
  const Range pointer = random_.pick(pointers);
  map_.set(file_, pointer, random_.pick(objects));
  return true;
}

bool remodel(const FormatMap& map, Buffer& file, Random& random) {
  Remodeller edits{map, file, random};
  switch (random.below(8)) {
    case 0:
    case 1: return edits.reshape();
    case 2:
      return edits.edit_attribute(
          [&](Attribute& attribute) { edits.retype_or_reshape(attribute); });
    case 3: return edits.redirect();
    default: return edits.retype();
  }
}

}  // namespace scifuzz::hdf5::map
