// What `explain` must know of a player's anchors. It comes from the world, because the view's may be out of date.
#pragma once

#include <algorithm>
#include <array>
#include <memory>
#include <mutex>

#include "views/anchors.hpp"
#include "views/sight.hpp"

namespace purview::detail {

struct ExplainedSight {
    struct Offer {
        PlayerSlot owner = none;
        PlacedAnchor placed;
        AnchorSource source;
    };

    ExplainedSight(Pool& pool, const ViewInputs& inputs, PlayerSlot player)
        : sight{pool, inputs}, own{&pool}, borrowed{&pool} {
        const World& world = inputs.world;
        sight.gather(player);
        for_each_own_anchor(world, player, [&](const PlacedAnchor& placed, const AnchorSource& source) {
            own.push_back({player, placed, source});
        });
        Vector<PlayerSlot> lenders{&pool};
        list_lenders(world, player, lenders);
        for (const PlayerSlot lender : lenders) {
            for_each_own_anchor(world, lender, [&](const PlacedAnchor& placed, const AnchorSource& source) {
                if (source.is_lent) borrowed.push_back({lender, placed, source});
            });
        }
        for_each_team_anchor(world, player,
                             [&](Slot anchor) { borrowed.push_back({player, anchor_at(world, anchor), {anchor}}); });
        // An avatar's parts are all where it is, and of equals the first is named.
        const auto are_alike = [](const Offer& one, const Offer& other) {
            return one.placed.space == other.placed.space && one.placed.anchor.layer == other.placed.anchor.layer &&
                   one.placed.anchor.position == other.placed.anchor.position;
        };
        for (Vector<Offer>* offers : {&own, &borrowed})
            offers->erase(std::ranges::unique(*offers, are_alike).begin(), offers->end());
    }

    Sight sight;
    Vector<Offer> own, borrowed;
};

/// Tools ask about many identities for one player in a row, so the last few players' are kept until anything changes.
class ExplainedSights {
public:
    void note_change() { ++changes_; }

    /// Safe from many threads.
    std::shared_ptr<const ExplainedSight> of(Pool& pool, const ViewInputs& inputs, PlayerSlot player) {
        const std::lock_guard lock{mutex_};
        Kept& kept = kept_[player % kept_.size()];
        if (!kept.sight || kept.changes != changes_ || kept.sight->sight.viewer.player != player)
            kept = {
                std::allocate_shared<ExplainedSight>(std::pmr::polymorphic_allocator<>{&pool}, pool, inputs, player),
                changes_};
        return kept.sight;
    }

private:
    struct Kept {
        std::shared_ptr<const ExplainedSight> sight;
        std::uint64_t changes = 0;
    };

    std::uint64_t changes_ = 0;
    std::mutex mutex_;
    std::array<Kept, 4> kept_;
};

}  // namespace purview::detail
