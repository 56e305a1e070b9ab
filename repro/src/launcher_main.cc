// The worker through which repro runs any command, so that none can outlive it.
#include <unistd.h>

#include <cstdio>

#include "protocol/fork_server.h"

int main() {
  scifuzz::Arguments command = scifuzz::serve_forks();
  std::vector<char*> words;
  for (std::string& word : command) words.push_back(word.data());
  words.push_back(nullptr);
  execvp(words[0], words.data());
  std::perror(words[0]);
  return 127;
}
