#include "parallel/tick/anchor_index.hpp"

#include "core/sorted_edits.hpp"
#include "parallel/audience/anchors.hpp"

namespace purview::detail {
namespace {

constexpr unsigned searches_before_tree = 8;

/// The axes that `footprint` bounds, as far as `Axes` can say.
std::optional<Axes> bounded_axes(const Footprint& footprint) {
    if (footprint.bounds_y) return footprint.bounds_z ? Axes::xyz : Axes::xy;
    return footprint.bounds_z ? std::optional{Axes::xz} : std::nullopt;
}

}  // namespace

void AnchorIndex::find_players(SpaceId space, Vec3 point, const Footprint& footprint, Vector<PlayerSlot>& players) {
    const std::optional<Axes> axes = bounded_axes(footprint);
    if (footprint.wide || !axes) {
        std::ranges::copy(machine_.audience.by_place(), std::back_inserter(players));
        return;
    }
    if (!footprint.near) return;
    const std::size_t first = players.size();
    find_owners(space, box_at(point), *axes, squared_limit(footprint.enter), players);

    const World& world = machine_.world;
    Vector<GroupSlot> teams{&machine_.pool};
    for (const PlayerSlot owner : std::span{players}.subspan(first)) {
        for_each_team(world, owner, [&](const Tie& team) { teams.push_back(team.target); });
    }
    sort_unique(teams);
    for (const GroupSlot team : teams)
        std::ranges::copy(world.groups().players.sources(team), std::back_inserter(players));
}

void AnchorIndex::find_owners(SpaceId space, const Box& point, Axes axes, float limit, Vector<PlayerSlot>& players) {
    Audience& audience = machine_.audience;
    const auto search = [&](const Vantage& vantage, auto owner_of) {
        const AnchorSet* const anchors = vantage.in(space);
        if (anchors == nullptr) return;
        anchors->search(point, axes, limit, [&](std::span<const Anchor> near, const Box& /*bounds*/) {
            for (const Anchor& anchor : near) {
                if (squared_gap(box_at(anchor.position), point, axes) <= limit) players.push_back(owner_of(anchor));
            }
            return limit;
        });
    };
    if (std::exchange(version_, audience.anchors_version()) != audience.anchors_version()) searches_ = 0;
    if (searches_ == searches_before_tree) {
        search(all_, [](const Anchor& anchor) { return anchor.slot; });
        return;
    }
    for (const PlayerSlot player : audience.by_place()) {
        audience.refresh_anchors(player);
        search(audience.view(player).anchors, [&](const Anchor& /*anchor*/) { return player; });
    }
    if (++searches_ == searches_before_tree) build();
}

void AnchorIndex::build() {
    Vector<PlacedAnchor> anchors{&machine_.pool};
    for (const PlayerSlot player : machine_.audience.by_place()) {
        if (!machine_.audience.is_present(player)) continue;
        machine_.audience.view(player).anchors.for_each_space([&](SpaceId space, const AnchorSet& own) {
            for (const Anchor& anchor : own.all()) anchors.push_back({space, {anchor.position, anchor.layer, player}});
        });
    }
    all_.assign(machine_.pool, anchors);
}

}  // namespace purview::detail
