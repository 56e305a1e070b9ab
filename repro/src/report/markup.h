#pragma once

#include <string>
#include <string_view>

namespace scifuzz::repro {

// printable() for each line, as valid UTF-8 for HTML and XML, within quotes too.
std::string html_text(std::string_view text);

}  // namespace scifuzz::repro
