#pragma once

#include <string>
#include <vector>

#include "hdf5/api/memory_type.h"
#include "hdf5/api/space.h"
#include "hdf5/api/values.h"
#include "hdf5/walk/walk.h"

namespace scifuzz::hdf5 {

// The fuzzing visitor: asks about every object, and reads and renders its values. Of a dataset
// larger than one read it takes the first and the last strip.
class ReadEverything : public Visitor {
 public:
  explicit ReadEverything(const Budget& budget);

  Visit file(hid_t file) override;
  Visit group(const Object& group) override;
  Visit named_type(const Object& type) override;
  Visit dataset(const Object& dataset) override;
  Visit attribute(const Object& owner, hid_t attribute, const std::string& name) override;

  // After the walk. The library copies or frees all that a file declares, whatever our budget.
  [[nodiscard]] bool saw_a_small_file(const Outcome& walked) const;
  // Whose attribute CLASS says so.
  [[nodiscard]] const std::vector<std::string>& tables() const { return tables_; }
  [[nodiscard]] const std::vector<std::string>& images() const { return images_; }
  [[nodiscard]] const std::vector<std::string>& first_paths() const { return first_paths_; }
  [[nodiscard]] bool saw_a_dataset_of_references() const { return saw_references_; }

 private:
  bool note_and_query(const Object& object);
  Visit read_strips(hid_t dataset, const Space& space, const MemoryType& type);
  Visit read_scattered(hid_t dataset, const Space& space, const MemoryType& type);
  Visit read_converted(hid_t dataset, const Space& space, const MemoryType& type);
  Visit read_selection(hid_t dataset, const Space& space, const MemoryType& type,
                       std::uint64_t count);
  void use(hid_t location, const MemoryType& type, const Values& values);

  std::vector<std::string> first_paths_;
  std::vector<std::string> tables_;
  std::vector<std::string> images_;
  std::string text_;
  std::size_t text_left_ = 8 * mebibyte;
  unsigned references_left_ = 64;
  std::uint64_t stored_bytes_ = 0;
  bool saw_references_ = false;
};

}  // namespace scifuzz::hdf5
