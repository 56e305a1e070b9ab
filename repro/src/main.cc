#include <sys/prctl.h>

#include <exception>

#include "base/process_tree.h"
#include "cli/command_line.h"
#include "io/error.h"
#include "io/progress.h"
#include "process/interrupt.h"

int main(int argc, char** argv) {
  using namespace scifuzz::repro;
  prctl(PR_SET_CHILD_SUBREAPER, 1);
  catch_interrupts();
  int status = could_not_work;
  try {
    status = run_command_line(argc, argv);
  } catch (const std::exception& error) {
    tell(std::string("repro: ") + error.what());
  }
  scifuzz::kill_descendants();
  return status;
}
