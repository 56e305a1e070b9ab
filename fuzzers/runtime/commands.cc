#include "runtime/commands.h"

#include <sstream>

#include "protocol/status.h"
#include "runtime/scratch_file.h"
#include "runtime/target.h"

namespace scifuzz {
namespace {

int run_command(Bytes input, const Command& command, const std::function<void()>& tidy_up) {
  const ScratchFile file{input};
  const bool takes_a_copy = command.line.find("COPY") != std::string_view::npos;
  const ScratchFile second{takes_a_copy ? input : Bytes{}, "second"};
  const FileGuard both{second.path(), {std::filesystem::canonical(file.path()).parent_path()}};

  Arguments arguments;
  std::istringstream words{std::string(command.line)};
  for (std::string word; words >> word;)
    arguments.push_back(word == "FILE"                    ? file.path()
                        : word == "COPY" || word == "OUT" ? second.path()
                                                          : word);
  note_object(command.line);
  const int status = run_program(command.main, std::move(arguments));
  tidy_up();
  return status;
}

}  // namespace

std::size_t run_commands(Bytes input, const std::array<Command, 8>& commands,
                         const std::function<void()>& tidy_up) {
  std::size_t succeeded = 0;
  for (unsigned step = 0; step < commands.size(); ++step) {
    if (affords_rare_step(input, step))
      succeeded += run_command(input, commands[step], tidy_up) == 0;
  }
  return succeeded;
}

}  // namespace scifuzz
