// Writes random sequences.
#pragma once

#include <cstdint>
#include <span>

#include "tests/sequences/script.hpp"
#include "tests/sequences/style.hpp"

namespace purview::test {

/// Adds a whole game to an empty script. The same seed and style always give the same calls.
void write_game(Script& script, std::uint64_t seed, const Style& style);

/// The same, but after the opening each turn is the seed of one change or tick. So a fuzzer can add, drop or replace
/// a turn, and the others mean much the same.
void write_turns(Script& script, std::uint64_t seed, const Style& style, std::span<const std::uint64_t> turns);

}  // namespace purview::test
