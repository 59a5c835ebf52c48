// All players: their views, who is awake and why, and the two orders in which they are walked.
#pragma once

#include <atomic>
#include <cstdint>
#include <span>

#include "core/pool.hpp"
#include "core/world.hpp"
#include "parallel/audience/view.hpp"
#include "parallel/schedule/workers.hpp"
#include "spatial/pages.hpp"

namespace purview::detail {

/// Reasons to look at a player's view on the next tick. A player without any sleeps.
struct alignas(4) Wake {
    using Reasons = std::uint16_t;
    static constexpr Reasons near_pages = 1;     ///< A page in `View::near` changed.
    static constexpr Reasons near_lanes = 2048;  ///< An identity may have left one.
    static constexpr Reasons flat_pages = 2;     ///< A page in `View::flat` changed, or there is a new one to hold.
    static constexpr Reasons new_pages = 4;      ///< The covered cells may have pages that the view lacks.
    static constexpr Reasons new_cells = 8;      ///< There are new cells somewhere.
    static constexpr Reasons pending = 16;       ///< `View::pending` has identities.
    static constexpr Reasons measure_all = 32;   ///< The anchors or the rules changed.
    static constexpr Reasons list_anchors = 64;  ///< `View::anchors` is not the right set.
    static constexpr Reasons left = 128;
    static constexpr Reasons new_shelves = 256;  ///< There are new shelves somewhere.
    static constexpr Reasons new_spaces = 512;   ///< The anchors may be in other spaces.
    static constexpr Reasons fellows = 1024;     ///< The rules may answer differently for those in the same groups.
    static constexpr Reasons anything_near = near_pages | new_pages | new_cells | new_shelves | measure_all;
    static constexpr Reasons everything = near_pages | near_lanes | flat_pages | new_pages | measure_all | fellows;

    Reasons reasons = 0;
    /// An anchor was given a position, perhaps the one it had. A byte of its own, so that a plain store sets it.
    bool anchor_written = false;

    [[nodiscard]] bool any() const { return (reasons | static_cast<Reasons>(anchor_written)) != 0; }
    [[nodiscard]] bool has(Reasons some) const { return (reasons & some) != 0; }
};

/// Where a player last looked from, kept apart from its view so that it is cheap to ask.
struct Lookout {
    Vec3 position;
    /// 0 unless the player has exactly one anchor, and borrows none.
    float range_scale = 0;
};

class Audience {
public:
    Audience(Pool& pool, const World& world, const Pages& pages);

    void join(PlayerSlot player);
    void leave(PlayerSlot player);
    /// False from `leave` until the slot is given to another.
    [[nodiscard]] bool is_present(PlayerSlot player) const { return !wakes_[player].has(Wake::left); }

    View& view(PlayerSlot player) { return views_[player]; }
    [[nodiscard]] const View& view(PlayerSlot player) const { return views_[player]; }

    Lookout& lookout(PlayerSlot player) { return lookouts_[player]; }

    /// These three are safe from many threads.
    [[nodiscard]] bool may_have_moved(PlayerSlot player) {
        const Wake::Reasons reasons = std::atomic_ref{wakes_[player].reasons}.load(std::memory_order_relaxed);
        return wakes_[player].anchor_written || (reasons & (Wake::measure_all | Wake::list_anchors)) != 0;
    }
    void wake(PlayerSlot player, Wake::Reasons reasons) {
        const std::atomic_ref known{wakes_[player].reasons};
        if ((known.load(std::memory_order_relaxed) & reasons) == reasons) return;
        known.fetch_or(reasons, std::memory_order_relaxed);
        if (!woke_unnamed_.load(std::memory_order_relaxed)) woke_unnamed_.store(true, std::memory_order_relaxed);
    }
    void note_anchor_written(PlayerSlot player) {
        const std::atomic_ref written{wakes_[player].anchor_written};
        if (!written.load(std::memory_order_relaxed)) written.store(true, std::memory_order_relaxed);
    }
    void wake_all(Wake::Reasons reasons) { everyone_ |= reasons; }
    /// For calls between ticks.
    void wake_by_name(PlayerSlot player, Wake::Reasons reasons) {
        if (!wakes_[player].any()) named_.push_back(player);
        wakes_[player].reasons |= reasons;
    }
    /// The anchors that the player borrows are others now.
    void note_team_changed(PlayerSlot player);
    void nominate(PlayerSlot player, Slot identity);
    [[nodiscard]] Wake wake_of(PlayerSlot player) const {
        return {static_cast<Wake::Reasons>(wakes_[player].reasons | everyone_), wakes_[player].anchor_written};
    }

