// Where one worker changes one view at a time, and collects the events that follow.
#pragma once

#include <array>
#include <compare>
#include <cstdint>

#include "parallel/audience/view.hpp"
#include "parallel/machine/machine.hpp"
#include "parallel/schedule/list_edits.hpp"
#include "parallel/view/events.hpp"
#include "parallel/view/tier_book.hpp"

namespace purview::detail {

/// An identity to decide by itself. Parents sort before children.
struct Nominee {
    std::uint32_t depth = 0;
    Slot slot = none;
    friend auto operator<=>(const Nominee&, const Nominee&) = default;
};

/// Everything but the open view is only read, so that many benches can work at once.
class alignas(cache_line) Workbench {
public:
    explicit Workbench(Machine& parts);

    /// Starts a tick or an evaluation. Changes to the pages' holders go to `holder_log`.
    void begin(ListEdits::Log holder_log);
    void open(PlayerSlot player);
    /// Lets go of the holdings that have no purpose left, and registers the new ones.
    void close();

    [[nodiscard]] PlayerSlot player() const { return player_; }
    [[nodiscard]] View& view() const { return *view_; }

    ViewExtras& extras() {
        if (!view_->extras) view_->extras = std::make_unique<ViewExtras>(pool_);
        return *view_->extras;
    }
    [[nodiscard]] const PlayerSettings& settings() const { return *settings_; }
    [[nodiscard]] float range_scale() const { return settings_->range_scale; }

    bool sees(Slot slot) {
        const Place place = machine.pages.place(slot);
        const Holding* const holding = find(page_of(place));
        return holding != nullptr && (holding->seen & bit_of(place)) != 0;
    }
    bool sees_object(Slot head) {
        bool seen = false;
        machine.world.hierarchy().for_each_component(head, [&](Slot slot) { seen = seen || sees(slot); });
        return seen;
    }

    /// Null if the view does not hold the page.
    Holding* find(PageId page) {
        Vector<Holding>& part = part_for(page);
        const std::uint32_t at = indexed_[number_of(part)] ? index_[page] : look_up(part, page);
        return at * sizeof(Holding) < std::span{part}.size_bytes() && part[at].page == page ? &part[at] : nullptr;
    }
    /// Adds a holding if there is none, which moves the others.
    Holding& hold(PageId page) {
        Holding* const held = find(page);
        return held != nullptr ? *held : add(page);
    }
    /// Calls `visit(holding, index)` for each holding, and on the way does what the first `find` would have to.
    template <class Visit>
    void index(const Vector<Holding>& part, Visit visit) {
        std::uint32_t* const index = index_.data();
        std::uint32_t at = 0;
        for (const Holding& holding : part) {
            visit(holding, at);
            index[holding.page] = at++;
        }
        indexed_[number_of(part)] = true;
    }
    /// One of these must follow any change that may leave a holding without purpose.
    void mark_untidy(const Holding& holding) { suspects_.push_back(holding.page); }
    void mark_untidy(const Vector<Holding>& part) { untidy_[number_of(part)] = true; }

    void nominate(Slot slot) { nominees.push_back({machine.world.hierarchy().depth(slot), slot}); }
    void nominate(PageId page, Mask lanes) {
        for_each_lane(lanes, [&](unsigned lane) { nominate(machine.pages[page].slot(lane)); });
    }
    void note_search(ShelfId shelf, const SearchTally& tally) {
        if (searches.empty() || searches.back().first != shelf) searches.emplace_back(shelf, SearchTally{});
        searches.back().second += tally;
    }
    void record(Slot slot, Place place, bool entered) {
        if (tiers.is_open()) [[unlikely]]
            tiers.note_flip(place, entered);
        prefetch(&machine.world.identity_ids()[slot]);
        (entered ? events->entered : events->exited).push_back(slot);
    }

    const Machine& machine;
    Viewer viewer;
    /// Where the events go.
    Events* events = nullptr;
    TierBook tiers;
    Vector<Nominee> nominees;

    /// Working space for the stages.
    Vector<std::uint32_t> indices;
    Vector<Cover> covers;
    Vector<SpaceId> spaces;
    Vector<Box> areas;
    Vector<const GridCell*> cells;
    /// What they searched during this tick.
    Vector<std::pair<ShelfId, SearchTally>> searches;

private:
    [[nodiscard]] Vector<Holding>& part_for(PageId page) const {
        return machine.pages[page].spatial ? view_->near : view_->flat;
    }
    [[nodiscard]] std::size_t number_of(const Vector<Holding>& part) const { return &part == &view_->near ? 1 : 0; }
    void borrow_anchors();
    void gather_shots();
    /// For a part that has not been indexed.
    std::uint32_t look_up(const Vector<Holding>& part, PageId page);
    void note_index(const Vector<Holding>& part, PageId page, std::uint32_t at);
    Holding& add(PageId page);
    /// Logs the change to the page's holders, if any. Returns whether the holding stays.
    bool review(Holding& holding) const;
    void tidy(PageId page);
    void tidy(Vector<Holding>& part);

    Pool& pool_;
    Audience& audience_;
    const PlayerSettings* settings_ = nullptr;
    Vector<const Vantage*> shared_;
    Vector<Shot> shots_;
    SharedSight sight_;
    GroupSlot last_team_ = none;
    PlayerSlot player_ = none;
    View* view_ = nullptr;
    ListEdits::Log holder_log_;
    /// By page, its index in its part of the view. An entry is never cleared, so it counts only if it checks out.
    Vector<std::uint32_t> index_;
    /// For `flat` and for `near`.
    std::array<bool, 2> indexed_{}, untidy_{};
    Vector<PageId> suspects_;
};

}  // namespace purview::detail
