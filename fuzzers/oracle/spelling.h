// Values as docs/conformance.md spells them. Each function returns JSON.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "oracle/expectation.h"

namespace scifuzz::values::spelling {

using Members = std::map<std::string, std::string>;

std::string integer(long double exact);
std::string real(double number);
std::string name(std::string_view utf8);
std::string names(std::vector<std::string> items);
std::string bytes(Bytes content);
// Without its padding of zeros.
std::string text(std::string_view content);
// An empty path is a null reference.
std::string reference(std::string_view path);
std::string compound(const Members& members);

std::string list(const std::vector<std::string>& items);
std::string shape(const Extents& extents);
std::string object(const Members& members);

// What a round trip has written, but for a reference.
std::string of(Element type, const Expected& cell);

}  // namespace scifuzz::values::spelling
