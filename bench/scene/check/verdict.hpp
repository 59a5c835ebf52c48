// What was decided about one identity, for one player.
#pragma once

#include <cstddef>
#include <cstdint>
#include <tuple>

#include "bench/scene/check/ledger.hpp"

namespace purview::bench::check {

/// An identity where it stands in the hierarchy.
struct Subject {
    [[nodiscard]] const Identity& identity() const { return object->identities[nth]; }
    /// The order of deltas.
    [[nodiscard]] std::tuple<std::size_t, IdentityId, std::size_t> key() const { return {depth, object->id(), nth}; }

    const Object* object = nullptr;
    std::size_t nth = 0, depth = 0;
    /// The one that applies, or null.
    const RuleSet* rule_set = nullptr;
};

struct Verdict : Subject {
    bool was_seen = false, seen = false;
    /// The ticks in a row that it has lingered.
    std::uint32_t failed = 0;
};

}  // namespace purview::bench::check
