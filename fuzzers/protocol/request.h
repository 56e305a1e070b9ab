// All that `repro` asks of a target or a tool.
#pragma once

#include <chrono>
#include <filesystem>
#include <functional>
#include <set>

#include "base/bytes.h"
#include "protocol/fork_server.h"

namespace scifuzz {

// Targets gain steps, and a file may fail in those too. What has been stored is replayed with the
// steps of its own edition, so that it still shows its own fault, or none.
inline constexpr unsigned latest_edition = 2;

struct RunRequest {
  std::string verb = {};  // a tool's (see runtime/tool.h); none for a target
  std::string path = {};  // without one, the input is standard input

  bool check_leaks = true;
  bool mutes = false;  // a recipe avoids the known faults
  // Wrong values to pass over, by signature: these, or all but `sought` where that is given.
  std::set<std::string> ignored = {};
  std::string sought = {};
  std::uint64_t allocation_limit = 0;  // where it is zero, the executor tries rising ones
  std::optional<unsigned> step = {};   // the only costly one to take, as Status numbers them
  unsigned edition = latest_edition;
  Range watched = {};  // of the input; see watch/watch.h

  std::chrono::duration<double> time_limit = {};  // for a tool to plan with
  std::string format = {};
  std::string prefix = {};                          // of installed libraries
  std::vector<std::filesystem::path> folders = {};  // in which a tool may read any file

  // One child takes request after request on standard input, each word ended by a zero byte and the
  // last one empty, and answers each with Event::done.
  bool stays = false;
};

// A campaign keeps its replayers, so a word never changes its meaning. Unknown ones are passed
// over.
Arguments words_of(const RunRequest& request);
RunRequest request_from(const Arguments& words);

// The worker's side: forks a child for each job, in which `work` gives the exit status.
[[noreturn]] void serve_requests(const std::function<int(const RunRequest&)>& work);

}  // namespace scifuzz
