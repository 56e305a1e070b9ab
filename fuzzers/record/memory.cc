#include "record/memory.h"

#include <algorithm>

#include "record/literals.h"

namespace scifuzz::record {
namespace {

constexpr std::size_t most_content = 256 * kibibyte;
constexpr std::size_t largest_constant_array = 512;
constexpr std::size_t most_handles = 64;

const std::uint8_t* end_of(Bytes bytes) { return bytes.data() + bytes.size(); }

Bytes start_of(Bytes bytes, std::size_t size) { return bytes.first(std::min(bytes.size(), size)); }

}  // namespace

std::string Memory::Variable::address() const {
  return (is_single ? "&" : "") + Program::variable(place);
}

std::optional<std::string> Memory::spell(const std::uint8_t* address, Type element,
                                         const Parameter& parameter, Statement& call) {
  const std::optional<Region> region = region_at(address);
  if (!region) return {};
  const bool is_typed = !parameter.type.empty() && element.kind != Type::opaque;
  if (!is_typed) element = {Type::opaque, 1, element.is_const};
  const Parameter typed{is_typed ? parameter.type : "char", parameter.name};
  if (element.kind == Type::pointer) {
    // The target moves its handles from variable to variable.
    const auto handle = program_.handle_at(address, element);
    if (handle && handle->text.empty()) return {};
    if (handle && handle->source && region->bytes.size() >= element.size) {
      call.needs.push_back(*handle->source);
      return '&' + handle->text;
    }
  } else if (auto known = spell_known(region->bytes, element, typed.type, call)) {
    return known;
  }
  return declare(*region, element, typed, call, false);
}

std::optional<std::string> Memory::spell_known(Bytes bytes, Type element, const std::string& type,
                                               Statement& call) {
  const auto found = variables_.find(end_of(bytes));
  if (found == variables_.end()) return {};
  Variable& variable = found->second;
  // Ids that are still in use must not be overwritten.
  if (variable.bytes.size() < bytes.size() || (variable.holds_ids && !element.is_const) ||
      !is_readable(variable.bytes) || hash_of(variable.bytes) != variable.content)
    return {};
  const std::size_t offset = variable.bytes.size() - bytes.size();
  if (offset == 0 && (type == variable.type || element.kind == Type::opaque))
    return use(variable, call);
  if (variable.element.kind != Type::opaque) return {};
  return "(void*)(" + use(variable, call) + " + " + std::to_string(offset) + ')';
}

std::string Memory::declare(const Region& region, Type element, const Parameter& parameter,
                            Statement& call, bool is_inner) {
  const bool is_a_guess = region.room != region.bytes.size();
  const std::size_t room = element.is_const ? region.bytes.size() : region.room;
  const std::size_t count = std::max<std::size_t>(room / element.size, 1);
  const bool is_single = count == 1 && element.kind != Type::opaque && !region.is_on_the_heap;
  const bool is_constant =
      element.is_const && is_a_number(element) && region.bytes.size() <= largest_constant_array;
  const bool has_pointers = element.kind == Type::pointer;
  const bool has_initializer = is_constant || has_pointers || (is_single && is_a_number(element));

  Statement declaration{.kind = Statement::declaration, .name = parameter.name};
  std::string value = "{0}";
  if (has_pointers) {
    value = pointers_in(start_of(region.bytes, is_a_guess ? element.size : unlimited), declaration);
  } else if (has_initializer) {
    value = array_literal(significant_part(region.bytes, element), element);
  }
  if (is_single && has_initializer) value = value.substr(1, value.size() - 2);
  const std::string name = Program::variable(program_.next_place());
  if (region.is_on_the_heap && !has_initializer) {
    declaration.text = parameter.type + "* " + name + " = calloc(" + std::to_string(count) + ", " +
                       (element.size == 1 ? "1" : "sizeof *" + name) + ");";
    // The library may take over a block whose pointer it can change.
    if (!is_inner) declaration.cleanup = "free(" + name + ");";
  } else {
    declaration.text = parameter.type + ' ' + name +
                       (is_single ? "" : '[' + std::to_string(count) + ']') + " = " + value + ';';
  }
  const Variable fresh{program_.add(declaration), region.bytes, element, parameter.type, is_single};
  Variable& variable = variables_.insert_or_assign(end_of(region.bytes), fresh).first->second;
  if (!has_initializer) fill(variable, call, is_inner);
  if (is_inner && variable.writer) call.needs.push_back(*variable.writer);
  return use(variable, call);
}

std::string Memory::pointers_in(Bytes bytes, Statement& declaration) {
  constexpr Type pointer = type_of<void*>();
  std::string items;
  for (std::size_t offset = 0; offset + pointer.size <= bytes.size(); offset += pointer.size) {
    const auto* address = load<const std::uint8_t*>(&bytes[offset]);
    items += offset == 0 ? "" : ", ";
    const bool is_alone = bytes.size() == pointer.size;
    const auto region = address == nullptr ? std::nullopt
                        : is_alone         ? block_at(address)
                                           : known_region_at(address);
    const auto known =
        region && !is_alone ? spell_known(region->bytes, {}, "char", declaration) : std::nullopt;
    items += known    ? *known
             : region ? "(void*)" + declare(*region, {}, {"char", "block"}, declaration, true)
                      : "NULL";
  }
  return '{' + items + '}';
}

// As a statement of its own, since memory that is only to be written may hold anything.
void Memory::fill(Variable& variable, Statement& call, bool is_inner) {
  const Bytes content = significant_part(start_of(variable.bytes, most_content), variable.element);
  if (content.empty()) return;
  const std::string cast = is_a_number(variable.element) ? '(' + variable.type + "[])" : "";
  Statement filling{.text = "memcpy(" + variable.address() + ", (" + cast +
                            array_literal(content, variable.element) + "), " +
                            std::to_string(content.size()) + ')',
                    .needs = {variable.place}};
  // Values of variable length are pointers to more of the target's memory.
  constexpr Type pointer = type_of<void*>();
  const Bytes words =
      start_of(variable.bytes, is_inner || !cast.empty() ? 0 : most_handles * pointer.size);
  for (std::size_t index = 0; index < words.size() / pointer.size; ++index) {
    const std::uint8_t* word = &words[index * pointer.size];
    const auto region = Program::may_be_a_handle(word, pointer)
                            ? known_region_at(load<const std::uint8_t*>(word))
                            : std::nullopt;
    if (!region || end_of(region->bytes) == end_of(variable.bytes)) continue;
    filling.text += ", ((void**)" + variable.address() + ")[" + std::to_string(index) +
                    "] = " + declare(*region, {}, {"char", "part"}, filling, true);
  }
  variable.writer = program_.add(filling);
  if (variable.element.is_const) call.needs.push_back(*variable.writer);
}

std::string Memory::use(Variable& variable, Statement& call) {
  call.needs.push_back(variable.place);
  if (variable.writer) call.reads.push_back(*variable.writer);
  const Bytes start = start_of(variable.bytes, most_handles * variable.element.size);
  if (variable.writer || !variable.element.is_const)
    in_use_.emplace_back(end_of(variable.bytes), Buffer(start.begin(), start.end()));
  return variable.address();
}

void Memory::note_results(std::optional<std::size_t> place) {
  for (const auto& [end, before] : std::exchange(in_use_, {})) {
    Variable& variable = variables_.at(end);
    // The library may have freed what it took over.
    if (!is_readable(variable.bytes)) continue;
    const std::size_t content = hash_of(variable.bytes);
    if (std::exchange(variable.content, content) == content) continue;
    variable.writer = place;
    note_handles(variable, before, place);
  }
}

void Memory::note_handles(Variable& variable, Bytes before, std::optional<std::size_t> place) {
  const std::size_t step = variable.element.size;
  before = start_of(before, variable.bytes.size());
  for (std::size_t offset = 0; offset + step <= before.size(); offset += step) {
    const Bytes now = variable.bytes.subspan(offset, step);
    if (!Program::may_be_a_handle(now.data(), variable.element) ||
        std::ranges::equal(now, before.subspan(offset, step)))
      continue;
    if (!place) {
      program_.add_handle(now.data(), variable.element, {});
      continue;
    }
    Program::Handle handle{Program::variable(variable.place), place};
    if (!variable.is_single) handle.text += '[' + std::to_string(offset / step) + ']';
    // A library without the bug may refuse the file, and take no null pointer afterwards.
    if (variable.element.kind == Type::pointer)
      handle.source =
          program_.add({.text = "if (!" + handle.text + ") exit(0)", .needs = {*place}});
    program_.add_handle(now.data(), variable.element, std::move(handle));
    variable.holds_ids = true;
  }
}

}  // namespace scifuzz::record
