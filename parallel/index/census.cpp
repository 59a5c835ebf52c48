#include "parallel/index/census.hpp"

#include <algorithm>

namespace purview::detail {
namespace {

constexpr std::size_t surveyed_identities = 8192;
constexpr std::size_t surveyed_players = 64;

/// Calls `visit` with `wanted` indices below `count`, evenly spread but in step with no pattern of spawning.
template <class Visit>
void sample(std::size_t count, std::size_t wanted, Visit visit) {
    wanted = std::min(wanted, count);
    for (std::size_t part = 0; part < wanted; ++part) {
        const std::size_t begin = count * part / wanted;
        visit(static_cast<std::uint32_t>(begin + ((scramble(part) >> 32) % ((count * (part + 1) / wanted) - begin))));
    }
}

}  // namespace

Census::Census(Arena& scratch, const World& world, const Pages& pages, Audience& audience, const KeyFor& key_for)
    : kinds_{&scratch},
      members_{&scratch},
      anchors_{&scratch},
      weight_{std::max(1.0, static_cast<double>(world.identity_ids().slot_bound()) / surveyed_identities)} {
    const std::span<const PlayerSlot> players = audience.by_place();
    sample(players.size(), surveyed_players, [&](std::size_t index) {
        audience.refresh_anchors(players[index]);
        const Vantage& own = audience.view(players[index]).anchors;
        if (!own.first().empty())
            anchors_.push_back({own.first()[(scramble(index) >> 32) % own.first().size()].position, own.first_space()});
    });

    Vector<std::pair<std::uint32_t, Slot>> sampled{&scratch};
    sample(world.identity_ids().slot_bound(), surveyed_identities, [&](Slot slot) {
        if (!world.identity(slot).alive()) return;
        if (const std::optional<ShelfKey> key = key_for(slot)) sampled.emplace_back(key->kind(), slot);
    });
    if (!std::ranges::is_sorted(sampled)) std::ranges::sort(sampled);
    for (const auto& [kind, slot] : sampled) {
        kinds_.push_back(kind);
        members_.push_back({pages.position(slot), world.traits(slot).space});
    }
}

Survey Census::survey(const ShelfKey& key) const {
    const auto [first, last] = std::equal_range(kinds_.begin(), kinds_.end(), key.kind());
    return {{members_.begin() + (first - kinds_.begin()), static_cast<std::size_t>(last - first)},
            weight_,
            anchors_,
            key.extent.high()};
}

}  // namespace purview::detail