    /// Copies to the front of `room` those of `players` who are awake, and returns them.
    std::span<const PlayerSlot> list_awake(std::span<const PlayerSlot> players, std::span<PlayerSlot> room) const;

    /// Brings `View::anchors` up to date, and returns `wake` with what follows from that.
    Wake refresh_anchors(PlayerSlot player, Wake wake);
    /// The same between ticks: what follows is kept for the next one.
    void refresh_anchors(PlayerSlot player) { wakes_[player] = refresh_anchors(player, wakes_[player]); }
    /// Grows with every call that may change an anchor.
    [[nodiscard]] std::uint64_t anchors_version() const { return anchors_version_; }
    void note_anchors_changed() { ++anchors_version_; }

    /// Neighbours stand together, so that a worker finds the last player's pages in its cache, and so do teams.
    /// It has those who left until `end_tick`.
    [[nodiscard]] std::span<const PlayerSlot> by_place() const { return by_place_; }
    /// After `rank_by_id`: the player's place in ascending id, below `by_place().size()`.
    [[nodiscard]] std::uint32_t rank(PlayerSlot player) const { return ranks_[player]; }
    void rank_by_id();
    /// How many `wake_by_name` or `wake_all` woke.
    [[nodiscard]] std::size_t woken_by_name() const { return everyone_ != 0 ? by_place_.size() : named_.size(); }
    /// Whether few were, and no one else is awake.
    [[nodiscard]] bool is_calm() const {
        return 8 * woken_by_name() <= by_place_.size() && anchors_version_ == version_at_last_tick_ && !woke_unnamed_;
    }
    /// Those whom `wake_by_name` woke, in no order.
    [[nodiscard]] std::span<const PlayerSlot> named() const { return named_; }

    /// The `part`th of `parts` shares of `by_place`. It keeps teams whole unless they are large.
    [[nodiscard]] Slice slice(std::size_t part, std::size_t parts, std::size_t largest_team) const;
    /// `none` for a player in no group that shares vision.
    [[nodiscard]] GroupSlot first_team(PlayerSlot player) const;
    [[nodiscard]] bool needs_sorting() const;
    /// `lattice` is the one that most identities are in.
    void sort_by_place(const Lattice& lattice);

    /// Lets everyone sleep.
    void end_tick(std::size_t woken);

private:
    struct SortKey {
        SpaceId space;
        std::uint64_t code = 0;
        GroupSlot team = none;
        PlayerSlot player = none;
        friend auto operator<=>(const SortKey&, const SortKey&) = default;
    };

    Pool& pool_;
    const World& world_;
    const Pages& pages_;
    Vector<View> views_;
    Vector<Lookout> lookouts_;
    Vector<Wake> wakes_;
    Wake::Reasons everyone_ = 0;
    std::atomic<bool> woke_unnamed_ = false;
    std::uint64_t anchors_version_ = 0, version_at_last_tick_ = 0;

    Vector<PlayerSlot> by_place_, by_id_;
    /// Those not yet in `by_id_`.
    Vector<PlayerSlot> joined_;
    Vector<std::uint32_t> ranks_;
    bool ranks_stale_ = false;
    Vector<PlayerSlot> named_;
    /// How far `by_place_` may have decayed since it was sorted.
    std::size_t disorder_ = 0;
    Vector<SortKey> sort_keys_;
};

}  // namespace purview::detail
