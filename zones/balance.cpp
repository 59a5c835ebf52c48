// Balancing by load, one border tile at a time. A node's load is the number of identities that it owns.
#include <algorithm>
#include <tuple>

#include "zones/node_state.hpp"

namespace purview::zones {

bool Node::State::balance() {
    constexpr std::size_t most_samples = 4'096;
    gate.settle();
    const std::uint64_t load = zone.ledger.owned();
    const auto is_light = [&](NodeId node) {
        return has(peers.live(), node) && peers.heard(node) > map_changed_at_ && peers.load(node) * 5 <= load * 4;
    };
    if (registry.map().version != tiles.map().version || std::ranges::none_of(peers.live(), is_light)) return false;

    const std::size_t step = 1 + (load / most_samples);
    std::map<std::tuple<std::uint32_t, std::uint32_t, std::optional<SpaceId>>, std::uint64_t> loads;
    std::size_t passed = 0;
    zone.ledger.for_each([&](std::uint32_t slot) {
        if (zone.ledger.entries[slot].is_ghost() || passed++ % step != 0) return;
        const IdentityInfo root = zone.engine.describe(root_of(zone.engine, zone.ledger.entries[slot].id)).value();
        const Tile tile = tiles.tile_at(root.position, root.space);
        loads[{tile.column, tile.row, tile.space}] += step;
    });

    // The heaviest tile that leaves this node with no less than the other, so that it never comes back.
    std::optional<std::pair<Tile, NodeId>> best;
    std::uint64_t heaviest = 0;
    for (const auto& [key, weight] : loads) {
        const Tile tile{std::get<0>(key), std::get<1>(key), std::get<2>(key)};
        if (tiles.holder(tile) != config.node || weight <= heaviest) continue;
        for (const NodeId node : tiles.beside(tile)) {
            if (!is_light(node) || 2 * weight > load - peers.load(node)) continue;
            best = {tile, node};
            heaviest = weight;
        }
    }
    return best && try_to_change_map(with_holder(tiles.map(), config.world, {&best->first, 1}, best->second));
}

}  // namespace purview::zones
