// An argument or a result of a C function, without its C++ type.
#pragma once

#include <cstdint>
#include <cstdio>
#include <type_traits>

namespace scifuzz::record {

struct Type {
  enum Kind : std::uint8_t {
    opaque,  // void, or a structure that the header does not show
    character,
    integer,
    natural,
    real,
    pointer,
    structure,
    stream,
    iterator,  // a function that answers with an integer
    function   // any other
  };

  Kind kind = opaque;
  std::uint32_t size = 1;
  bool is_const = false;
};

template <typename Result, typename... Parameters>
constexpr bool answers_with_an_integer(Result (* /*function*/)(Parameters...)) {
  return std::is_integral_v<Result>;
}

template <typename Qualified>
constexpr Type type_of() {
  using Plain = std::remove_cv_t<Qualified>;
  constexpr bool is_const = std::is_const_v<Qualified>;
  if constexpr (std::is_function_v<Plain>) {
    return {answers_with_an_integer(static_cast<Plain*>(nullptr)) ? Type::iterator
                                                                  : Type::function};
  } else if constexpr (std::is_same_v<Plain, std::FILE>) {
    return {Type::stream};
  } else if constexpr (requires { sizeof(Plain); }) {
    return {std::is_same_v<Plain, char>                        ? Type::character
            : std::is_floating_point_v<Plain>                  ? Type::real
            : std::is_signed_v<Plain> || std::is_enum_v<Plain> ? Type::integer
            : std::is_unsigned_v<Plain>                        ? Type::natural
            : std::is_pointer_v<Plain>                         ? Type::pointer
                                                               : Type::structure,
            sizeof(Plain), is_const};  // NOLINT(bugprone-sizeof-expression): also of a pointer
  } else {
    return {Type::opaque, 1, is_const};
  }
}

struct Value {
  const void* address = nullptr;  // of the value itself
  Type type = {};
  Type target = {};  // of a pointer
};

template <typename Content>
constexpr Value value_of(const Content& content) {
  return {static_cast<const void*>(&content), type_of<Content>(),
          type_of<std::remove_pointer_t<Content>>()};
}

}  // namespace scifuzz::record
