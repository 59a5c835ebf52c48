// All players: their views, who is awake and why, and the two orders in which they are walked.
#pragma once

#include <atomic>
#include <compare>
#include <cstdint>
#include <span>

#include "views/view.hpp"

namespace purview::detail {

/// Reasons to look at a player's view on the next tick, as bits. A player without any sleeps.
using Reasons = std::uint32_t;

namespace wake {
inline constexpr Reasons spatial_changed = 1;  ///< One of its spatial pages changed.
inline constexpr Reasons flat_changed = 2;     ///< One of the others did.
inline constexpr Reasons spatial_all = 4;      ///< The rules may answer differently on any spatial page.
inline constexpr Reasons flat_all = 8;         ///< Likewise on the others, of which it may need more.
inline constexpr Reasons anchors_moved = 16;   ///< Or they may have.
inline constexpr Reasons list_anchors = 32;    ///< `View::anchors` is not the right set.
inline constexpr Reasons new_cells = 64;       ///< There are new pages, perhaps in its covers.
inline constexpr Reasons cover = 128;          ///< It needs other pages, although its own covers may be the same.
inline constexpr Reasons rechecks = 256;       ///< `View::rechecks` has identities.
inline constexpr Reasons unfinished = 512;  ///< Something lingers, is held by a link, or waits for a budget or a cap.
inline constexpr Reasons start = 1024;      ///< The view is empty or restored, and knows nothing of lists and groups.
inline constexpr Reasons updates = 2048;    ///< It may have updates to get. Alone, this leaves the view as it is.

inline constexpr Reasons all_pages = spatial_all | flat_all | cover;
}  // namespace wake

/// Where a player last looked from, kept apart from its view so that it is cheap to ask.
struct Lookout {
    Vec3 position;
    /// 0 unless the player has exactly one anchor, and no camera.
    float range_scale = 0;
    /// The low bits of that anchor's space.
    std::uint32_t space = 0;
    bool borrows = false;
};

class PlayerViews {
public:
    PlayerViews(Pool& pool, const World& world, const Pages& pages);

    void join(PlayerSlot player);

    View& view(PlayerSlot player) { return views_[player]; }
    [[nodiscard]] const View& view(PlayerSlot player) const { return views_[player]; }
    Lookout& lookout(PlayerSlot player) { return lookouts_[player]; }

    void prefetch(PlayerSlot player) const {
        prefetch_range(&views_[player], sizeof(View));
        detail::prefetch(&reasons_[player]);
        detail::prefetch(ranks_.data(), player * sizeof(ranks_[0]));
    }

    /// Safe from many threads.
    void wake(PlayerSlot player, Reasons reasons) {
        const std::atomic_ref known{reasons_[player]};
        if ((known.load(std::memory_order_relaxed) & reasons) == reasons) return;
        known.fetch_or(reasons, std::memory_order_relaxed);
        if (!any_awake_.load(std::memory_order_relaxed)) any_awake_.store(true, std::memory_order_relaxed);
    }
    void wake_all(Reasons reasons) { everyone_ |= reasons; }
    [[nodiscard]] Reasons reasons(PlayerSlot player) {
        return std::atomic_ref{reasons_[player]}.load(std::memory_order_relaxed) | everyone_;
    }
    [[nodiscard]] bool is_anyone_awake() const { return everyone_ != 0 || any_awake_; }

    void queue_recheck(PlayerSlot player, Slot identity);
    [[nodiscard]] bool has_rechecks() const { return has_rechecks_; }

    /// Brings `View::anchors` up to date, and returns `reasons` with what follows from that.
    Reasons refresh_anchors(PlayerSlot player, Reasons reasons);
    /// The same between ticks: what follows is kept for the next one.
    void refresh_anchors(PlayerSlot player);

    /// Who is awake. Neighbours stand together, so that a worker finds the last player's pages in its cache, and so do
    /// teams.
    std::span<const PlayerSlot> list_awake(Arena& scratch) const;
    /// Has those who left until `end_tick`.
    [[nodiscard]] std::span<const PlayerSlot> all() const { return by_place_; }

    /// After `rank_by_id`: the player's place in ascending id, below `all().size()`.
    [[nodiscard]] std::uint32_t rank(PlayerSlot player) const { return ranks_[player]; }
    void rank_by_id();
    /// Those who have joined since.
    [[nodiscard]] std::size_t count_unranked() const { return joined_.size(); }

    [[nodiscard]] bool needs_sorting() const;
    /// `lattice` is the one that most lanes are in.
    void sort_by_place(const Lattice& lattice, Arena& scratch);

    /// Lets everyone sleep.
    void end_tick(std::size_t woken);

private:
    Pool& pool_;
    const World& world_;
    const Pages& pages_;

    Vector<View> views_;
    Vector<Lookout> lookouts_;
    Vector<Reasons> reasons_;
    Reasons everyone_ = 0;
    std::atomic<bool> any_awake_ = false;
    bool has_rechecks_ = false;

    Vector<PlayerSlot> by_place_, by_id_;
    /// Those not yet in `by_id_`.
    Vector<PlayerSlot> joined_;
    Vector<std::uint32_t> ranks_;
    bool ranks_stale_ = false;
    /// How far `by_place_` may have decayed since it was sorted.
    std::size_t disorder_ = 0;
};

}  // namespace purview::detail
