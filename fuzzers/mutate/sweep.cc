#include "mutate/sweep.h"

#include <fcntl.h>

#include <algorithm>
#include <fstream>
#include <utility>

#include "base/descriptor.h"

namespace scifuzz {
namespace {

// Sweeping the committed seeds takes longer than a short campaign, which must not wait for it.
constexpr std::uint64_t one_input_in = 8;
// Those that a target derives itself are the larger part of its search.
constexpr std::uint64_t one_derived_in = 2;

constexpr std::size_t variants_between_bookmarks = 128;

}  // namespace

Sweep::Sweep(const char* folder, Mapper mapper, Derive derive)
    : folder_(folder == nullptr ? "" : folder), mapper_(mapper), derive_(derive) {
  place_.is_finished = folder == nullptr;
}

// At random, so that fuzzers which share the folder rarely take the same one.
void Sweep::choose_file(std::uint64_t seed) {
  std::vector<std::string> names;
  std::error_code absent;
  for (const auto& entry : std::filesystem::directory_iterator(folder_, absent)) {
    const std::string name = entry.path().filename();
    if (!name.starts_with('.') && entry.is_regular_file(absent)) names.push_back(name);
  }
  const auto can_wait = [](const std::string& name) { return !name.starts_with(sweep_first); };
  if (!std::all_of(names.begin(), names.end(), can_wait)) std::erase_if(names, can_wait);
  place_ = {{}, 0, names.empty()};
  if (names.empty()) return;
  place_.name = names[seed % names.size()];
  std::ifstream{bookmark()} >> place_.index;
}

std::filesystem::path Sweep::bookmark() const { return folder_ / ('.' + place_.name); }

void Sweep::load(const std::filesystem::path& path) {
  const Descriptor file{open(path.c_str(), O_RDONLY | O_CLOEXEC)};
  Buffer content = file ? read_regular_file(file.get(), path) : Buffer{};
  if (derive_ != nullptr) {
    derived_ = derive_(content);
  } else {
    variants_.emplace(mapper_, std::move(content));
    variants_->plan_resizing();
  }
}

std::optional<Buffer> Sweep::next(std::uint64_t seed, std::size_t max_size) {
  if (place_.is_finished || seed % (derive_ != nullptr ? one_derived_in : one_input_in) != 0)
    return {};
  if (place_.name.empty()) choose_file(seed / one_input_in);
  if (place_.is_finished) return {};
  const std::filesystem::path path = folder_ / place_.name;
  if (std::exchange(loaded_, place_.name) != place_.name) load(path);
  if (place_.index >= (variants_ ? variants_->all().size() : derived_.size())) {
    unlink(path.c_str());
    unlink(bookmark().c_str());
    place_ = {};
    return {};
  }
  const std::size_t index = place_.index++;
  Buffer variant = variants_ ? variants_->content(variants_->all()[index]) : derived_[index];
  if (place_.index % variants_between_bookmarks == 0) {
    std::ofstream{bookmark()} << place_.index;
    // The derived ones come in the order of their worth, so the files take turns.
    if (derive_ != nullptr) place_ = {};
  }
  if (variant.empty() || variant.size() > max_size) return {};
  return variant;
}

}  // namespace scifuzz
