#include "parallel/view/delta_writer.hpp"

#include <algorithm>

#include "core/sort_ids.hpp"

namespace purview::detail {

template <class T>
std::span<T> DeltaWriter::take_room(std::size_t count) {
    constexpr std::size_t piece = 4096;
    const std::size_t bytes = count * sizeof(T);
    if (bytes > piece / 4) return arena_->array<T>(count);
    if (bytes > room_.size()) room_ = arena_->array<std::byte>(piece);
    return {reinterpret_cast<T*>(std::exchange(room_, room_.subspan(bytes)).data()), count};
}

std::span<const IdentityId> DeltaWriter::write_ids(std::span<const IdentityId> first, std::span<const Slot> rest) {
    const std::span<IdentityId> ids = take_room<IdentityId>(first.size() + rest.size());
    std::ranges::transform(rest, std::ranges::copy(first, ids.begin()).out,
                           [&](Slot slot) { return world_.identity_ids()[slot]; });
    return ids;
}

std::span<const TierChange> DeltaWriter::write_tiers(Events& events) {
    constexpr unsigned tier_bits = 3;
    const std::span<TierChange> changes = take_room<TierChange>(events.tiers.size());
    const auto id_of = [&](const NewTier& change) { return world_.identity_ids()[change.slot]; };
    if (!events.has_kin) {
        // Where the ids leave room for it, the tier rides along in the word that is sorted.
        std::uint64_t all_bits = 0;
        grow_to(words_, room_to_sort(changes.size()));
        std::ranges::transform(events.tiers, words_.begin(), [&](const NewTier& change) {
            all_bits |= id_of(change).value;
            return id_of(change).value << tier_bits | change.tier;
        });
        if (all_bits >> (64 - tier_bits) == 0) {
            std::ranges::transform(sort_ids(words_, changes.size()), changes.begin(), [](std::uint64_t word) {
                return TierChange{IdentityId{word >> tier_bits}, static_cast<unsigned>(word % (1U << tier_bits))};
            });
            return changes;
        }
    }
    std::ranges::sort(events.tiers, {}, [&](const NewTier& change) { return world_.sort_key(change.slot); });
    std::ranges::transform(events.tiers, changes.begin(),
                           [&](const NewTier& change) { return TierChange{id_of(change), change.tier}; });
    return changes;
}

void DeltaWriter::write_ascending(std::span<const Slot> slots, bool has_kin, std::span<IdentityId> ids) {
    const auto id_of = [&](Slot slot) { return world_.identity_ids()[slot]; };
    if (!has_kin) {
        grow_to(words_, room_to_sort(slots.size()));
        std::ranges::transform(slots, words_.begin(), [&](Slot slot) { return id_of(slot).value; });
        std::ranges::transform(sort_ids(words_, slots.size()), ids.begin(),
                               [](std::uint64_t id) { return IdentityId{id}; });
        return;
    }
    keyed_.clear();
    for (const Slot slot : slots) keyed_.emplace_back(world_.sort_key(slot), slot);
    std::ranges::sort(keyed_);
    std::ranges::transform(keyed_, ids.begin(), [&](const auto& keyed) { return id_of(keyed.second); });
}

PlayerDelta DeltaWriter::write(PlayerSlot player, Events& events, bool whole_objects) {
    const std::size_t despawned = events.strangers.size() + events.despawned.size();
    const std::span<IdentityId> ids = take_room<IdentityId>(despawned + events.exited.size() + events.entered.size());
    const std::span<IdentityId> exited = ids.first(despawned + events.exited.size());
    const std::span<IdentityId> entered = ids.subspan(exited.size());

    if (despawned > 0) {
        std::ranges::sort(events.despawned, {}, [&](Slot slot) { return world_.identity(slot).despawn_rank; });
        std::ranges::transform(events.despawned, std::ranges::copy(events.strangers, ids.begin()).out,
                               [&](Slot slot) { return world_.identity_ids()[slot]; });
    }
    write_ascending(events.exited, events.has_kin, exited.subspan(despawned));
    std::ranges::reverse(exited.subspan(despawned));
    write_ascending(events.entered, events.has_kin, entered);
    PlayerDelta delta{world_.player_ids()[player], exited, entered, despawned};
    if (!events.tiers.empty()) delta.tiers = write_tiers(events);
    if (whole_objects) {
        delta.appeared = write_ids({}, events.appeared);
        delta.vanished = write_ids(events.strangers, events.vanished);
    }
    return delta;
}

}  // namespace purview::detail
