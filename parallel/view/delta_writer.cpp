#include "parallel/view/delta_writer.hpp"

#include <algorithm>

#include "core/sort_ids.hpp"

namespace purview::detail {

std::span<IdentityId> DeltaWriter::take_room(std::size_t count) {
    constexpr std::size_t piece = 512;
    if (count > piece / 4) return arena_->array<IdentityId>(count);
    if (count > room_.size()) room_ = arena_->array<IdentityId>(piece);
    return std::exchange(room_, room_.subspan(count)).first(count);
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

PlayerDelta DeltaWriter::write(PlayerSlot player, Events& events) {
    const std::span<IdentityId> ids = take_room(events.size());
    const std::size_t despawned = events.despawned.size();
    const std::span<IdentityId> exited = ids.first(despawned + events.exited.size());
    const std::span<IdentityId> entered = ids.subspan(exited.size());

    if (despawned > 0) {
        std::ranges::sort(events.despawned, {}, [&](Slot slot) { return world_.identity(slot).despawn_rank; });
        std::ranges::transform(events.despawned, ids.begin(), [&](Slot slot) { return world_.identity_ids()[slot]; });
    }
    write_ascending(events.exited, events.has_kin, exited.subspan(despawned));
    std::ranges::reverse(exited.subspan(despawned));
    write_ascending(events.entered, events.has_kin, entered);
    return {world_.player_ids()[player], exited, entered, despawned};
}

}  // namespace purview::detail
