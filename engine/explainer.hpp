// `Engine::explain`.
#pragma once

#include <span>
#include <string>

#include "engine/explained_sight.hpp"
#include "purview/explanation.hpp"
#include "views/players.hpp"

namespace purview::detail {

/// Changes nothing, so it is safe from many threads.
Result<Explanation> explain(const Players& players, const ExplainedSight& sight, Slot identity);

/// What a cone, sight, volume, reach or camera rule says by itself.
struct ShapeVerdict {
    const Rule* rule = nullptr;
    bool passes = false;
};

/// What the sentence says beyond the fields of an `Explanation`.
struct Findings {
    std::vector<ShapeVerdict> shapes;
    /// The first of the set's own rules that passes, and its place among them, from 1.
    const Rule* passing = nullptr;
    std::size_t passing_number = 0;
    bool has_dead_zone = false;
};

std::string put_into_words(const Explanation& explanation, const Findings& findings, const World& world,
                           PlayerId player, IdentityId identity);

}  // namespace purview::detail
