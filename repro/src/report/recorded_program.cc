#include "report/recorded_program.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <map>
#include <set>

#include "io/pattern.h"
#include "io/text.h"

namespace scifuzz::repro {
namespace {

constexpr std::string_view frame = R"({0}#include <stdio.h>
#include <stdlib.h>
#include <string.h>

{1}// A library without the bug may read the file or refuse it.
static int show(const char* path) {{
{2}  return 0;
}}

int main(int argc, char** argv) {{
  {3}
  fputs("give the file to read\n", stderr);
  return 2;
}}
)";
constexpr std::string_view plain_start =
    R"(if (argc == 2 && fopen(argv[1], "rb")) return show(argv[1]);)";
constexpr std::string_view switchable_start = "switches = argv[2]; return show(argv[1]);";

// Calls `visit` with the text before each $7 and with its number, and returns the rest.
template <typename Visit>
std::string_view for_each_variable(std::string_view text, Visit visit) {
  for (std::size_t sign = 0; (sign = text.find('$')) != std::string_view::npos;) {
    std::size_t place = 0;
    const char* end = std::from_chars(&text[sign] + 1, text.data() + text.size(), place).ptr;
    visit(text.substr(0, sign), place);
    text.remove_prefix(static_cast<std::size_t>(end - text.data()));
  }
  return text;
}

}  // namespace

RecordedProgram::RecordedProgram(std::vector<Statement> statements)
    : statements_(std::move(statements)), is_needed_(statements_.size()) {
  for (const Statement& statement : statements_) {
    if (statement.kind == Statement::preparation) continue;
    for (const std::size_t place : statement.needs) is_needed_[place] = true;
  }
}

bool RecordedProgram::is_a_call(std::size_t place) const {
  return statements_[place].kind == Statement::call;
}

RecordedProgram::Choice RecordedProgram::just(std::size_t place) const {
  Choice choice(statements_.size());
  choice[place] = true;
  for (std::size_t index = place; index > 0; --index) {
    if (!choice[index]) continue;
    for (const std::size_t need : statements_[index].needs) choice[need] = true;
  }
  return choice;
}

RecordedProgram::Choice RecordedProgram::with_their_past(Choice calls) const {
  Choice choice = std::move(calls);
  const auto end = std::find(choice.rbegin(), choice.rend(), true).base() - choice.begin();
  for (auto index = static_cast<std::size_t>(end); index-- > 0;) {
    const Statement& statement = statements_[index];
    const auto subject =
        std::ranges::find_if(statement.needs, [&](std::size_t need) { return is_a_call(need); });
    if (is_a_call(index) && !is_needed_[index] && !statement.name.empty() &&
        (subject == statement.needs.end() || choice[*subject]))
      choice[index] = true;
    if (!choice[index]) continue;
    for (const std::size_t need : statement.needs) choice[need] = true;
    for (const std::size_t writer : statement.reads) choice[writer] = true;
  }
  return choice;
}

RecordedProgram::Choice RecordedProgram::calls_of(const std::string& function) const {
  Choice choice;
  for (const Statement& statement : statements_)
    choice.push_back(statement.kind == Statement::call && statement.name == function);
  return choice;
}

RecordedProgram::Choice RecordedProgram::releases() const {
  static const Pattern releasing{
      "clos|[fF]ree|FSpace|reclaim|destroy|detach|dec_ref|end(access)?$"};
  Choice choice;
  for (const Statement& statement : statements_)
    choice.push_back(statement.kind == Statement::call && releasing.find_in(statement.name));
  return choice;
}

RecordedProgram::Choice RecordedProgram::completed(const Choice& calls) const {
  Choice possible(statements_.size());
  for (std::size_t index = 0; index < statements_.size(); ++index) {
    possible[index] = (!is_a_call(index) || calls[index]) &&
                      std::ranges::all_of(statements_[index].needs,
                                          [&](std::size_t need) { return possible[need]; });
  }
  Choice choice(statements_.size());
  for (std::size_t index = statements_.size(); index-- > 0;) {
    if (is_a_call(index) || statements_[index].kind == Statement::preparation)
      choice[index] = possible[index];
    if (!choice[index]) continue;
    for (const std::size_t need : statements_[index].needs) choice[need] = true;
  }
  return choice;
}

std::string RecordedProgram::source(const Choice& choice) const { return render(choice, false); }

std::string RecordedProgram::switchable_source(const Choice& choice) const {
  return render(choice, true);
}

std::string RecordedProgram::switches(const Choice& all, const Choice& some) const {
  std::string text;
  for (std::size_t index = 0; index < statements_.size(); ++index) {
    if (all[index] && is_a_call(index)) text += some[index] ? '1' : '0';
  }
  return text;
}

std::string RecordedProgram::render(const Choice& choice, bool is_switchable) const {
  std::map<std::size_t, std::string> names;
  for (std::size_t index = 0; index < statements_.size(); ++index) {
    if (choice[index])
      for_each_variable(statements_[index].text, [&](auto, std::size_t place) { names[place]; });
  }
  unsigned number = 0;
  for (auto& [place, name] : names)
    name = fmt::format("{}{}", is_a_call(place) ? "id" : statements_.at(place).name, ++number);
  const auto named = [&](std::string_view text) {
    std::string result;
    const std::string_view rest = for_each_variable(
        text, [&](auto before, std::size_t place) { result.append(before) += names[place]; });
    return result.append(rest);
  };

  std::string headers;
  std::string helpers = is_switchable ? "static const char* switches;\n" : "";
  std::set<std::string> preparations;
  std::string body;
  std::string cleanup;
  for (std::size_t index = 0; index < statements_.size(); ++index) {
    if (!choice[index]) continue;
    const Statement& statement = statements_[index];
    const std::string text = named(statement.text);
    const std::string result =
        is_a_call(index) && names.contains(index) ? statement.result_type + ' ' + names[index] : "";
    if (statement.kind == Statement::preamble) {
      text.starts_with("#include") ? headers += text : helpers += text + '\n';
    } else if (statement.kind == Statement::preparation) {
      preparations.insert("  " + text + '\n');
    } else if (statement.kind == Statement::declaration) {
      body += "  " + text + '\n';
      if (!statement.cleanup.empty()) cleanup += "  " + named(statement.cleanup) + '\n';
    } else if (!is_switchable) {
      body += fmt::format("  {}{}{};\n", result, result.empty() ? "" : " = ", text);
    } else {
      body += result.empty() ? fmt::format("  if (*switches++ == '1') {{ {}; }}\n", text)
                             : fmt::format("  {} = *switches++ == '1' ? {} : 0;\n", result, text);
    }
  }
  return fmt::format(frame, headers, helpers, joined(preparations, "") + body + cleanup,
                     is_switchable ? switchable_start : plain_start);
}

}  // namespace scifuzz::repro
