#include "program.h"

#include <fcntl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <fstream>
#include <sstream>

namespace scifuzz::test {

fs::path checkout() { return SCIFUZZ_CHECKOUT; }
fs::path bin() { return SCIFUZZ_BIN; }
fs::path shared() { return checkout().parent_path() / "shared"; }

std::string readers_python() {
  const char* python = std::getenv("SCIFUZZ_PYTHON");
  return python == nullptr ? "" : python;
}

std::string content_of(const fs::path& path) {
  std::ostringstream content;
  content << std::ifstream(path, std::ios::binary).rdbuf();
  return content.str();
}

std::vector<fs::path> files_in(const fs::path& folder) {
  std::vector<fs::path> files;
  std::error_code missing;
  for (const fs::path& path : fs::directory_iterator(folder, missing)) {
    if (!path.filename().string().starts_with('.')) files.push_back(path);
  }
  std::sort(files.begin(), files.end());
  return files;
}

fs::path finding_with(const std::string& text, const fs::path& campaign) {
  for (const fs::path& folder : files_in(campaign / "findings")) {
    if (content_of(folder / "finding.json").find(text) != std::string::npos) return folder;
  }
  return {};
}

bool eventually(const std::function<bool()>& condition) {
  for (int attempt = 0; attempt < 15000; ++attempt) {
    if (condition()) return true;
    usleep(20'000);
  }
  return false;
}

std::vector<Json> Ended::json() const {
  std::vector<Json> objects;
  std::istringstream lines(output);
  for (std::string line; std::getline(lines, line);) objects.push_back(Json::parse(line));
  return objects;
}

InFolder::InFolder() : root_(fs::temp_directory_path() / ("scifuzz-" + std::to_string(getpid()))) {
  fs::remove_all(root_);
  fs::create_directories(root_ / "wörk folder");
  fs::current_path(root_ / "wörk folder");
}

InFolder::~InFolder() {
  fs::current_path("/");
  fs::remove_all(root_);
}

fs::path InFolder::write(const fs::path& path, const std::string& content) {
  fs::create_directories(fs::absolute(path).parent_path());
  std::ofstream(path, std::ios::binary) << content;
  return path;
}

pid_t InFolder::start(const Words& command) {
  const pid_t process = fork();
  if (process != 0) return process;
  const std::string stem = root_ / std::to_string(getpid());
  dup2(open((stem + ".out").c_str(), O_WRONLY | O_CREAT | O_CLOEXEC, 0600), STDOUT_FILENO);
  dup2(open((stem + ".err").c_str(), O_WRONLY | O_CREAT | O_CLOEXEC, 0600), STDERR_FILENO);
  Words copy = command;
  std::vector<char*> words;
  for (std::string& word : copy) words.push_back(word.data());
  words.push_back(nullptr);
  execvp(words[0], words.data());
  _exit(127);
}

Ended InFolder::finish(pid_t process) {
  int status = 0;
  waitpid(process, &status, 0);
  const std::string stem = root_ / std::to_string(process);
  return {WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status),
          content_of(stem + ".out"), content_of(stem + ".err")};
}

Ended InFolder::once_it_has_fuzzed(const Words& command, bool takes_time) {
  for (int seconds = 1;; seconds *= 4) {
    Words timed = command;
    if (takes_time) timed.insert(timed.end(), {"--time", std::to_string(seconds)});
    Ended ended = run(timed);
    if (ended.errors.find("never got beyond") == std::string::npos || seconds > 10) return ended;
  }
}

Words InFolder::repro_command(const Words& arguments) {
  Words command{bin() / "repro"};
  command.insert(command.end(), arguments.begin(), arguments.end());
  return command;
}

Words InFolder::planted_command(Words arguments) {
  arguments.insert(arguments.end(), {"--bin", SCIFUZZ_PLANTED_BIN});
  return repro_command(arguments);
}

}  // namespace scifuzz::test
