// What one player was last told, as bits on pages.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <memory>
#include <unordered_map>

#include "core/pool.hpp"
#include "parallel/audience/holding_table.hpp"
#include "spatial/lattice.hpp"
#include "spatial/pages.hpp"
#include "spatial/vantage.hpp"

namespace purview::detail {

/// One player's bits for one page.
struct Holding {
    Mask seen = 0;
    /// Lanes decided by a list, the owner, a hidden parent or linger. The rules are not asked about them: whatever
    /// changes such a decision nominates the identity by name.
    Mask fixed = 0;
    PageId page = none;
    ShelfId shelf : 30 = 0;
    /// Whether the page is where an identity could enter from. Any other is held only for its bits.
    std::uint32_t covered : 1 = 0;
    /// Whether the page's holders include this player yet.
    std::uint32_t registered : 1 = 0;
};

static_assert(sizeof(Holding) == 24);

/// Cells that are within range of some anchors, or in an area.
struct Cover {
    CellRange cells;
    ShelfId shelf = none;
    friend bool operator==(const Cover&, const Cover&) = default;
};

/// The tiers of one page's seen lanes, as a mask for each binary digit.
struct PageTiers {
    std::array<Mask, 3> digits{};
    /// While the view is open: the lanes that just entered, and so had none.
    Mask fresh = 0;
    PageId page = none;

    [[nodiscard]] unsigned of(unsigned lane) const {
        return static_cast<unsigned>((digits[0] >> lane & 1) | (digits[1] >> lane & 1) << 1 |
                                     (digits[2] >> lane & 1) << 2);
    }
    [[nodiscard]] Mask lanes_at(unsigned tier) const { return ~differing_from(all_at(tier)); }
    [[nodiscard]] Mask above_0() const { return digits[0] | digits[1] | digits[2]; }
    [[nodiscard]] Mask differing_from(const PageTiers& other) const {
        return (digits[0] ^ other.digits[0]) | (digits[1] ^ other.digits[1]) | (digits[2] ^ other.digits[2]);
    }

    void copy(Mask lanes, const PageTiers& from) {
        for (std::size_t i = 0; i < digits.size(); ++i) digits[i] ^= (digits[i] ^ from.digits[i]) & lanes;
    }
    void set(Mask lanes, unsigned tier) { copy(lanes, all_at(tier)); }
    /// Adds 1 to each of `lanes`.
    void raise(Mask lanes) {
        for (Mask& digit : digits) lanes &= ~(digit ^= lanes);
    }

private:
    static PageTiers all_at(unsigned tier) {
        return {{Mask{0} - (tier & 1), Mask{0} - (tier >> 1 & 1), Mask{0} - (tier >> 2 & 1)}};
    }
};

static_assert(limits::tiers < 8);

/// What most views never need.
struct ViewExtras {
    explicit ViewExtras(Pool& pool)
        : tiers{&pool},
          lingering{&pool},
          held_back{&pool},
          strangers{&pool},
          tables{HoldingTable{pool}, HoldingTable{pool}} {}

    Vector<PageTiers> tiers;
    /// For each identity that lingers, on how many ticks in a row its rules have failed. All are pending.
    std::pmr::unordered_map<Slot, std::uint64_t> lingering;
    /// What the budget left on the last tick.
    Vector<Slot> held_back;
    /// Handed off, but not of this world: they have yet to exit, in this order.
    Vector<IdentityId> strangers;
    /// For `flat` and for `near`, while they are long.
    std::array<HoldingTable, 2> tables;
};

struct alignas(cache_line) View {
    explicit View(Pool& pool) : near{&pool}, covers{&pool}, anchors{pool}, flat{&pool}, pending{&pool} {}

    /// The holdings of spatial pages, grouped by shelf.
    Vector<Holding> near;
    /// What `near` was last filled from. While these stay the same, no cell is looked up.
    Vector<Cover> covers;
    /// The player's own.
    Vantage anchors;
    /// The other holdings. No move concerns them, so they are visited only when one of their pages changes.
    Vector<Holding> flat;
    /// Identities to decide one by one on the next tick.
    Vector<Slot> pending;
    std::unique_ptr<ViewExtras> extras;

    [[nodiscard]] const Vector<Holding>& part_for(const Page& page) const { return page.spatial ? near : flat; }

    template <class Visit>
    void for_each_holding(Visit visit) const {
        for (const Holding& holding : near) visit(holding);
        for (const Holding& holding : flat) visit(holding);
    }
    /// The despawned too: their lanes name them until the tick ends.
    template <class Visit>
    void for_each_seen(const Pages& pages, Visit visit) const {
        for_each_holding([&](const Holding& holding) {
            for_each_lane(holding.seen, [&](unsigned lane) { visit(pages[holding.page].slot(lane)); });
        });
    }

    // These search. A `Workbench` has an index for the open view.
    [[nodiscard]] bool sees(const Pages& pages, Slot slot) const {
        const Place place = pages.place(slot);
        const Vector<Holding>& part = part_for(pages[page_of(place)]);
        const auto holding = std::ranges::find(part, page_of(place), &Holding::page);
        return holding != part.end() && (holding->seen & bit_of(place)) != 0;
    }
    [[nodiscard]] PageTiers tiers_of(PageId page) const {
        if (!extras) return {};
        const auto found = std::ranges::find(extras->tiers, page, &PageTiers::page);
        return found == extras->tiers.end() ? PageTiers{} : *found;
    }

    [[nodiscard]] std::uint64_t failed_ticks(Slot slot) const {
        if (!extras) return 0;
        const auto found = extras->lingering.find(slot);
        return found == extras->lingering.end() ? 0 : found->second;
    }
};

}  // namespace purview::detail
