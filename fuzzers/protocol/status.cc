#include "protocol/status.h"

#include <cstdio>
#include <cstring>

#include <sys/mman.h>

#include "base/descriptor.h"

namespace scifuzz {
namespace {

Status private_status;
Status* current_status = &private_status;

bool reasons_are_wanted = false;
Status::Name last_error;

void store(Status::Name& field, std::string_view text) {
  field[text.copy(field.data(), field.size() - 1)] = '\0';
}

std::string place() {
  const std::string attribute = text_of(current_status->attribute);
  const std::string object =
      text_of(current_status->object) + (attribute.empty() ? "" : '@' + attribute);
  return object.empty() ? "" : object + ": ";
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
  if (!path.empty()) last_error[0] = '\0';
  store(current_status->object, path);
  store(current_status->attribute, attribute);
}

std::string text_of(const Status::Name& name) {
  return {name.data(), strnlen(name.data(), name.size())};
}

void note_call(std::string_view function) { store(current_status->last_call, function); }

void note_values(Bytes values) {
  std::uint64_t& digest = current_status->values_digest;
  if (reasons_are_wanted) digest = digest * 0x100000001b3 + hash_of(values);
}

void ask_for_reasons() { reasons_are_wanted = true; }

bool wants_reasons() { return reasons_are_wanted; }

void note_error(std::string_view reason) { store(last_error, reason); }

std::string last_reason() {
  return last_error[0] == '\0' ? "no reason is given" : text_of(last_error);
}

Visit note_failure() {
  if (reasons_are_wanted && current_status->refusal[0] == '\0')
    store(current_status->refusal, place() + last_reason());
  return Visit::failed;
}

Visit skipped_because(std::string_view reason) {
  const std::string_view known = current_status->skip_reasons.data();
  if (known.find(reason) == std::string_view::npos) {
    store(current_status->skip_reasons, std::string(known).append(reason) + '\n');
  }
  return Visit::skipped;
}

void clear_notes() {
  note_object("");
  Status& shared = *current_status;
  last_error[0] = shared.last_call[0] = shared.refusal[0] = shared.skip_reasons[0] = '\0';
}

void stop_for_the_machine(const std::exception& cause) {
  store(current_status->machine_fault, cause.what());
  current_status->machine_has_failed = true;
  std::fprintf(stderr, "scifuzz: %s\n", cause.what());
  _exit(2);
}

}  // namespace scifuzz
