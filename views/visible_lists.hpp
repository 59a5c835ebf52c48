// What `Engine::visible` reads: a sorted array of ids for each player who is being asked about. Walking the
// bits of a view instead would cost a cache miss for each id.
#pragma once

#include <array>
#include <atomic>
#include <memory>
#include <mutex>
#include <optional>
#include <span>

#include "purview/report.hpp"
#include "views/freshness.hpp"
#include "views/player_views.hpp"
#include "views/sight.hpp"

namespace purview::detail {

class VisibleLists {
public:
    VisibleLists(Pool& pool, const ViewInputs& inputs, const PlayerViews& views)
        : pool_{pool}, inputs_{inputs}, views_{views}, lists_{&pool} {}

    /// Starts a newcomer without a list.
    void join(PlayerSlot player);
    /// All that the player sees, or one tier of it. Safe from many threads.
    std::span<const IdentityId> read(PlayerSlot player, std::optional<unsigned> tier);

    /// These two may run for different players at once. `spare` is working space.
    void apply(PlayerSlot player, const PlayerDelta& delta, Vector<IdentityId>& spare) {
        if (!is_in_use()) return;
        if (lists_[player].whole.freshness.is_kept()) edit(lists_[player].whole, std::nullopt, delta, spare);
        if (!lists_[player].by_tier.empty()) edit_tiers(player, delta, spare);
    }
    void drop(PlayerSlot player) { lists_[player] = Lists{pool_}; }
    void prefetch(PlayerSlot player) const {
        if (!is_in_use()) return;
        detail::prefetch(&lists_[player].whole.freshness);
        detail::prefetch(&lists_[player].by_tier, sizeof(void*));
    }

private:
    [[nodiscard]] bool is_in_use() const { return was_read_.load(std::memory_order_relaxed); }

    struct List {
        explicit List(Pool& pool) : ids{&pool} {}
        Vector<IdentityId> ids;
        Freshness freshness;
    };

    struct Lists {
        explicit Lists(Pool& pool) : whole{pool}, by_tier{&pool} {}
        List whole;
        /// Empty until a tier is read.
        Vector<List> by_tier;
    };

    void edit(List& list, std::optional<unsigned> tier, const PlayerDelta& delta, Vector<IdentityId>& spare);
    void edit_tiers(PlayerSlot player, const PlayerDelta& delta, Vector<IdentityId>& spare);
    /// The sorted ids of what the player was last told it sees: the living, or the despawned.
    [[nodiscard]] Vector<IdentityId> seen_ids(PlayerSlot player, bool alive, std::optional<unsigned> tier) const;

    Pool& pool_;
    const ViewInputs& inputs_;
    const PlayerViews& views_;
    Vector<Lists> lists_;
    std::atomic<bool> was_read_ = false;
    std::array<std::mutex, 16> mutexes_;
};

}  // namespace purview::detail
