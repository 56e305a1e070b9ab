#pragma once

#include <string>
#include <vector>

#include "builds/build.h"
#include "findings/case.h"
#include "findings/layout.h"

namespace scifuzz::repro {

// Larger inputs slow every mutation and reach nothing that a small one could not.
inline constexpr std::uint64_t max_seed_size = mebibyte;

inline constexpr std::string_view seed_prefix = "seed-";

// What a seed is called in the corpus.
std::string seed_name(Bytes content);

// Copies into the campaign each target's seeds, and those of the user's files that it can read.
// Adds a file for each rule of a target's format that breaks it, unless the corpus has grown
// already.
void seed_with_breakers(const Layout& layout, const std::vector<Target>& targets, unsigned jobs);

void seed_corpus(const Layout& layout, const std::vector<Target>& targets,
                 const std::vector<std::string>& user_paths);

// Those in the campaign's folder.
std::vector<fs::path> seeds_in(const Layout& layout, const std::string& target);

// A file that once set a bug off lies close to the code that was changed to fix it.
void seed_with_fixed_cases(const Layout& layout, const std::vector<Target>& targets,
                           const std::vector<Case>& cases, const Build& build);

}  // namespace scifuzz::repro
