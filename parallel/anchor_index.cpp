#include "parallel/anchor_index.hpp"

namespace purview::detail {
namespace {

constexpr unsigned searches_before_tree = 8;

/// The axes that `reach` bounds, as far as `Axes` can say.
std::optional<Axes> axes_of(const Reach& reach) {
    if (reach.bounds_y) return reach.bounds_z ? Axes::xyz : Axes::xy;
    return reach.bounds_z ? std::optional{Axes::xz} : std::nullopt;
}

}  // namespace

void AnchorIndex::find_players(Vec3 point, const Reach& reach, Vector<PlayerSlot>& players) {
    Audience& audience = machine_.audience;
    const std::optional<Axes> axes = axes_of(reach);
    if (reach.scope == Scope::nowhere) return;
    if (reach.scope == Scope::everywhere || !axes) {
        players.insert(players.end(), audience.by_place().begin(), audience.by_place().end());
        return;
    }

    const Box box = box_at(point);
    const float limit = squared_limit(reach.enter);
    const auto search = [&](const AnchorSet& anchors, auto player_of) {
        const auto check = [&](std::span<const Anchor> near, const Box& /*bounds*/) {
            for (const Anchor& anchor : near) {
                if (squared_gap(box_at(anchor.position), box, *axes) <= limit) players.push_back(player_of(anchor));
            }
            return limit;
        };
        if (anchors.has_tree()) {
            anchors.search(box, *axes, limit, check);
        } else {
            check(anchors.all(), {});
        }
    };
    if (std::exchange(version_, audience.anchors_version()) != audience.anchors_version()) searches_ = 0;
    if (searches_ < searches_before_tree) {
        for (const PlayerSlot player : audience.by_place()) {
            audience.refresh_anchors(player);
            search(audience.view(player).anchors, [&](const Anchor& /*anchor*/) { return player; });
        }
        if (++searches_ == searches_before_tree) build();
    } else {
        search(all_, [](const Anchor& anchor) { return anchor.slot; });
    }
}

void AnchorIndex::build() {
    all_.clear();
    for (const PlayerSlot player : machine_.audience.by_place()) {
        if (!machine_.audience.is_present(player)) continue;
        for (const Anchor& anchor : machine_.audience.view(player).anchors.all())
            all_.add({anchor.position, anchor.layer, player});
    }
    all_.fit_tree();
}

}  // namespace purview::detail
