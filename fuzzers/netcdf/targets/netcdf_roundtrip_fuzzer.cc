// Property: what netCDF-C has written it reads back, however it is read.
#include "hdf5/api/session.h"
#include "netcdf/roundtrip/exam.h"
#include "netcdf/roundtrip/question.h"
#include "netcdf/roundtrip/writer.h"
#include "oracle/round_trip.h"
#include "runtime/target.h"

namespace {

// No header says whether an installed library has zip support.
bool can_write_stores() {
  static const bool can = [] {
    const scifuzz::ScratchFile probe;
    const std::string url = scifuzz::netcdf::url_of_store(probe.path());
    int id = 0;
    return nc_create(url.c_str(), NC_NETCDF4, &id) == NC_NOERR && nc_close(id) == NC_NOERR;
  }();
  return can;
}

}  // namespace

SCIFUZZ_TARGET(Bytes input) {
  using namespace netcdf::roundtrip;
  const hdf5::Session session;
  netcdf::initialize();
  const bool is_a_store = as_text(input).substr(0, recipe_step_size).ends_with(store_recipe_mark);
  if (is_a_store && !can_write_stores())
    return rejected_because("the library writes no zipped store");
  const values::Versions versions{{"", nc_inq_libvers()}, {"hdf5", hdf5::library_version()}};
  return values::round_trip("netcdf_roundtrip", versions, input, [&](const ScratchFile& file) {
    values::Choices choices{input};
    Model model;
    if (is_a_store) model.kind = Kind::nczarr;
    const bool from_memory = choices.one_in(4) && !model.is_a_store();
    write_file(choices, file.path(), model);
    // From memory, the library refuses many small classic files.
    const bool opens =
        from_memory && (model.is_hdf5() || netcdf::File::open_memory(file.content()));
    return Outcome{.read = examine(model, file, input, opens)};
  });
}

SCIFUZZ_WITNESS(const Witness& witness) {
  using namespace netcdf::roundtrip;
  const hdf5::Session session;
  const ScratchFile file{witness.file};
  values::judge_witness(witness, Respondent{file}.ask(Question::from_witness(witness)));
  return {.read = 1};
}
