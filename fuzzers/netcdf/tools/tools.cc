#include "netcdf/tools/tools.h"

#include "netcdf/walk/values.h"
#include "runtime/commands.h"
#include "runtime/scratch_file.h"

extern "C" scifuzz::ProgramMain ncdump_main, nccopy_main;

namespace scifuzz::netcdf {
namespace {

class DeclaredSize : public Visitor {
 public:
  DeclaredSize() : Visitor(fuzzing_budget) {}

  Visit variable(const Group& group, const Variable& variable) override {
    bytes = saturating_add(bytes, declared_bytes(group.id, variable));
    return Visit::read;
  }
  // nccopy goes through the records even where no variable has any.
  Visit dimension(const Group& /*group*/, const Dimension& dimension) override {
    if (dimension.unlimited) bytes = saturating_add(bytes, dimension.length);
    return Visit::read;
  }

  std::uint64_t bytes = 0;
};

// A program that exits on an error leaves its files open. Their ids are the first free ones.
void close_what_is_open() {
  constexpr int id_shift = 16;
  for (int file = 1; file <= 4; ++file) nc_abort(file << id_shift);
}

}  // namespace

Outcome run_tools(Bytes input) {
  DeclaredSize size;
  Outcome walked = Outcome::rejected;
  {
    const ScratchFile copy{input};
    if (const Opened file = File::open_path(copy.path())) walked = walk(*file, size);
  }
  if (!walked.opened || walked.skipped != 0 || size.bytes > most_printed_bytes) return walked;
  walked.read += run_commands(input,
                              {{{ncdump_main, "ncdump FILE"},
                                {ncdump_main, "ncdump -s -t FILE"},
                                {ncdump_main, "ncdump -i -f c FILE"},
                                {ncdump_main, "ncdump -t -c -b f FILE"},
                                {ncdump_main, "ncdump -x FILE"},
                                {nccopy_main, "nccopy FILE OUT"},
                                {nccopy_main, "nccopy -k nc4 -d 1 -s FILE OUT"},
                                {nccopy_main, "nccopy -k cdf5 -u FILE OUT"}}},
                              close_what_is_open);
  return walked;
}

}  // namespace scifuzz::netcdf
