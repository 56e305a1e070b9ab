#pragma once

// The protocol between `repro` and a worker: a process that initializes once and forks a child for
// each job. They talk over a packet socket, which is the worker's standard input:
//
//   repro:   the job's arguments, with the child's descriptors 0 to 3 attached
//   worker:  the child's pid
//   worker:  its wait status, once the child and everything it started are gone
//
// A worker whose socket closes kills them all and exits, so even `kill -9` of repro leaves nothing.

#include <array>
#include <csignal>
#include <optional>
#include <string>
#include <vector>

namespace scifuzz {

using Arguments = std::vector<std::string>;
using ChildDescriptors = std::array<int, 4>;

inline constexpr const char* serve_flag = "--serve";

// Asks a replaying child to print samples of its stack and exit.
inline constexpr int sample_signal = SIGUSR2;

// The worker's side. Returns only in a child, which leads a session of its own.
Arguments serve_forks();

// The side of `repro`.
bool send_job(int socket, const Arguments& arguments, const ChildDescriptors& descriptors);
std::optional<int> receive_number(int socket);

}  // namespace scifuzz
