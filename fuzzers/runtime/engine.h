#pragma once

#include <cstddef>
#include <cstdint>

// The engine's own mutation of the first `size` bytes. Returns the new size.
extern "C" std::size_t LLVMFuzzerMutate(std::uint8_t* data, std::size_t size, std::size_t max_size);
