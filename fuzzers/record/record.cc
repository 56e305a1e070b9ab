#include "record/record.h"

#include <fcntl.h>
#include <stdio_ext.h>

#include <algorithm>
#include <span>

#include "base/text.h"
#include "record/literals.h"
#include "record/memory.h"
#include "runtime/file_guard.h"

namespace scifuzz::record {
namespace {

constexpr const char* reads_the_file = R"(static size_t size;

static void* content_of(const char* path) {
  FILE* stream = fopen(path, "rb");
  fseek(stream, 0, SEEK_END);
  size = ftell(stream);
  rewind(stream);
  void* content = malloc(size);
  fread(content, 1, size, stream);
  fclose(stream);
  return content;
}
)";

constexpr const char* copies_the_file = R"(// So that the file itself is not changed.
static char copy[4096];

static void remove_copy(void) { remove(copy); }

static const char* copy_of(const char* path) {
  snprintf(copy, sizeof copy, "%s/copy-XXXXXX", getenv("TMPDIR") ? getenv("TMPDIR") : "/tmp");
  FILE *from = fopen(path, "rb"), *to = fdopen(mkstemp(copy), "wb");
  for (int byte; (byte = getc(from)) != EOF;) putc(byte, to);
  fclose(to);
  atexit(remove_copy);
  return copy;
}
)";

constexpr const char* wraps_the_path =
    R"(static char* url_of(const char* start, const char* path, const char* end) {
  static char url[8192], whole[4096];
  snprintf(url, sizeof url, "%s%s%s", start, path[0] == '/' ? path : realpath(path, whole), end);
  return url;
}
)";

constexpr const char* goes_on = "static int go_on(void) { return 0; }\n";

class Recorder {
 public:
  Recorder(Descriptor file, Bytes input) : program_(std::move(file)), input_(input) {}

  void note_call(const Function& function, std::span<const Value> arguments) {
    const Prototype prototype{function.prototype};
    call_ = {.name = prototype.name, .result_type = prototype.result_type};
    arguments_ = arguments;
    place_.reset();
    std::vector<std::string> spellings;
    for (const Value& argument : arguments)
      spellings.push_back(spell(argument, prototype.parameters.at(spellings.size())).value_or(""));
    if (std::ranges::count(spellings, "") != 0) return;  // The program does without this call.
    call_.text = (*function.alias != '\0' ? function.alias : prototype.name) + '(' +
                 joined(spellings, ", ") + ')';
    need(function.headers);
    // A macro may start the library at each use.
    const bool is_repeated =
        arguments.empty() && std::exchange(last_bare_call_, call_.name) == call_.name;
    if (!is_repeated) place_ = program_.add(call_);
  }

  void note_return(const Value& result) {
    memory_.note_results(place_);
    // A call may give back the id that it was given.
    const auto known = program_.handle_at(result.address, result.type);
    const bool is_echo = known && std::ranges::count(call_.needs, known->source) != 0;
    if (!is_echo && Program::may_be_a_handle(result.address, result.type))
      program_.add_handle(result.address, result.type,
                          {place_ ? Program::variable(*place_) : "", place_});
    place_.reset();
  }

  void note_opening_to_write() {
    if (!place_) return;
    program_.add({.kind = Statement::preparation,
                  .text = "path = copy_of(path);",
                  .needs = {*place_, program_.add_once({Statement::preamble, copies_the_file})}});
  }

  void add_check(std::string code, const Value& subject) {
    const auto handle = program_.handle_at(subject.address, subject.type);
    if (!handle || !handle->source) return;
    for (std::size_t at = 0; (at = code.find('$', at)) != std::string::npos; ++at)
      code.replace(at, 1, handle->text);
    program_.add({.text = code, .needs = {*handle->source}});
  }

 private:
  void need(const char* preamble) {
    call_.needs.push_back(program_.add_once({Statement::preamble, preamble}));
  }

  [[nodiscard]] bool is_the_inputs_size(const Value& value) const {
    return is_a_number(value.type) && bits_at(value.address, value.type) == input_.size();
  }

  // Whether it points to a copy of the input, whose size is another argument.
  [[nodiscard]] bool is_the_input(const Value& value) const {
    if (value.type.kind != Type::pointer || value.target.size != 1 || input_.empty() ||
        std::ranges::none_of(arguments_,
                             [&](const Value& size) { return is_the_inputs_size(size); }))
      return false;
    const auto* address =
        load<const std::uint8_t*>(static_cast<const std::uint8_t*>(value.address));
    const auto region = address == nullptr ? std::nullopt : region_at(address);
    return region && as_text(region->bytes).starts_with(as_text(input_));
  }

