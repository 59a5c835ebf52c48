// What one player was last told, as bits on pages.
//
// The state of a player and a lane has one home: the lane's bit in each mask of a `PageView`. Where the identities of a
// lane differ for the player, such as by a list entry on one component, each has a `Pair` instead, until they agree.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <span>
#include <unordered_map>

#include "index/index.hpp"
#include "spatial/anchors_by_space.hpp"

namespace purview::detail {

/// The tiers of a page's lanes, as a mask for each binary digit.
struct Tiers {
    std::array<Mask, 3> digits{};

    [[nodiscard]] unsigned of(unsigned lane) const {
        return static_cast<unsigned>((digits[0] >> lane & 1) | (digits[1] >> lane & 1) << 1 |
                                     (digits[2] >> lane & 1) << 2);
    }
    [[nodiscard]] Mask lanes_at(unsigned tier) const { return ~differing_from(all_at(tier)); }
    [[nodiscard]] Mask above_0() const { return digits[0] | digits[1] | digits[2]; }
    [[nodiscard]] Mask differing_from(const Tiers& other) const {
        return (digits[0] ^ other.digits[0]) | (digits[1] ^ other.digits[1]) | (digits[2] ^ other.digits[2]);
    }

    void copy(Mask lanes, const Tiers& from) {
        for (std::size_t i = 0; i < digits.size(); ++i) assign_lanes(digits[i], lanes, from.digits[i]);
    }
    void set(Mask lanes, unsigned tier) { copy(lanes, all_at(tier)); }
    /// Adds 1 to each of `lanes`.
    void raise(Mask lanes) {
        for (Mask& digit : digits) lanes &= ~(digit ^= lanes);
    }

private:
    static Tiers all_at(unsigned tier) {
        return {{mask_if((tier & 1) != 0), mask_if((tier & 2) != 0), mask_if((tier & 4) != 0)}};
    }
};
static_assert(limits::tiers < 8);

/// The masks that most pages of a view do without.
struct Columns {
    Tiers tiers;
    /// Lanes that are seen although their rules fail, and split lanes that the next tick must decide again.
    Mask lingering = 0;
    /// For each lane that lingers, the tick on which its rules first failed. Null until one does.
    std::array<std::uint32_t, page_lanes>* failing_since = nullptr;
    /// Lanes that a link may bring in. Each tick decides them again, so nothing need watch the identities that need
    /// them.
    Mask linked = 0;
    /// Lanes whose identities each have a `Pair`. They have no tiers here, and are neither `seen` nor `wanted`.
    Mask split = 0;
    /// Split or uneven lanes of which nothing passed by its rules, when their identities were last decided one by one.
    Mask by_lists = 0;

    // A recheck writes the rest.

    /// Each identity is whitelisted, or owned and not blacklisted.
    Mask shown = 0;
    /// At least one is blacklisted.
    Mask hidden = 0;
    /// The player owns each.
    Mask owned = 0;
    /// They differ in those things.
    Mask uneven = 0;
    /// The lane shares a group with the player, and its rules ask.
    Mask mates = 0;
    /// The rules must be asked, wherever the lane is: they name one of the player's groups, or its parent is in view.
    Mask pinned = 0;

    [[nodiscard]] Mask named() const { return shown | hidden | owned | uneven | mates | pinned; }
    [[nodiscard]] Mask any() const { return tiers.above_0() | lingering | linked | split | by_lists | named(); }

    /// Calls `visit(own, others)` for each mask, with the same one of `other`.
    template <class Visit>
    void zip(Columns& other, Visit visit) {
        for (std::size_t i = 0; i < tiers.digits.size(); ++i) visit(tiers.digits[i], other.tiers.digits[i]);
        for (const auto mask :
             {&Columns::lingering, &Columns::linked, &Columns::split, &Columns::by_lists, &Columns::shown,
              &Columns::hidden, &Columns::owned, &Columns::uneven, &Columns::mates, &Columns::pinned})
            visit(this->*mask, other.*mask);
    }
};

inline void destroy_columns(Pool& pool, Columns* columns) {
    std::pmr::polymorphic_allocator<> allocator{&pool};
    if (columns->failing_since != nullptr) allocator.delete_object(columns->failing_since);
    allocator.delete_object(columns);
}

/// One player's bits for one page.
struct PageView {
    Mask seen = 0;
    /// What it would see without a budget.
    Mask wanted = 0;
    /// Null if all would be empty.
    Columns* columns = nullptr;
    PageId page = none;
    /// During an update: one more than the index of its `PageWork`, or 0.
    std::uint32_t work : 27 = 0;
    std::uint32_t spatial : 1 = 0;
    /// Whether any lane of the page could enter. Otherwise it is here only for its bits.
    std::uint32_t covered : 1 = 0;
    /// Whether the last sweep found that the columns decide all bits and pairs, so that no move can change them.
    std::uint32_t settled : 1 = 0;
    /// Whether the page's holders include this player yet.
    std::uint32_t registered : 1 = 0;
    /// Spatial pages come first, so that a move need not look at the others.
    static constexpr std::uint32_t key_for(PageId id, bool is_spatial) { return is_spatial ? id : id | 1U << 31; }
    [[nodiscard]] std::uint32_t key() const { return key_for(page, spatial != 0); }
    [[nodiscard]] Mask any() const { return seen | wanted | (columns != nullptr ? columns->any() : 0); }
    [[nodiscard]] Mask column(Mask Columns::* mask) const { return columns != nullptr ? columns->*mask : 0; }
    Columns& edit_columns(Pool& pool) {
        if (columns == nullptr) columns = std::pmr::polymorphic_allocator<>{&pool}.new_object<Columns>();
        return *columns;
    }
};
static_assert(sizeof(PageView) == 32);

/// The state of a player and one identity.
struct PairState {
    bool seen = false;
    /// Whether it would be seen without a budget.
    bool wanted = false;
    std::uint8_t tier = 0;
    /// On how many ticks in a row it has lingered.
    std::uint32_t lingered = 0;

