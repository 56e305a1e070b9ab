#include "exec/reader.h"

#include <sys/wait.h>

#include <algorithm>
#include <charconv>

#include "io/error.h"
#include "io/text.h"
#include "protocol/io_fault.h"
#include "verdict/classify.h"
#include "verdict/exception.h"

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

// Reads the $'...' that shell_word prints, and leaves `at` on its last quote.
std::string take_escaped_word(std::string_view command, std::size_t& at) {
  std::string word;
  for (at += 2; at < command.size() && command[at] != '\''; ++at) {
    const std::string_view rest = command.substr(at);
    unsigned char byte = 0;
    if (rest.starts_with("\\x") && rest.size() >= 4 &&
        std::from_chars(&rest[2], &rest[2] + 2, byte, 16).ptr == &rest[2] + 2) {
      word += static_cast<char>(byte);
      at += 3;
    } else {
      word += command[rest.starts_with("\\\\") || rest.starts_with("\\'") ? ++at : at];
    }
  }
  if (at >= command.size()) fail("the reader's command has a ' that is not closed");
  return word;
}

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
    if (quote == 0 && character == '$' && next == "'") {
      words.back() += take_escaped_word(command, at);
    } else if (character == '\\' && !next.empty() &&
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

Arguments parse_reader(std::string_view command, bool is_persistent) {
  Arguments words = split_command(command);
  // So that one command serves both ways.
  if (is_persistent) std::erase(words, placeholder);
  const bool names_file = std::any_of(words.begin(), words.end(), [](const std::string& word) {
    return contains(word, placeholder);
  });
  if (!is_persistent && !names_file)
    fail("the reader's command needs {} where the file goes", placeholder);
  if (words.empty() || (is_persistent && names_file))
    fail("a persistent reader gets its files on standard input, so {} has no place in its command",
         placeholder);
  if (!find_program(words[0])) fail("the reader '{}' is not a program that can be run", words[0]);
  return words;
}

Result Reader::read(const Execution& execution) {
  if (!execution.request.path.empty()) return read_once(execution.request.path, execution);
  // A library that has kept the last file open would know it again by its inode.
  if (execution.copy != nullptr && !command_.is_persistent)
    return read_once(execution.copy->path(), execution);
  // A path has to fit a line.
  const std::string& name = execution.file_name;
  const fs::path copy = folder_ / (command_.is_persistent ? printable(name) : name);
  const auto attempt = [&] {
    write_file(copy, execution.input);
    Result result = read_once(copy, execution);
    fs::remove(copy);
    return result;
  };
  Result result = attempt();
  // An earlier file may be to blame for a fault, or for the end of the process.
  const bool is_doubtful =
      !child_ || (is_finding(result.verdict) && !confirmed_.contains(result.signature));
  if (is_doubtful && restart()) {
    const Result first = std::exchange(result, attempt());
    if (is_finding(first.verdict) && !is_finding(result.verdict))
      tell(
          fmt::format("repro: the reader showed '{}' after other files, and not in a fresh process",
                      first.signature));
  }
  if (child_ && is_finding(result.verdict)) confirmed_.insert(result.signature);
  return result;
}

bool Reader::restart() {
  if (has_shared_a_process_) child_.reset();
  return has_shared_a_process_;
}

Run Reader::await(const std::string& line, const Arguments& answers, const Child::Sink& on_output,
                  const Limits& limits) {
  std::string held_back;
  char before = '\n';
  std::optional<std::size_t> answer;
  const auto pass_on = [&](std::size_t size) {
    if (size != 0) before = held_back[size - 1];
    on_output(std::string_view{held_back}.substr(0, size));
    held_back.erase(0, size);
  };
  const auto take = [&](std::string_view text) {
    held_back += text;
    for (std::size_t index = 0; index < answers.size() && !answer; ++index) {
      const std::size_t at =
          std::min(held_back.find(answers[index] + '\n'), held_back.find(answers[index] + "\r\n"));
      if (at == std::string::npos) continue;
      pass_on(at);
      answer = index;
      child_->take_as_answered();
    }
    if (!answer) pass_on(held_back.size() - std::min(held_back.size(), answers.back().size() + 2));
  };
  Run run = child_->await({.arguments = {}, .input = as_bytes(line), .on_output = take}, limits);
  if (!run.finished) {
    pass_on(held_back.size());
    return run;
  }
  // Few programs end their JSON with a line break.
  if (before != '\n' && before != '}')
    fail("the persistent reader must print '{}' as a line of its own", answers[*answer]);
  run.wait_status = W_EXITCODE(static_cast<int>(*answer), 0);
  return run;
}

Run Reader::converse(const fs::path& file, const Child::Sink& on_output, const Limits& limits) {
  has_shared_a_process_ = child_.has_value();
  if (!child_) {
    child_.emplace(launcher_, command_.words, false);
    const Run start = await({}, {"ready"}, [](std::string_view) {},
                            {limits.memory, std::max(limits.time, Limits{}.time)});
    if (!start.finished)
      fail("the persistent reader did not print 'ready': {}", last_line(start.errors));
  }
  const std::string path = file;
  Run run = await(path + '\n', {"ok " + path, "rejected " + path}, on_output, limits);
  if (!run.finished) child_.reset();
  // Like a target, it must not end as if all were well.
  run.is_target = !run.finished && run.wait_status == 0;
  run.finished = false;  // A sanitizer's report would not count beside it.
  return run;
}

Result Reader::read_once(const fs::path& file, const Execution& execution) {
  const Limits& limits = execution.limits;
  const std::uint64_t most_output =
      execution.compares_values ? most_reader_output : execution.most_output;
  OutputDigest digest{file.parent_path()};
  std::string output;
  const Child::Sink on_output = [&](std::string_view text) {
    digest.add(text);
    if (output.size() < most_output) output += text;
  };
  Arguments words = command_.words;
  for (std::string& word : words) {
    // A NUL is in no path, so neither name can bring a placeholder with it.
    constexpr std::string_view mark{"\0", 1};
    if (!execution.io_trial.empty()) word = replace_all(word, output_placeholder, mark);
    word = replace_all(replace_all(word, placeholder, file.string()), mark,
                       execution.output_file.string());
  }
  if (!execution.io_trial.empty()) {
    words.insert(words.begin(),
                 {io_fault_flag, file, execution.output_file.parent_path(), execution.io_trial});
  }
  const Run run = command_.is_persistent
                      ? converse(file, on_output, limits)
                      : run_capped(launcher_, {.arguments = words, .on_output = on_output}, limits);
  Result result = classify(run, symbolizer_);
  result.output = std::move(output);
  if (command_.counts_exceptions && result.verdict == Verdict::rejected) {
    const std::optional<Exception> uncaught = find_exception(run.errors);
    const Arguments& allowed = command_.allowed_exceptions;
    if (uncaught && std::count(allowed.begin(), allowed.end(), uncaught->type) == 0) {
      result.verdict = Verdict::crash;
      result.signature = uncaught->signature();
    }
  }
  if (execution.request.path.empty())
    result.refusal = replace_all(result.refusal, file.parent_path().string() + '/', "");
  result.output_digest = digest.finish();
  result.allocation_limit = limits.memory;
  return result;
}

}  // namespace scifuzz::repro
