// Writes random sequences.
#pragma once

#include <cstdint>

#include "tests/sequences/script.hpp"
#include "tests/sequences/style.hpp"

namespace purview::test {

/// Adds a whole game to an empty script. The same seed and style always give the same calls.
void write_game(Script& script, std::uint64_t seed, const Style& style);

}  // namespace purview::test
