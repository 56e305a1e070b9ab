#pragma once

#include "formats/hdf5/bodies.h"
#include "formats/hdf5/frames.h"

namespace scifuzz::hdf5::map {

// Edits after which a valid file is, as a rule, another valid file. Each returns false, having
// changed nothing, where the file has no place for it. After one that succeeds the map is stale.
class Remodeller {
 public:
  Remodeller(const FormatMap& map, Buffer& file, Random& random)
      : map_(map), file_(file), random_(random), frames_(frames_of(map, file)) {}

  // Gives a dataset or a named type another datatype or dataspace, and storage to match.
  bool retype();
  bool reshape();

  // `edit` changes an attribute, whose values are then cut or repeated to fit.
  bool edit_attribute(const std::function<void(Attribute&)>& edit);
  void retype_or_reshape(Attribute& attribute);
  // It takes the place of one with the same name.
  bool add_attribute(const Attribute& attribute);
  bool remove_attribute();

  bool rename_link(const std::function<std::string(std::string_view)>& new_name);

  // Makes a hard link, or a reference in a global heap, lead to another object.
  bool redirect();

 private:
  // Null where there is none. Shared messages are left out.
  const Frame* pick(Message kind);
  [[nodiscard]] Bytes body_of(const Frame& frame) const;
  bool describe_anew(const Frame* frame, Bytes body);

  const FormatMap& map_;
  Buffer& file_;
  Random& random_;
  std::vector<Frame> frames_;
};

// One of those edits, at random.
bool remodel(const FormatMap& map, Buffer& file, Random& random);

}  // namespace scifuzz::hdf5::map
