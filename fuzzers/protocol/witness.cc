#include "protocol/witness.h"

#include <charconv>
#include <sstream>
#include <stdexcept>

#include "base/text.h"

namespace scifuzz {
namespace {

constexpr std::string_view last_line = "\nscifuzz witness ";
constexpr std::size_t longest_last_line = 80;
constexpr std::uint64_t format_version = 1;

[[noreturn]] void damaged(const std::string& cause) {
  throw std::runtime_error("the witness is damaged: " + cause);
}

std::size_t find_last_line(std::string_view content) {
  const std::size_t tail = content.size() - std::min(content.size(), longest_last_line);
  const std::size_t found = content.substr(tail).rfind(last_line);
  return found == std::string_view::npos ? found : tail + found;
}

// Each note is "\nKEY LENGTH\n" and that many bytes.
std::map<std::string, std::string> parse_notes(std::string_view text) {
  std::map<std::string, std::string> notes;
  while (!text.empty()) {
    const std::size_t end = text.find('\n', 1);
    if (end == std::string_view::npos) damaged("a note has no heading");
    std::istringstream heading{std::string(text.substr(0, end))};
    std::string key;
    std::size_t length = 0;
    text.remove_prefix(end + 1);
    if (!(heading >> key >> length) || length > text.size()) damaged("a note has a wrong length");
    notes[key] = text.substr(0, length);
    text.remove_prefix(length);
  }
  return notes;
}

}  // namespace

const std::string& Witness::text(const std::string& key) const {
  const auto note = notes.find(key);
  if (note == notes.end()) damaged("it lacks '" + key + "'");
  return note->second;
}

Extents Witness::numbers(const std::string& key) const {
  Extents values;
  std::istringstream words{text(key)};
  for (std::uint64_t value = 0; words >> value;) values.push_back(value);
  if (!words.eof()) damaged("'" + key + "' is not a list of numbers");
  return values;
}

std::vector<std::string> Witness::lines(const std::string& key) const {
  std::vector<std::string> all;
  std::istringstream stream{text(key)};
  for (std::string line; std::getline(stream, line);) all.push_back(line);
  return all;
}

Buffer Witness::recipe() const {
  Buffer bytes;
  for (const std::uint64_t byte : numbers("recipe")) {
    bytes.push_back(static_cast<std::uint8_t>(byte));
  }
  return bytes;
}

void Witness::set_recipe(Bytes recipe) { notes["recipe"] = joined(recipe, " "); }

bool is_witness(Bytes content) {
  return find_last_line(as_text(content)) != std::string_view::npos;
}

Witness parse_witness(Bytes content) {
  const std::string_view text = as_text(content);
  const std::size_t end = find_last_line(text);
  if (end == std::string_view::npos) damaged("it lacks its last line");
  std::istringstream words{std::string(text.substr(end + last_line.size()))};
  std::uint64_t version = 0;
  std::size_t file_size = 0;
  std::string checksum;
  words >> version >> file_size >> checksum;
  if (version > format_version) {
    throw std::runtime_error("the witness has format version " + std::to_string(version) +
                             ", and this scifuzz reads up to " + std::to_string(format_version) +
                             ": upgrade it");
  }
  if (file_size > end || checksum != fingerprint(content.first(end))) {
    damaged("it was changed after it was written");
  }
  const Bytes file = content.first(file_size);
  return {{file.begin(), file.end()}, parse_notes(text.substr(file_size, end - file_size))};
}

Buffer serialize(const Witness& witness) {
  std::string text{as_text(witness.file)};
  for (const auto& [key, value] : witness.notes) {
    text.append("\n").append(key).append(" ").append(std::to_string(value.size())).append("\n");
    text += value;
  }
  const std::string checksum = fingerprint(as_bytes(text));
  text += std::string(last_line) + std::to_string(format_version) + ' ' +
          std::to_string(witness.file.size()) + ' ' + checksum + '\n';
  return {text.begin(), text.end()};
}

}  // namespace scifuzz
