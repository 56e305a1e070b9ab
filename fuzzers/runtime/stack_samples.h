#pragma once

namespace scifuzz {

// Prints `title` and the current stack to standard error, in the sanitizers' unsymbolized form.
void print_stack(const char* title);

// On sample_signal, prints a series of stacks and exits. One stack cannot tell the function that
// loops from those that it calls.
void install_stack_sampler();

}  // namespace scifuzz
