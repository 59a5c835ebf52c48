// What was decided about one identity, for one player.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <tuple>

#include "bench/scene/check/ledger.hpp"

namespace purview::bench::check {

/// The identity whose override applies, by its object's depth and its place in that object.
struct Source {
    std::size_t depth = 0, nth = 0;
};

/// An identity where it stands in the hierarchy.
struct Subject {
    [[nodiscard]] const Identity& identity() const { return object->identities[nth]; }
    /// The order of deltas.
    [[nodiscard]] std::tuple<std::size_t, IdentityId, std::size_t> key() const { return {depth, object->id(), nth}; }
    /// Whether it is a part of the object at that depth, which is its own or one above it.
    [[nodiscard]] bool is_part_at(std::size_t host_depth) const {
        return !source || source->depth < host_depth || (source->depth == host_depth && source->nth == 0);
    }

    const Object* object = nullptr;
    std::size_t nth = 0, depth = 0;
    /// The one that applies, or null.
    const RuleSet* rule_set = nullptr;
    std::optional<Source> source{};
    /// Its own, or its wearer's.
    float range_scale = 1;
    std::span<const GroupId> groups{};
    /// Its wearer, if it has just arrived and so gets the wearer's dead zones. It is valid while the tree is decided.
    const Subject* goes_by = nullptr;
};

struct Verdict : Subject {
    bool was_seen = false, seen = false;
    /// The tier that it had, or that the wearer had which it goes by. With none, it gets no dead zones.
    std::optional<unsigned> last_tier{};
    /// The ticks in a row that it has lingered.
    std::uint32_t failed = 0;
};

}  // namespace purview::bench::check