    friend bool operator==(const PairState&, const PairState&) = default;
};

/// Stands in for the lane's bits. Between ticks, evaluations write nothing else.
struct Pair {
    PairState state;
    /// During an update: what it is to be. `passes` leaves the parent out of account.
    PairState next{};
    bool passes = false;
    /// Whether it passes by a whitelist, or because the player owns it.
    bool is_by_list = false;
};

/// Cells that are within range of some anchors, or in an area.
struct Cover {
    CellRange cells;
    PartitionId partition = none;

    friend bool operator==(const Cover&, const Cover&) = default;
};

/// An object that the player has, and whose parent has changed since the player was told, or may vanish first.
struct Rehung {
    Slot told = none, actual = none;
};

/// What most views never need.
struct ViewExtras {
    explicit ViewExtras(Pool& pool) : pairs{&pool}, unknown_ids{&pool}, despawned{&pool}, rehung{&pool} {}

    /// Each is in a split lane, or down for a recheck.
    std::pmr::unordered_map<Slot, Pair> pairs;
    /// Handed off, but not of this world: they have yet to exit, in this order.
    Vector<IdentityId> unknown_ids;
    /// Despawns that the player's next evaluation may have to deliver.
    Vector<Slot> despawned;
    /// By head, with `ReportOptions::parents`.
    std::pmr::unordered_map<Slot, Rehung> rehung;
};

struct alignas(cache_line) View {
    explicit View(Pool& pool) : pages{&pool}, covers{&pool}, anchors{pool}, rechecks{&pool} {}

    /// In ascending `PageView::key`.
    Vector<PageView> pages;
    /// What the spatial pages were last found by. While these stay the same, no cell is looked up.
    Vector<Cover> covers;
    /// The player's own.
    AnchorsBySpace anchors;
    /// Identities whose lists, groups or pairs the next tick must look at.
    Vector<Slot> rechecks;
    std::unique_ptr<ViewExtras> extras;
    std::uint32_t spatial_pages = 0;
    /// The `Partitions::version` of `covers`.
    std::uint32_t covers_version = 0;
    /// For a player who sees from one point: `covers` hold while that is nearer than `leeway` to `covered_from` along
    /// each axis, and has this scale.
    Vec3 covered_from;
    float leeway = 0, covered_scale = 0;
    /// Nothing of `capped_set` that is farther than this from every anchor can be among the nearest.
    float cap_reach = infinity;
    RuleSetSlot capped_set = inherited;
    /// Whether any page may be `settled`.
    bool has_settled = false;
    /// Whether some of `anchors` are viewpoints that it does not lend.
    bool keeps_viewpoints = false;
    /// Whether the player is paused or has left. The view is then empty.
    bool is_suspended = false;

    ViewExtras& edit_extras(Pool& pool) {
        if (!extras) extras = std::make_unique<ViewExtras>(pool);
        return *extras;
    }

    /// Null if the identity has none.
    [[nodiscard]] Pair* pair(Slot slot) const {
        if (!extras || extras->pairs.empty()) return nullptr;
        const auto found = extras->pairs.find(slot);
        return found == extras->pairs.end() ? nullptr : &found->second;
    }

    // These are for between ticks. `now` counts the ticks that have ended.

    [[nodiscard]] const PageView* find(PageId page, bool spatial) const {
        const auto found = std::ranges::lower_bound(pages, PageView::key_for(page, spatial), {}, &PageView::key);
        return found != pages.end() && found->page == page ? &*found : nullptr;
    }
    [[nodiscard]] PairState state_of(const Index& index, Slot slot, std::uint32_t now) const;

    /// Calls `visit(slot, state)` for what is seen or wanted, the despawned too.
    template <class Visit>
    void for_each_state(const Pages& all, std::uint32_t now, Visit visit) const;
};

inline PairState lane_state(const PageView& page, unsigned lane, std::uint32_t now) {
    PairState state{has_lane(page.seen, lane), has_lane(page.wanted, lane)};
    if (page.columns == nullptr || !state.seen) return state;
    state.tier = static_cast<std::uint8_t>(page.columns->tiers.of(lane));
    if (has_lane(page.columns->lingering, lane)) state.lingered = now - (*page.columns->failing_since)[lane];
    return state;
}

inline PairState View::state_of(const Index& index, Slot slot, std::uint32_t now) const {
    if (const Pair* const own = pair(slot)) return own->state;
    const Place place = index.lanes.place_of(slot);
    const PageView* const page = place == none ? nullptr : find(page_of(place), index.pages[page_of(place)].spatial);
    return page == nullptr ? PairState{} : lane_state(*page, lane_of(place), now);
}

template <class Visit>
void View::for_each_state(const Pages& all, std::uint32_t now, Visit visit) const {
    for (const PageView& page : pages) {
        for_each_lane(page.seen | page.wanted, [&](unsigned lane) {
            const PairState state = lane_state(page, lane, now);
            all[page.page].for_each_member(lane, [&](Slot slot) {
                if (pair(slot) == nullptr) visit(slot, state);
            });
        });
    }
    if (!extras) return;
    for (const auto& [slot, own] : extras->pairs) {
        if (own.state.seen || own.state.wanted) visit(slot, own.state);
    }
}

}  // namespace purview::detail
