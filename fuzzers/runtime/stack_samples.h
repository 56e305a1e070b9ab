#pragma once

#include <vector>

namespace scifuzz {

// Return addresses, innermost first.
using SavedStack = std::vector<void*>;
SavedStack current_stack();
void print_stack(const char* title, const SavedStack& stack);

// Prints `title` and the current stack to standard error, in the sanitizers' unsymbolized form.
void print_stack(const char* title);

// The same, a frame at a time, for a stack on which the unwinder may die.
void print_stack_as_far_as_it_goes(const char* title);

// On sample_signal, prints a series of stacks and exits. One stack cannot tell the function that
// loops from those that it calls.
void install_stack_sampler();

}  // namespace scifuzz
