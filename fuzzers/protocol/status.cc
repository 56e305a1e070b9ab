#include "protocol/status.h"

#include <sys/mman.h>

#include "base/descriptor.h"

namespace scifuzz {
namespace {

Status private_status;
Status* current_status = &private_status;

void store(Status::Name& field, std::string_view text) {
  field[text.copy(field.data(), field.size() - 1)] = '\0';
}

}  // namespace

Status& status() { return *current_status; }

void share_status() {
  const Descriptor descriptor{status_descriptor};
  void* memory =
      mmap(nullptr, sizeof(Status), PROT_READ | PROT_WRITE, MAP_SHARED, descriptor.get(), 0);
  if (memory == MAP_FAILED) throw_errno("cannot map the status shared with repro");
  current_status = static_cast<Status*>(memory);
}

void note_object(std::string_view path, std::string_view attribute) {
  store(current_status->object, path);
  store(current_status->attribute, attribute);
}

}  // namespace scifuzz
