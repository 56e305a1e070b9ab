#include "oracle/transcript.h"

#include <set>

#include "base/descriptor.h"
#include "protocol/witness.h"
#include "runtime/wrong_value.h"

namespace scifuzz::values {
namespace {

unsigned names_given = 0;
std::set<std::string, std::less<>> printed;

}  // namespace

bool is_transcribing() { return wrong_value_policy().prints_evidence && !pauses_transcript; }

void transcribe(const std::string& statement) {
  // Unbuffered, since the call that follows may crash.
  if (is_transcribing()) write_all(STDOUT_FILENO, as_bytes(statement + '\n'), "the transcript");
}

void transcribe_once(std::string_view statement) {
  if (is_transcribing() && !statement.empty() && printed.emplace(statement).second) {
    transcribe(std::string(statement));
  }
}

void begin_program() {
  names_given = 0;
  printed.clear();
  transcribe(std::string(restart_heading));
}

void begin_read() {
  printed.clear();
  transcribe(std::string(read_heading));
}

std::string fresh_name(std::string_view stem) {
  return std::string(stem) + std::to_string(++names_given);
}

Term<int> declare_int(std::string_view stem) {
  Term<int> variable{0, fresh_name(stem)};
  transcribe("int " + variable.text + ';');
  return variable;
}

const char*& last_call() {
  static const char* name = "";
  return name;
}

}  // namespace scifuzz::values
