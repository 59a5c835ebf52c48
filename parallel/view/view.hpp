// What one player was last told, as bits on pages.
#pragma once

#include <cstdint>

#include "core/pool.hpp"
#include "spatial/anchor_set.hpp"
#include "spatial/lattice.hpp"
#include "spatial/page.hpp"

namespace purview::detail {

/// One player's bits for one page.
struct Holding {
    Mask seen = 0;
    /// Lanes decided by a list, the owner or a hidden parent. The rules are not asked about them: whatever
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

/// Cells that are within reach of some anchors.
struct Cover {
    CellRange cells;
    ShelfId shelf = none;
    friend bool operator==(const Cover&, const Cover&) = default;
};

struct alignas(cache_line) View {
    explicit View(Pool& pool) : near{&pool}, covers{&pool}, anchors{pool}, flat{&pool}, pending{&pool} {}

    /// The holdings of spatial pages, grouped by shelf.
    Vector<Holding> near;
    /// What `near` was last filled from. While these stay the same, no cell is looked up.
    Vector<Cover> covers;
    AnchorSet anchors;
    /// The other holdings. No move concerns them, so they are visited only when one of their pages changes.
    Vector<Holding> flat;
    /// Identities to decide one by one on the next tick.
    Vector<Slot> pending;

    [[nodiscard]] const Vector<Holding>& part_for(const Page& page) const { return page.spatial ? near : flat; }

    template <class Visit>
    void for_each_holding(Visit visit) const {
        for (const Holding& holding : near) visit(holding);
        for (const Holding& holding : flat) visit(holding);
    }
};

}  // namespace purview::detail
