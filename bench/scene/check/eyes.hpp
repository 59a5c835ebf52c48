// What the rules, the lists and the tiers say for one player, in the world as it is now.
#pragma once

#include <set>
#include <vector>

#include "bench/scene/check/framing.hpp"
#include "bench/scene/check/ledger.hpp"
#include "bench/scene/check/verdict.hpp"

namespace purview::bench::check {

/// It is valid until the ledger changes.
class Eyes {
public:
    Eyes(const Ledger& ledger, PlayerId id);

    [[nodiscard]] const Player& player() const { return *player_; }
    [[nodiscard]] bool owns(const Identity& identity) const { return identity.owner == id_; }
    /// By an entry of its own, a tree entry, or as a rider below it.
    [[nodiscard]] bool is_whitelisted(const Subject& subject) const;
    [[nodiscard]] bool is_blacklisted(const Subject& subject) const;
    /// Whether any rule of its set does.
    [[nodiscard]] bool passes(const Verdict& pair) const;
    /// Whether the player has anchors, and none in the object's space.
    [[nodiscard]] bool is_elsewhere(const Object& object) const;
    /// To the nearest anchor in its space, along all axes. Infinite if there is none.
    [[nodiscard]] float squared_distance(const Object& object) const;

private:
    struct Anchor : Viewpoint {
        /// The player's for its own, and 1 for those that are lent.
        float range_scale = 1;
    };

    void add_anchors(const Player& lender);
    [[nodiscard]] bool passes(const Rule& rule, const Verdict& pair) const;
    [[nodiscard]] bool is_in_range(const DistanceRule& rule, const Verdict& pair) const;
    [[nodiscard]] bool is_inside(const VolumeRule& rule, const Verdict& pair) const;
    [[nodiscard]] bool is_in_reach(const ReachRule& rule, const Verdict& pair) const;
    [[nodiscard]] bool is_on_screen(const CameraRule& rule, const Verdict& pair) const;

    const Ledger* ledger_;
    PlayerId id_;
    ListKey white_key_, black_key_;
    const Player* player_;
    /// Its own, and those that are lent to it.
    std::vector<Anchor> anchors_;
    /// Those of them that have shapes.
    std::vector<const Object*> carriers_;
    std::vector<Framing> framings_;
    /// The objects above those that it rides.
    std::set<const Object*> revealed_;
};

}  // namespace purview::bench::check
