#include "replay/reader.h"

#include <algorithm>

#include "io/error.h"
#include "io/text.h"
#include "verdict/classify.h"

namespace scifuzz::repro {
namespace {

constexpr std::string_view placeholder = "{}";

// Fingerprints endless output in constant memory. The copy's folder differs between threads, so it
// is left out; where a pipe happened to cut the output makes no difference.
class OutputDigest {
 public:
  explicit OutputDigest(std::string folder) : folder_(std::move(folder)) {}

  void add(std::string_view text) {
    pending_ = replace_all(pending_ += text, folder_, "");
    for (; pending_.size() >= block_size + folder_.size(); pending_.erase(0, block_size)) {
      digest_ = fingerprint(as_bytes(digest_ + pending_.substr(0, block_size)));
    }
  }

  [[nodiscard]] std::string finish() const { return fingerprint(as_bytes(digest_ + pending_)); }

 private:
  static constexpr std::size_t block_size = 16 * kibibyte;
  std::string folder_;
  std::string pending_;
  std::string digest_;
};

}  // namespace

Arguments split_command(std::string_view command) {
  Arguments words;
  bool in_word = false;
  char quote = 0;
  for (std::size_t at = 0; at < command.size(); ++at) {
    const char character = command[at];
    if (quote == 0 && contains(" \t\r\n", {&character, 1})) {
      in_word = false;
      continue;
    }
    if (!std::exchange(in_word, true)) words.emplace_back();
    const std::string_view next = command.substr(at + 1, 1);
    if (character == '\\' && !next.empty() &&
        (quote == 0 || (quote == '"' && contains("\"\\$`", next)))) {
      words.back() += command[++at];
    } else if (quote == 0 ? character == '\'' || character == '"' : character == quote) {
      quote = quote == 0 ? character : '\0';
    } else {
      words.back() += character;
    }
  }
  if (quote != 0) fail("the reader's command has a {} that is not closed", quote);
  return words;
}

Arguments parse_reader(std::string_view command) {
  Arguments words = split_command(command);
  if (std::none_of(words.begin(), words.end(),
                   [](const std::string& word) { return contains(word, placeholder); })) {
    fail("the reader's command needs {} where the file goes", placeholder);
  }
  if (!find_program(words[0])) fail("the reader '{}' is not a program that can be run", words[0]);
  return words;
}

Arguments with_file(Arguments reader, const fs::path& file) {
  for (std::string& word : reader) word = replace_all(word, placeholder, file.string());
  return reader;
}

Result Reader::read(Bytes input, const std::string& file_name, const Limits& limits,
                    Symbolizer& symbolizer) {
  const fs::path copy = folder_ / file_name;
  write_file(copy, input);
  Result result = read(copy, limits, symbolizer);
  fs::remove(copy);
  return result;
}

Result Reader::read(const fs::path& copy, const Limits& limits, Symbolizer& symbolizer) {
  OutputDigest digest{copy.parent_path()};
  const Job job{.arguments = with_file(command_, copy),
                .on_output = [&](std::string_view text) { digest.add(text); }};
  Result result = classify(run_capped(launcher_, job, limits), symbolizer);
  result.refusal = replace_all(result.refusal, copy.parent_path().string() + '/', "");
  result.output_digest = digest.finish();
  result.allocation_limit = limits.memory;
  return result;
}

}  // namespace scifuzz::repro
