// Property: h5dump, h5ls, h5stat, h5repack and h5diff take any small file without a memory error.
#include "hdf5/api/file.h"
#include "hdf5/api/session.h"
#include "hdf5/walk/declared_size.h"
#include "runtime/commands.h"
#include "runtime/target.h"

extern "C" scifuzz::ProgramMain h5dump_main, h5ls_main, h5stat_main, h5repack_main, h5diff_main;

// Since 1.12 the tools keep their place among their arguments in the library.
extern "C" __attribute__((weak)) int H5_optind;

namespace {

void tidy_up() {
  if (&H5_optind != nullptr) H5_optind = 1;
  scifuzz::hdf5::close_what_is_open();
}

}  // namespace

SCIFUZZ_TARGET(Bytes input) {
  const hdf5::Session session;
  hdf5::DeclaredSize size;
  Outcome walked = Outcome::rejected;
  if (const hdf5::Handle file = hdf5::open_image(input)) walked = hdf5::walk(*file, size);
  if (!size.is_quick_to_print(walked)) return walked;
  walked.read += run_commands(input,
                              {{{h5dump_main, "h5dump FILE"},
                                {h5dump_main, "h5dump -B -p -i -e -R -q creation_order FILE"},
                                {h5dump_main, "h5dump --xml FILE"},
                                {h5ls_main, "h5ls -r -v -d -a -l FILE"},
                                {h5stat_main, "h5stat FILE"},
                                {h5repack_main, "h5repack FILE OUT"},
                                {h5repack_main, "h5repack -L -m 1 -f SHUF -f GZIP=1 FILE OUT"},
                                {h5diff_main, "h5diff -v2 FILE COPY"}}},
                              tidy_up);
  return walked;
}
