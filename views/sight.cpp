#include "views/sight.hpp"

#include "views/anchors.hpp"

namespace purview::detail {

Sight::Sight(Pool& pool, const ViewInputs& inputs)
    : viewer{.world = &inputs.world},
      pool_{pool},
      inputs_{inputs},
      teams_{&pool},
      borrowed_{&pool},
      cameras_{&pool},
      own_{pool},
      others_{pool} {}

void Sight::gather(PlayerSlot player) {
    Vector<PlacedAnchor> anchors{&pool_};
    add_anchors(inputs_.world, player, false, anchors);
    own_.assign(pool_, anchors);
    viewer.player = player;
    viewer.range_scale = inputs_.world.settings(player).range_scale;
    viewer.own = &own_;
    viewer.borrows_own = false;
    borrow_from_others();
    list_cameras(true);
}

void Sight::borrow(const View& view) {
    bool lends = false;
    borrowed_.clear();
    inputs_.world.groups().for_each_team(viewer.player, [&](const auto& membership) {
        const Team* const team = inputs_.teams.find(membership.target);
        if (team == nullptr) return;
        teams_.push_back(team);
        borrowed_.push_back(&team->anchors);
        lends = lends || membership.is(Role::lender);
    });
    viewer.borrowed = borrowed_;
    viewer.shares_borrowed = true;
    // A team has the player's own anchors at a scale of 1.
    if (lends && viewer.range_scale < 1) borrow_from_others();
    if (lends && viewer.range_scale == 1 && !view.keeps_viewpoints) viewer.borrows_own = true;
}

void Sight::borrow_from_others() {
    Vector<PlayerSlot> lenders{&pool_};
    list_lenders(inputs_.world, viewer.player, lenders);
    Vector<PlacedAnchor> anchors{&pool_};
    for (const PlayerSlot lender : lenders) add_anchors(inputs_.world, lender, true, anchors);
    for_each_team_anchor(inputs_.world, viewer.player,
                         [&](Slot slot) { anchors.push_back(anchor_at(inputs_.world, slot)); });
    others_.assign(pool_, anchors);
    teams_.clear();
    borrowed_.assign(1, &others_);
    viewer.shares_borrowed = false;
    viewer.borrowed = borrowed_;
}

void Sight::list_cameras(bool afresh) {
    cameras_.clear();
    inputs_.world.groups().for_each_camera(viewer.player, [&](GroupSlot group) {
        cameras_.push_back(afresh ? inputs_.cameras.current_view(group) : inputs_.cameras.last_view(group));
    });
    viewer.cameras = cameras_;
}

}  // namespace purview::detail
