// Where one worker changes one view at a time, and collects the events that follow.
#pragma once

#include <array>
#include <compare>
#include <cstdint>

#include "parallel/list_edits.hpp"
#include "parallel/machine.hpp"
#include "parallel/view/view.hpp"

namespace purview::detail {

/// The changes to one view, in no order.
struct Events {
    explicit Events(Pool& pool) : entered{&pool}, exited{&pool}, despawned{&pool} {}

    Vector<Slot> entered, exited, despawned;
    /// Whether any that entered or exited is not plain, so that ids alone do not give their order.
    bool has_kin = false;

    [[nodiscard]] std::size_t size() const { return entered.size() + exited.size() + despawned.size(); }
    void swap(Events& other) noexcept {
        entered.swap(other.entered);
        exited.swap(other.exited);
        despawned.swap(other.despawned);
        std::swap(has_kin, other.has_kin);
    }
};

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

    /// Null if the view does not hold the page.
    Holding* find(PageId page) {
        Vector<Holding>& part = part_for(page);
        if (!indexed_[number_of(part)]) index(part, [](const Holding& /*holding*/, std::uint32_t /*index*/) {});
        const std::uint32_t at = index_[page];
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
    /// Must follow any change that may leave a holding without purpose.
    void mark_untidy(const Vector<Holding>& part) { untidy_[number_of(part)] = true; }

    void nominate(Slot slot) { nominees.push_back({machine.world.hierarchy().depth(slot), slot}); }
    void record(Slot slot, bool entered) {
        prefetch(&machine.world.identity_ids()[slot]);
        (entered ? events.entered : events.exited).push_back(slot);
    }

    const Machine& machine;
    Viewer viewer;
    Events events;
    Vector<Nominee> nominees;

    /// Working space for the stages, and by shelf what they searched.
    Vector<std::uint32_t> indices;
    Vector<Cover> covers;
    Vector<const GridCell*> cells;
    Vector<SearchTally> tallies;

private:
    [[nodiscard]] Vector<Holding>& part_for(PageId page) const {
        return machine.pages[page].spatial ? view_->near : view_->flat;
    }
    [[nodiscard]] std::size_t number_of(const Vector<Holding>& part) const { return &part == &view_->near ? 1 : 0; }
    Holding& add(PageId page);
    void tidy(Vector<Holding>& part);

    Audience& audience_;
    PlayerSlot player_ = none;
    View* view_ = nullptr;
    ListEdits::Log holder_log_;
    /// By page, its index in its part of the view. An entry is never cleared, so it counts only if it checks out.
    Vector<std::uint32_t> index_;
    /// For `flat` and for `near`.
    std::array<bool, 2> indexed_{}, untidy_{};
};

}  // namespace purview::detail
