// Property: what HDF5 has written it reads back, however it is read.
#include "hdf5/api/session.h"
#include "hdf5/roundtrip/exam.h"
#include "oracle/round_trip.h"
#include "runtime/target.h"

SCIFUZZ_TARGET(Bytes input) {
  using namespace hdf5::roundtrip;
  const hdf5::Session session;
  const values::Versions versions{{"", hdf5::library_version()}};
  return values::round_trip("hdf5_roundtrip", versions, input, [&](const ScratchFile& file) {
    values::Choices choices{input};
    const std::uint64_t read_seed = choices.below(256);
    const std::optional<Model> model = write_file(choices, file.path());
    return model ? Outcome{.read = examine(*model, file, input, read_seed)} : Outcome::rejected;
  });
}

SCIFUZZ_WITNESS(const Witness& witness) {
  const hdf5::Session session;
  values::judge_witness(witness, hdf5::roundtrip::repeat_read(witness));
  return {.read = 1};
}
