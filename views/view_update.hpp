// One worker's bench for bringing one view at a time up to date.
//
// The stages work out what is wanted, in `PageWork` and `Pair::next`, and read what the player was last told. Only the
// commit changes that, and it alone makes events for living identities.
#pragma once

#include <cstdint>
#include <span>

#include "core/prefetch_queue.hpp"
#include "views/decision.hpp"
#include "views/events.hpp"
#include "views/holder_log.hpp"

namespace purview::detail {

/// A page whose bits may change in this update.
struct PageWork {
    PageWork(std::uint32_t index, const Page& own, Mask before)
        : at{index}, page{&own}, passing{before}, wanted{before} {}

    /// Its index in `View::pages`.
    std::uint32_t at = 0;
    const Page* page = nullptr;
    /// By rules, linger and lists, and then also by parents. Neither has lanes of `by_identity`.
    Mask passing = 0, wanted = 0;
    /// Those of `passing` whose rules fail.
    Mask lingering = 0;
    /// Those that may enter.
    Mask admitted = all_lanes;
    /// Those whose identities are decided one by one, in their pairs.
    Mask by_identity = 0;
    /// Those whose reached children have been pinned.
    Mask pinned_from = 0;
    /// Those that have been queued for a link, and those that lost to a cap.
    Mask needed = 0, over_cap = 0;
    Tiers tiers{};
};

/// A child, or one identity of it, that is wanted if its parent is.
struct Dependent {
    Slot head = none, parent = none;
    std::uint16_t depth = 0;
    /// Null for a whole lane, which `work` and `lane` name.
    Pair* pair = nullptr;
    std::uint32_t work = 0;
    unsigned lane = 0;
};

/// What a sweep found of the links in one page.
struct LinkEnds {
    std::uint32_t at = 0;
    /// Lanes that may not have qualified before, and failing lanes that something may need.
    Mask qualified = 0, doubtful = 0;
};

/// The lanes of one page that one cap counts.
struct Counted {
    const Page* page = nullptr;
    RuleSetSlot rule_set = inherited;
    /// Its index in `View::pages`.
    std::uint32_t at = 0;
    Contenders lanes;
    /// Those that are not among the nearest.
    Mask lost = 0;
};

/// A lane that counts towards a cap. It has no defaults, so that an array of them costs nothing to make.
struct Ranked {
    float distance;
    /// Its page is an index into those that are counted.
    Place place;
};

struct UpdateCounts {
    std::uint64_t exceptions_begun = 0, exceptions_ended = 0;
};

/// Everything but the open view is only read, so that many can work at once.
class alignas(cache_line) ViewUpdate {
public:
    /// The stages pick among a view's pages so many at a time, with a bit for each.
    static constexpr std::uint32_t window = 64;

    ViewUpdate(Pool& own_pool, const ViewInputs& all_inputs);

    /// Starts a tick.
    void begin(HolderLog::Inlet holder_log);
    void open(PlayerSlot player, View& view, Events& events);
    /// Lets go of the pages that have no purpose left, and registers the new ones.
    void close();

    [[nodiscard]] View& view() const { return *view_; }
    [[nodiscard]] Events& events() const { return *events_; }
    [[nodiscard]] PlayerSlot player() const { return sight.viewer.player; }

    /// The page's index in `View::pages`, or `none`. Indices hold until `close`.
    std::uint32_t find(PageId page) {
        const std::uint32_t at = index_[page];
        if (at < view_->pages.size() && view_->pages[at].page == page) return at;
        return is_indexed_ ? none : look_up(page);
    }
    /// Adds the page if it is not there, which moves the others.
    std::uint32_t hold(PageId page) {
        const std::uint32_t at = find(page);
        return at != none ? at : add(page);
    }
    /// The pages from here on were added in this update.
    [[nodiscard]] std::size_t sorted_pages() const { return sorted_; }
    /// Notes where each page is, which a `find` would otherwise have to.
    void index_pages();
    /// Must follow any change that may leave a page without purpose, or with empty columns.
    void mark_untidy() { is_untidy_ = true; }

    Columns& columns(PageView& page) const { return page.edit_columns(pool); }
    /// Has the next sweep look at the page.
    void queue(std::uint32_t at) { queue(at / window, Mask{1} << (at % window)); }
    /// The same for some pages of a window, as bits.
    void queue(std::size_t window_index, Mask pages) {
        if (window_index >= queued.size()) [[unlikely]]
            queued.resize(window_index + 1);
        queued[window_index] |= pages;
        has_queued = has_queued || pages != 0;
    }
    /// Null unless the page has some.
    PageWork* find_work(const PageView& page) { return page.work == 0 ? nullptr : &works[page.work - 1U]; }
    /// Makes it if need be, which moves the others.
    PageWork& work(std::uint32_t at) {
        PageView& page = view_->pages[at];
        if (page.work == 0) {
            works.emplace_back(at, inputs.index.pages[page.page], page.wanted);
            page.work = works.size() & 0x7FFFFFF;
        }
        return works[page.work - 1U];
    }

    /// From now on the lane's identities are decided one by one. Those without a pair start from the lane's bits, and
    /// from what has been worked out for it so far.
    void split(PageWork& work, unsigned lane);
    /// Calls `visit(slot, pair, lane)` for the identities of those lanes.
    template <class Visit>
    void for_each_pair(const PageWork& work, Mask lanes, Visit visit) {
        for_each_lane(lanes, [&](unsigned lane) {
            work.page->for_each_member(lane, [&](Slot slot) { visit(slot, *view_->pair(slot), lane); });
        });
    }

    /// What the player was last told, and what has been worked out so far.
    PairState state_of(Slot slot);
    PairState next_of(Slot slot);
    PairState dead_zones_of(Slot slot) {
        return dead_zone_state(inputs.world, slot, [&](Slot each) { return state_of(each); });
    }

    Pool& pool;
    const ViewInputs& inputs;
    Sight sight;
    CoverSearch search;
    UpdateCounts counts;
    /// What the next players will need, for loading between stages.
    PrefetchQueue ahead;

    // What the stages hand on.
    /// By window. All are 0 between updates.
    Vector<Mask> queued;
    bool has_queued = false;
    Vector<PageWork> works;
    Vector<Dependent> dependents;
    Vector<LinkEnds> link_ends;
    /// Whether the view has lost a lane that may have been a parent.
    bool lost_a_parent = false;
    /// Whether the capped pages have been swept, which `rank_crowd` may spare them.
    bool has_swept_capped = false;
    /// Whether the next tick must look again, whatever happens.
    bool is_unfinished = false;

    // Working space.
    Vector<Counted> counted;
    Vector<Contenders> contenders;
    Vector<LaneValues> squares;
    Vector<Ranked> ranking;
    Vector<std::uint32_t> indices;
    Vector<Cover> covers;
    Vector<SpaceId> spaces;

private:
    std::uint32_t look_up(PageId page);
    std::uint32_t add(PageId page);
    /// Logs the change to the page's holders, if any. Returns whether the page stays.
    bool review(PageView& page);

    View* view_ = nullptr;
    Events* events_ = nullptr;
    HolderLog::Inlet holder_log_;
    /// By page, its index in the view. An entry is never cleared, so it counts only if it checks out.
    Vector<std::uint32_t> index_;
    bool is_indexed_ = false, is_untidy_ = false;
    std::size_t sorted_ = 0;
    Vector<PageView> added_;
};

}  // namespace purview::detail
