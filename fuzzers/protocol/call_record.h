// The calls that a target has made of its library, as C. record/ writes them, and a report's
// program is a choice of them.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace scifuzz {

// `<target>_replay --record RECORD EDITION FILE`
inline constexpr std::string_view record_flag = "--record";

// Statements are known by their place in the record. In a text, $7 is the variable that statement 7
// declares, or that holds its result. `path` is the file that the program is given.
struct Statement {
  enum Kind : char {
    preamble = 'p',     // outside the function, and there when it is needed
    declaration = 'd',  // there when it is needed
    call = 'c',         // a program may do without it
    preparation = 'f'   // comes first, where all that it needs is there
  };

  Kind kind = call;
  std::string text = {};
  std::string name = {};                // of the function, or the stem of the variable's
  std::string result_type = {};         // of a call
  std::string cleanup = {};             // of a declaration
  std::vector<std::size_t> needs = {};  // earlier statements without which it makes no sense
  std::vector<std::size_t> reads = {};  // earlier calls that have filled its buffers

  bool operator==(const Statement&) const = default;
};

std::string encode(const Statement& statement);

// Up to the first that is cut short or refers to a later one: the writer may crash at any time.
std::vector<Statement> decode_record(std::string_view record);

}  // namespace scifuzz
