// The rules that tie an object's messages to each other.
#include <algorithm>
#include <array>

#include "formats/hdf5/parser.h"

namespace scifuzz::hdf5::map {
namespace {

// With more, the check would take time in their square.
constexpr std::size_t most_messages = 100;

// Where a dataset lacks one, any message that it can do without may be that one under a wrong type.
void require_messages_of_a_dataset(MapDraft& draft, const std::vector<Stated>& types) {
  constexpr std::array needed{Message::dataspace, Message::datatype, Message::layout};
  const auto count_of = [&](Message type) {
    return std::count_if(types.begin(), types.end(),
                         [&](const Stated& one) { return Message{one.value} == type; });
  };
  const auto is_missing = [&](Message type) { return count_of(type) == 0; };
  if (std::count_if(needed.begin(), needed.end(), is_missing) != 1) return;
  const auto missing =
      static_cast<std::uint64_t>(*std::find_if(needed.begin(), needed.end(), is_missing));
  for (const Stated& type : types) {
    if (std::count(needed.begin(), needed.end(), Message{type.value}) == 0 ||
        count_of(Message{type.value}) > 1) {
      draft.require(type, missing, missing);
    }
  }
}

}  // namespace

void Description::check(MapDraft& draft, std::uint64_t padding) const {
  if (message_types.size() <= most_messages) require_messages_of_a_dataset(draft, message_types);
  if (fill_size.value != 0) draft.require_equal(fill_size, element_size);
  if (!chunk_extents.empty()) draft.require_equal(chunk_extents.back(), element_size);
  if (chunk_rank && rank) {
    draft.require(chunk_rank, rank.value + 1, rank.value + 1);
    draft.require(rank, chunk_rank.value - 1, chunk_rank.value - 1);
  }
  if (!extents || extents->size() > highest_rank || !element_size || !stored_size) return;
  std::vector<Stated> factors = *extents;
  factors.push_back(element_size);
  draft.require_product(factors, *stored_size, padding);
}

}  // namespace scifuzz::hdf5::map
