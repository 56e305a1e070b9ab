#pragma once

#include <string>

#include "base/bytes.h"
#include "record/value.h"

namespace scifuzz::record {

// Of a number or a pointer; with its sign where it has one.
std::uint64_t bits_at(const void* address, Type type);

bool is_a_number(Type type);
std::string number_literal(const void* address, Type type);
std::string string_literal(std::string_view text);

// Without the zeros at the end. Empty where there is nothing else.
Bytes significant_part(Bytes content, Type element);
// The numbers between braces, or else the bytes as a string.
std::string array_literal(Bytes content, Type element);

}  // namespace scifuzz::record
