#include "audit/misnamed.h"

#include <strings.h>

#include <algorithm>
#include <fstream>

#include "io/text.h"

namespace scifuzz::repro {
namespace {

using namespace std::string_view_literals;

constexpr std::pair<std::string_view, std::string_view> signatures[]{
    {"PK\3\4", "a zip archive"},
    {"\x1f\x8b", "a gzip file"},
    {"\x1f\x9d", "a compress (.Z) file"},
    {"BZh", "a bzip2 file"},
    {"\xfd\x37zXZ", "an xz file"},
    {"\x28\xb5\x2f\xfd", "a zstd file"},
    {"7z\xbc\xaf", "a 7-Zip archive"},
    {"%PDF", "a PDF document"},
    {"\x89PNG", "a PNG image"},
    {"II*\0"sv, "a TIFF image"},
    {"MM\0*"sv, "a TIFF image"},
    {"GRIB", "a GRIB file"},
    {"version https://git-lfs", "a Git LFS pointer, and the content was not fetched"},
};

bool starts_a_set(const fs::path& path) {
  std::string start(4 * kibibyte, '\0');
  std::error_code error;
  if (fs::is_regular_file(path, error))
    std::ifstream{path, std::ios::binary}.read(start.data(), std::ssize(start));
  return start.starts_with("\x89HDF") &&
         (contains(start, "NCSAmult") || contains(start, "NCSAfami"));
}

}  // namespace

std::string content_in_words(std::string_view start) {
  constexpr std::size_t tar_mark = 257;
  if (start.empty()) return "is empty";
  for (const auto& [signature, words] : signatures) {
    if (start.starts_with(signature)) return "is " + std::string(words);
  }
  if (start.substr(std::min(start.size(), tar_mark)).starts_with("ustar"))
    return "is a tar archive";
  if (start.size() > 3 && start.starts_with("CDF"))
    return "starts as netCDF does, but has the version byte " +
           std::to_string(static_cast<unsigned char>(start[3]));
  if (start.substr(0, 8).find_first_not_of('\0') == start.npos) return "starts with zeros";
  if (std::any_of(start.begin(), start.end(), [](unsigned char byte) { return byte < '\t'; }))
    return "starts with other bytes";
  const std::string text{trim(start)};
  const std::string words =
      "starts with the text " +
      std::string(trim(text.substr(0, std::min<std::size_t>(text.find('\n'), 40))));
  const bool is_html = strcasestr(text.c_str(), "<html") != nullptr ||
                       strcasestr(text.c_str(), "<!doctype html") != nullptr;
  return is_html ? "is an HTML page, which " + words : words;
}

std::optional<fs::path> first_part_beside(const fs::path& file) {
  const std::string name = file.filename();
  std::vector<std::string> names{replace_all(name, "raw", "meta")};
  // Such as x-r.h5 beside x-m.h5.
  if (const std::size_t dash = name.rfind('-'); dash != name.npos && dash + 1 < name.size()) {
    for (const char letter : {'m', 's'}) names.emplace_back(name)[dash + 1] = letter;
  }
  // Any number may be the one that counts the members.
  constexpr const char* digits = "0123456789";
  for (std::size_t end = 0, at = 0; (at = name.find_first_of(digits, end)) != name.npos;) {
    end = std::min(name.find_first_not_of(digits, at), name.size());
    for (const std::size_t width : {end - at, std::size_t{1}})
      names.emplace_back(name).replace(at, end - at, width, '0');
  }
  for (const std::string& other : names) {
    if (other != name && starts_a_set(file.parent_path() / other)) return other;
  }
  return {};
}

}  // namespace scifuzz::repro
