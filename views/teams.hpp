// Groups that share vision. A team pools its lenders' anchors, and measures the primary range of each page near them
// once, in a stage before its members. They read the masks, and wake only if those changed.
#pragma once

#include <memory>
#include <span>

#include "core/sorted_edits.hpp"
#include "views/covers.hpp"
#include "views/player_views.hpp"

namespace purview::detail {

struct Team {
    struct Measured {
        PageId page = none;
        bool is_new = false;
        InRange lanes{};
    };
    struct Move {
        SpaceId space;
        Vec3 from, to;
    };

    explicit Team(Pool& pool) : anchors{pool}, pages{&pool}, covers{&pool}, moves{&pool} {}

    /// Empty for a page that is out of range.
    [[nodiscard]] InRange in_range(PageId page) const {
        const Measured* const end = pages.data() + pages.size();
        const Measured* const found = first_not_below<const Measured>(
            pages.data(), end, {page}, [](const Measured& a, const Measured& b) { return a.page < b.page; });
        return found != end && found->page == page ? found->lanes : InRange{};
    }
    [[nodiscard]] bool has_moved() const { return all_moved || has_turned || !moves.empty(); }

    AnchorsBySpace anchors;
    /// In ascending id: all that a lane could stay in range on.
    Vector<Measured> pages;
    Vector<Cover> covers;
    std::uint32_t covers_version = 0;

    // Since the last tick.
    /// Whether `anchors` is not the right set.
    bool is_stale = true;
    /// While they are few.
    Vector<Move> moves;
    bool all_moved = false, has_turned = false, has_other_spaces = false;
    /// The `Moves::version` that an evaluation last read the positions at.
    std::uint64_t moves_version = 0;
};

class Teams {
public:
    /// One worker's space.
    struct Scratch {
        explicit Scratch(Pool& pool) : search{pool}, covers{&pool}, ids{&pool}, pages{&pool} {}

        CoverSearch search;
        Vector<Cover> covers;
        Vector<PageId> ids;
        Vector<Team::Measured> pages;
        std::uint64_t candidates = 0;
    };

    Teams(Pool& pool, const World& world, const Rulebook& rulebook, const Index& index, PlayerViews& views);

    /// Null unless the group shares vision, and has two players or one and an anchor of its own.
    [[nodiscard]] const Team* find(GroupSlot group) const {
        return group < teams_.size() ? teams_[group].get() : nullptr;
    }
    [[nodiscard]] std::span<const GroupSlot> active() const { return active_[0]; }

    /// Whether the group shares vision, who is in it, or which anchors it pools.
    void note_changed(GroupSlot group);
    void note_turned(GroupSlot group);

    /// Between ticks: brings the anchors of the player's teams up to date. Returns whether any has moved since the
    /// tick.
    bool refresh_for(PlayerSlot player);

    /// The stage. It may run for different teams at once.
    void update(GroupSlot group, bool any_page_changed, Scratch& scratch);

private:
    void refresh_anchors(GroupSlot group, bool may_have_moved);
    [[nodiscard]] bool crosses_cells(const Team::Move& move) const;
    [[nodiscard]] bool is_near_a_move(const Team& team, const Page& page) const;
    /// These two return the reasons to wake the members.
    Reasons cover(Team& team, Scratch& scratch) const;
    Reasons measure(Team& team, Scratch& scratch) const;
    void measure_batch(const AnchorSet& anchors, std::span<const Page* const> pages, std::span<InRange> results,
                       std::uint64_t& candidates) const;

    Pool& pool_;
    const World& world_;
    const Rulebook& rulebook_;
    const Index& index_;
    PlayerViews& views_;
    /// By group.
    Vector<std::unique_ptr<Team>> teams_;
    Membership<unsigned, GroupSlot> active_;
};

}  // namespace purview::detail
