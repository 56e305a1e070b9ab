// A library that returns heap memory which it never wrote gives away what was there before.
// AddressSanitizer does not see that.
#pragma once

#include <functional>

#include "base/bytes.h"

namespace scifuzz::unwritten_heap {

// Calls `read` with different bytes in each new block. If its values then differ, this ends the
// input as a crash, with the stack that allocated the guilty block.
void look_in(const std::function<void()>& read);

// For values that the library has returned. They must hold no pointer and no padding.
void note_returned(Bytes values);
// The same during a look, and otherwise note_values(): the digest must not depend on the looks.
void note_read(Bytes values);
bool is_looking();

// For the allocators.
void fill(void* fresh, std::size_t size);

}  // namespace scifuzz::unwritten_heap
