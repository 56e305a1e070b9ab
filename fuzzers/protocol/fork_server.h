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

// A replay's arguments are its allocation limit in bytes, and then any of these. The last two are
// followed by the signature of a wrong value (see WrongValuePolicy).
inline constexpr const char* check_leaks_argument = "check-leaks";
inline constexpr const char* mute_argument = "mute";
inline constexpr std::string_view ignore_argument = "ignore=";
inline constexpr std::string_view seek_argument = "seek=";
// Followed by the only one of its costly steps that the target takes, as Status numbers them.
inline constexpr std::string_view step_argument = "step=";
// The child stays, and takes paths, a line each.
inline constexpr const char* screen_argument = "screen";

// Asks a replaying child to print samples of its stack and exit.
inline constexpr int sample_signal = SIGUSR2;

// The worker's side. Returns only in a child, which leads a session of its own.
Arguments serve_forks();

// The side of `repro`.
bool send_job(int socket, const Arguments& arguments, const ChildDescriptors& descriptors);
std::optional<int> receive_number(int socket);

}  // namespace scifuzz
