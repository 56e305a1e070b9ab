// Property: what HDF4 has written it reads back, however it is read.
#include "hdf4/roundtrip/exam.h"
#include "hdf4/roundtrip/writer.h"
#include "hdf4/session.h"
#include "oracle/round_trip.h"
#include "runtime/target.h"

SCIFUZZ_TARGET(Bytes input) {
  using namespace hdf4::roundtrip;
  const hdf4::FreshLibrary library;
  const values::Versions versions{{"", hdf4::library_version()}};
  return values::round_trip("hdf4_roundtrip", versions, input, [&](const ScratchFile& file) {
    values::Choices choices{input};
    const std::uint64_t read_seed = choices.below(256);
    return Outcome{.read = examine(write_file(choices, file.path()), file, input, read_seed)};
  });
}

SCIFUZZ_WITNESS(const Witness& witness) {
  const hdf4::FreshLibrary library;
  values::judge_witness(witness, hdf4::roundtrip::repeat_read(witness));
  return {.read = 1};
}
