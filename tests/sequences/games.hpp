// Holds the engine to the reference on random games. PURVIEW_SEEDS=20 plays twenty times as many, and
// PURVIEW_SEED=7 plays that seed alone. PURVIEW_ENGINES=1 plays each game on one engine, and the seed picks which.
#pragma once

#include <cstdint>
#include <initializer_list>
#include <vector>

#include "tests/sequences/author.hpp"
#include "tests/support/catch.hpp"

namespace purview::test {

/// What happened in a game.
struct Record {
    Tally tally;
    Stats stats;
};

std::vector<Record> play_seeds(std::uint64_t seeds, const Style& style);
/// Games in which the parts of an object never differ, or never agree again, would not try the engine's exceptions.
void play_prefabs(std::uint64_t seeds, Style style);

/// Games in which a rule never changes its answer would agree with any engine. This is for volumes, reach and cameras.
void check_exercised(RuleKind kind, const std::vector<Record>& games);
/// Each must have made a difference in a quarter of the games.
void check_effects(std::initializer_list<Effect> effects, const std::vector<Record>& games);

}  // namespace purview::test
