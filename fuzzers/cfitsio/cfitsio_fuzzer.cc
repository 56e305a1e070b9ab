// Property: CFITSIO opens, walks and reads any file without a memory error, and returns no memory
// that it never wrote.
#include "base/descriptor.h"
#include "cfitsio/reader.h"
#include "runtime/file_guard.h"
#include "runtime/target.h"
#include "runtime/unwritten_heap.h"

SCIFUZZ_TARGET(Bytes input) {
  const Descriptor copy = memory_file(input);
  const FileGuard only_the_copy{copy.path()};
  const auto read = [&] { return cfitsio::walk(copy.path(), fuzzing_budget); };
  const Outcome walked = read();
  if (walked.opened && affords_rarest_step(input)) unwritten_heap::look_in(read);
  return walked;
}
