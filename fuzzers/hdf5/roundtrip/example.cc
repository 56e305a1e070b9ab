#include "hdf5/roundtrip/example.h"

#include "hdf5/api/session.h"
#include "hdf5/roundtrip/writer.h"
#include "oracle/description.h"

namespace scifuzz::hdf5::roundtrip {
namespace {

namespace spelling = values::spelling;

bool write_and_describe(Bytes recipe, const ScratchFile& file, values::Description& description) {
  values::Choices choices{recipe};
  std::optional<Model> model = write_file(choices, file.path());
  if (!model) return false;
  std::vector<std::string> cells;
  for (std::uint64_t index = 0; index < element_count(model->shape); ++index) {
    const values::Expected& cell = model->cells[model->cell_at(index)];
    const bool refers =
        model->type == values::Element::reference && cell.kind == values::Expected::Kind::value;
    cells.push_back(refers ? spelling::reference(model->referenced[cell.value])
                           : spelling::of(model->type, cell));
  }
  description.add("/");
  for (const std::string name : {dataset_name, "source"}) {
    if (name != dataset_name && model->layout != "virtual") continue;
    description.set('/' + name, "shape", spelling::shape(model->shape));
    description.set('/' + name, "values", spelling::list(cells));
  }
  return true;
}

}  // namespace

Outcome print_example(const std::string& recipe_path) {
  return values::print_example(recipe_path, {{"", library_version()}}, write_and_describe);
}

}  // namespace scifuzz::hdf5::roundtrip
