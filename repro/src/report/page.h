#pragma once

#include <string>
#include <string_view>

namespace scifuzz::repro {

// One page that needs no other file and no network. Its title is "scifuzz" and the `topic`.
std::string html_page(std::string_view topic, std::string_view style, std::string_view body);

}  // namespace scifuzz::repro
