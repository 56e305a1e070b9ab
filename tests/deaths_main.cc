// Lets the writer of each input die before each of its writes. Keeps in the working folder the
// files that have lost something which was the same at the close before and at the one after.
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <cstdio>
#include <filesystem>
#include <fstream>
#include <set>
#include <sstream>

#include "faults/trial.h"
#include "hdf5/api/session.h"
#include "oracle/transcript.h"

extern "C" {
#include "faults/summary.h"
}

namespace scifuzz {
namespace {

using Facts = std::set<std::string>;

constexpr const char* path = "written";

Facts facts_of(const char* file) {
  Facts facts;
  std::istringstream lines{summarize(file) == 0 ? summary : ""};
  for (std::string line; std::getline(lines, line);) facts.insert(line);
  return facts;
}

struct Closes : values::CallObserver {
  void before() override { fault.is_on = 1; }
  void after(const std::string& prefix, std::int64_t /*result*/) override {
    fault.is_on = 0;
    const std::string_view call = values::last_call();
    if (prefix == "status = " && (call == "nc_close" || call == "H5Fclose"))
      states.push_back(facts_of(path));
  }

  std::vector<Facts> states;
};

Closes closes;
std::size_t closes_before_death = 0;

// False where it makes fewer writes.
bool die_before(long write, Bytes recipe) {
  const faults::Subject subject = faults::subject();
  values::begin_run(subject.versions, true);
  unlink(path);
  closes.states.clear();
  fault = faults::Plan{death}.among(0);
  fault.number = write;
  fault.path = path;
  fault.on_strike = [](const char* /*call*/) {
    fault.is_on = 0;
    std::filesystem::copy_file(path, "left", std::filesystem::copy_options::overwrite_existing);
    closes_before_death = closes.states.size();
  };
  return subject.write(recipe, path, {}) && fault.calls >= write;
}

// In a fork, since such a file may crash the library or stay open in it.
bool has_lost_what_was_flushed() {
  if (fork() == 0) {
    close(STDERR_FILENO);
    const Facts left = facts_of("left");
    const Facts& next = closes.states.at(closes_before_death);
    _exit(std::ranges::any_of(closes.states[closes_before_death - 1], [&](const std::string& fact) {
      return next.contains(fact) && !left.contains(fact);
    }));
  }
  int status = 0;
  wait(&status);
  return status != 0;
}

}  // namespace
}  // namespace scifuzz

int main(int argc, char** argv) {
  using namespace scifuzz;
  values::call_observer = &closes;
  int deaths = 0;
  int losses = 0;
  for (int index = 1; index < argc; ++index) {
    const hdf5::Session session;
    std::ifstream file{argv[index], std::ios::binary};
    const std::string input{std::istreambuf_iterator{file}, {}};
    for (long write = 1; die_before(write, faults::recipe_in(as_bytes(input))); ++write) {
      if (closes_before_death == 0) continue;
      ++deaths;
      if (!has_lost_what_was_flushed()) continue;
      ++losses;
      std::filesystem::rename("left",
                              "lost-" + std::to_string(index) + '-' + std::to_string(write));
    }
  }
  std::printf("%d deaths after a close, %d with a loss\n", deaths, losses);
}