  std::optional<std::string> spell(const Value& value, const Parameter& parameter) {
    const bool is_text = value.target.kind == Type::character && value.target.is_const;
    if (const auto handle = program_.handle_at(value.address, value.type); handle && !is_text) {
      if (handle->source) call_.needs.push_back(*handle->source);
      return handle->text;
    }
    if (is_the_input(value)) return spell_the_input();
    if (is_the_inputs_size(value) &&
        std::ranges::any_of(arguments_, [&](const Value& other) { return is_the_input(other); }))
      return "size";
    if (value.type.kind == Type::pointer) return spell_pointer(value, parameter);
    if (value.type.kind == Type::structure) return {};
    return number_literal(value.address, value.type);
  }

  std::string spell_the_input() {
    const std::size_t helper = program_.add_once({Statement::preamble, reads_the_file});
    const std::string name = Program::variable(program_.next_place());
    call_.needs.push_back(program_.add({.kind = Statement::declaration,
                                        .text = "void* " + name + " = content_of(path);",
                                        .name = "image",
                                        .cleanup = "free(" + name + ");",
                                        .needs = {helper}}));
    return name;
  }

  std::optional<std::string> spell_pointer(const Value& value, const Parameter& parameter) {
    auto* address = load<std::uint8_t*>(static_cast<const std::uint8_t*>(value.address));
    const Type::Kind kind = value.target.kind;
    const bool is_for_a_callback =
        kind == Type::opaque && std::ranges::any_of(arguments_, [](const Value& other) {
          return other.target.kind == Type::iterator;
        });
    if (address == nullptr || is_for_a_callback) return "NULL";
    if (kind == Type::function) return {};
    if (kind == Type::stream) return spell_stream(reinterpret_cast<std::FILE*>(address));
    if (kind == Type::iterator) {
      need(goes_on);
      return "(void*)go_on";
    }
    if (kind == Type::character) {
      const auto region = region_at(address);
      const std::size_t most = region ? region->room : unlimited;
      const auto* letters = reinterpret_cast<const char*>(address);
      const std::string_view text{letters, strnlen(letters, most)};
      if (std::optional<std::string> path = spell_path(text)) return path;
      if (value.target.is_const) return string_literal(text);
    }
    return memory_.spell(address, value.target, parameter, call_);
  }

  // The one file that the target may open stands for the input.
  std::optional<std::string> spell_path(std::string_view text) {
    const std::string_view allowed = FileGuard::allowed();
    const std::size_t start = allowed.empty() ? std::string_view::npos : text.find(allowed);
    if (start == std::string_view::npos) return {};
    if (text == allowed) return "path";
    need(wraps_the_path);
    return "url_of(" + string_literal(text.substr(0, start)) + ", path, " +
           string_literal(text.substr(start + allowed.size())) + ')';
  }

  std::optional<std::string> spell_stream(std::FILE* stream) const {
    if (__freadable(stream) == 0) return "tmpfile()";
    Buffer content(input_.size() + 1);
    content.resize(std::fread(content.data(), 1, content.size(), stream));
    if (std::fseek(stream, 0, SEEK_SET) != 0 || !std::ranges::equal(content, input_)) return {};
    return R"(fopen(path, "rb"))";
  }

  Program program_;
  Memory memory_{program_};
  Bytes input_;
  Statement call_;
  std::string last_bare_call_;
  std::span<const Value> arguments_;
  std::optional<std::size_t> place_;  // of the call that is running
};

Recorder* recorder = nullptr;

}  // namespace

void start(const char* record_path, const std::uint8_t* input, std::size_t size) {
  Descriptor file{open(record_path, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0600)};
  if (!file) throw_errno("cannot write " + std::string(record_path));
  static Recorder only{std::move(file), {input, size}};
  recorder = &only;
  FileGuard::on_opening_to_write = [] { recorder->note_opening_to_write(); };
  is_on = true;
}

void note_call(const Function& function, std::initializer_list<Value> arguments) {
  is_on = false;
  recorder->note_call(function, {arguments.begin(), arguments.size()});
}

void note_return(const Value& result) {
  recorder->note_return(result);
  is_on = true;
}

bool note_constant(const char* name, const Value& value) {
  Program::add_constant(name, value);
  return true;
}

void add_check(const char* code, const void* handle) {
  if (is_on) recorder->add_check(code, value_of(handle));
}

}  // namespace scifuzz::record
