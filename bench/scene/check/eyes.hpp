// What the rules, the lists and the tiers say for one player, in the world as it is now.
#pragma once

#include <set>
#include <vector>

#include "bench/scene/check/framing.hpp"
#include "bench/scene/check/ledger.hpp"

namespace purview::bench::check {

/// It is valid until the ledger changes.
class Eyes {
public:
    Eyes(const Ledger& ledger, PlayerId id);

    [[nodiscard]] const Player& player() const { return *player_; }
    [[nodiscard]] bool owns(const Identity& identity) const { return identity.owner == id_; }
    /// Also as a rider below it.
    [[nodiscard]] bool is_whitelisted(const Object& object, const Identity& identity) const;
    [[nodiscard]] bool is_blacklisted(const Identity& identity) const;
    [[nodiscard]] bool passes(const RuleSet& rule_set, const Object& object, const Identity& identity,
                              bool was_seen) const;
    /// To the nearest anchor in its space, along all axes. Infinite if there is none.
    [[nodiscard]] float squared_distance(const Object& object) const;

private:
    struct Pair {
        const Object& object;
        const Identity& identity;
        bool was_seen;
    };

    [[nodiscard]] bool passes(const Rule& rule, const Pair& pair) const;
    [[nodiscard]] bool is_in_range(const DistanceRule& rule, const Pair& pair) const;
    [[nodiscard]] bool is_inside(const VolumeRule& rule, const Pair& pair) const;
    [[nodiscard]] bool is_in_reach(const ReachRule& rule, const Pair& pair) const;
    [[nodiscard]] bool is_on_screen(const CameraRule& rule, const Pair& pair) const;

    const Ledger* ledger_;
    PlayerId id_;
    const Player* player_;
    /// Its own, and those that are lent to it.
    std::vector<Viewpoint> anchors_;
    /// Those of them that have shapes.
    std::vector<const Object*> carriers_;
    std::vector<Framing> framings_;
    /// The objects above those that it rides.
    std::set<const Object*> revealed_;
};

}  // namespace purview::bench::check
