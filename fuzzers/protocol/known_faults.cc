#include "protocol/known_faults.h"

#include <algorithm>
#include <charconv>
#include <sstream>
#include <stdexcept>

namespace scifuzz {
namespace {

std::vector<unsigned> numbers_of(std::string_view version) {
  std::vector<unsigned> numbers;
  for (unsigned number = 0;; version.remove_prefix(1)) {
    const auto [end, error] =
        std::from_chars(version.data(), version.data() + version.size(), number);
    if (error != std::errc{}) return numbers;
    numbers.push_back(number);
    version.remove_prefix(static_cast<std::size_t>(end - version.data()));
    if (!version.starts_with('.')) return numbers;
  }
}

bool take_line(KnownFault& fault, const std::string& line) {
  const std::size_t colon = line.find(": ");
  if (colon == std::string::npos) return false;
  const std::string key = line.substr(0, colon);
  const std::string value = line.substr(colon + 2);
  if (key == "signature") {
    fault.signatures.push_back(value);
  } else if (key == "case") {
    fault.cases.push_back(value);
  } else if (key == "promise") {
    fault.promise = value;
  } else if (key == "versions of") {
    fault.versions_of = value;
  } else if (key == "withdrawn") {
    fault.is_withdrawn = true;
  } else if (key == "since" || key == "mended") {
    (key == "since" ? fault.since : fault.mended) = value;
    return !numbers_of(value).empty();
  } else {
    return false;
  }
  return true;
}

}  // namespace

bool KnownFault::affects(std::string_view version) const {
  const std::vector<unsigned> numbers = numbers_of(version);
  return !is_withdrawn && !numbers.empty() && numbers >= numbers_of(since) &&
         (mended.empty() || numbers < numbers_of(mended));
}

bool KnownFault::has_signature(std::string_view signature) const {
  return std::find(signatures.begin(), signatures.end(), signature) != signatures.end();
}

std::vector<KnownFault> parse_known_faults(std::string_view text) {
  std::vector<KnownFault> faults;
  std::istringstream lines{std::string(text.starts_with("\xef\xbb\xbf") ? text.substr(3) : text)};
  for (std::string line; std::getline(lines >> std::ws, line);) {
    line.erase(line.find_last_not_of(" \t\r") + 1);
    if (line.starts_with('#')) continue;
    if (line.starts_with('[') && line.ends_with(']')) {
      faults.push_back({line.substr(1, line.size() - 2)});
    } else if (faults.empty() || !take_line(faults.back(), line)) {
      throw std::runtime_error("known_faults.txt has a line that is not understood: " + line);
    }
  }
  return faults;
}

}  // namespace scifuzz
