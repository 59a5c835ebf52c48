// Puts a view's events into the order of the contract.
#pragma once

#include <span>
#include <utility>

#include "core/arena.hpp"
#include "core/world.hpp"
#include "parallel/view/events.hpp"
#include "purview/report.hpp"

namespace purview::detail {

/// One for each worker.
class DeltaWriter {
public:
    DeltaWriter(Pool& pool, const World& world) : world_{world}, words_{&pool}, keyed_{&pool} {}

    /// The ids of the deltas from here on live in `arena`.
    void begin(Arena& arena) {
        arena_ = &arena;
        room_ = {};
    }

    PlayerDelta write(PlayerSlot player, Events& events, bool whole_objects);

private:
    template <class T>
    std::span<T> take_room(std::size_t count);
    std::span<const IdentityId> write_ids(std::span<const IdentityId> first, std::span<const Slot> rest);
    std::span<const TierChange> write_tiers(Events& events);
    void write_ascending(std::span<const Slot> slots, bool has_kin, std::span<IdentityId> ids);

    const World& world_;
    Arena* arena_ = nullptr;
    /// Taken from the arena in pieces, so that the workers seldom meet there.
    std::span<std::byte> room_;
    Vector<std::uint64_t> words_;
    Vector<std::pair<SortKey, Slot>> keyed_;
};

}  // namespace purview::detail
