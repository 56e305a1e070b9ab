#include "protocol/request.h"

#include <unistd.h>

#include <cstdio>
#include <iostream>
#include <utility>

#include "protocol/events.h"
#include "protocol/status.h"

namespace scifuzz {
namespace {

constexpr std::array flags{std::pair{"check-leaks", &RunRequest::check_leaks},
                           std::pair{"mute", &RunRequest::mutes},
                           std::pair{"stay", &RunRequest::stays}};
constexpr std::array texts{
    std::pair{"verb=", &RunRequest::verb}, std::pair{"path=", &RunRequest::path},
    std::pair{"seek=", &RunRequest::sought}, std::pair{"format=", &RunRequest::format},
    std::pair{"prefix=", &RunRequest::prefix}};

}  // namespace

Arguments words_of(const RunRequest& request) {
  Arguments words{
      std::to_string(request.allocation_limit),
      "milliseconds=" + std::to_string(std::uint64_t(1000 * request.time_limit.count()))};
  for (const auto& [word, flag] : flags) {
    if (request.*flag) words.emplace_back(word);
  }
  for (const auto& [key, text] : texts) words.push_back(key + request.*text);
  for (const std::string& signature : request.ignored) words.push_back("ignore=" + signature);
  for (const auto& folder : request.folders) words.push_back("folder=" + folder.string());
  if (request.step) words.push_back("step=" + std::to_string(*request.step));
  words.push_back("edition=" + std::to_string(request.edition));
  words.push_back("watch=" + std::to_string(request.watched.offset));
  words.push_back("watch-size=" + std::to_string(request.watched.size));
  return words;
}

RunRequest request_from(const Arguments& words) {
  RunRequest request{.check_leaks = false, .allocation_limit = std::stoull(words.at(0))};
  for (const std::string& word : words) {
    const std::string key = word.substr(0, word.find('=') + 1);
    const std::string value = word.substr(key.size());
    for (const auto& [name, flag] : flags) request.*flag = request.*flag || word == name;
    for (const auto& [name, text] : texts) {
      if (key == name) request.*text = value;
    }
    if (key == "milliseconds=") request.time_limit = std::chrono::milliseconds{std::stoll(value)};
    if (key == "ignore=") request.ignored.insert(value);
    if (key == "folder=") request.folders.emplace_back(value);
    if (key == "step=") request.step = std::stoul(value);
    if (key == "edition=") request.edition = static_cast<unsigned>(std::stoul(value));
    if (key == "watch=") request.watched.offset = std::stoull(value);
    if (key == "watch-size=") request.watched.size = std::stoull(value);
  }
  return request;
}

void serve_requests(const std::function<int(const RunRequest&)>& work) {
  const RunRequest first = request_from(serve_forks());
  share_status();
  const int exit_status = first.stays ? 0 : work(first);
  std::fflush(stdout);
  status().finished = !first.stays;
  Arguments words;
  for (std::string word; first.stays && std::getline(std::cin, word, '\0');) {
    words.push_back(word);
    if (!word.empty()) continue;
    work(request_from(std::exchange(words, {})));
    emit_event(Event::done);
  }
  _exit(exit_status);
}

}  // namespace scifuzz
