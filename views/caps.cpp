// Caps. Few objects change places in the ranking from tick to tick, so the farthest of those that are seen bounds the
// lanes that must be ranked, and the pages that must be swept.
#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>

#include "views/decision.hpp"
#include "views/nearness.hpp"
#include "views/stages.hpp"

namespace purview::detail {
namespace {

bool is_capped(const ViewUpdate& update, const Page& page) {
    return update.inputs.index.partitions.layout_of(page).key.rules.capped;
}

/// Whether all that could pass in a capped page would be new to the player, and count.
bool may_wait(const PageView& view, const Page& page) {
    const bool is_plain =
        (Mask{page.mixed} | (page.any_traits & set_of(Trait::child, Trait::component, Trait::link))) == 0;
    return (view.wanted | reinterpret_cast<std::uintptr_t>(view.columns) | view.work | Mask{!is_plain}) == 0;
}

/// Ranks the objects of one rule set at a time. It only takes lanes out, so it may run again after another sweep.
class Caps {
public:
    explicit Caps(ViewUpdate& update)
        : update_{update},
          world_{update.inputs.world},
          nearness_{update.inputs, update.sight.viewer},
          counted_{update.counted} {}

    void run() {
        counted_.clear();
        for (std::uint32_t index = 0; index < update_.works.size(); ++index) {
            if (is_capped(update_, *update_.works[index].page)) list_counted(index);
        }
        for (const PageWork& work : update_.works) exempt_by_components(work);
        if (!std::ranges::is_sorted(counted_, {}, &Counted::rule_set))
            std::ranges::sort(counted_, {}, &Counted::rule_set);
        Vector<std::uint32_t>& undecided = update_.indices = update_.put_off;
        update_.put_off.clear();
        for (std::span<const Counted> left = counted_; !left.empty();) {
            const std::span<const Counted> alike =
                std::ranges::equal_range(left, left.front().rule_set, {}, &Counted::rule_set);
            const float limit = rank(alike, update_.inputs.rulebook[left.front().rule_set].cap.value_or(Cap{}));
            if (limit != infinity)
                std::erase_if(undecided,
                              [&](std::uint32_t at) { return stays_put_off(at, left.front().rule_set, limit); });
            left = left.subspan(alike.size());
        }
        for (const std::uint32_t at : undecided) update_.queue(at);
        // A later sweep may have brought back a component of what an earlier run hid.
        for (PageWork& work : update_.works) hide_components(work);
    }

private:
    [[nodiscard]] const PageView& view_of(const PageWork& work) const { return update_.view().pages[work.at]; }

    void list_counted(std::uint32_t index) {
        const PageWork& work = update_.works[index];
        const Page& page = *work.page;
        const PageView& view = view_of(work);
        const Mask roots = ~(page.with(Trait::child) | page.with(Trait::component) | view.column(&Columns::shown));
        Mask lanes = work.passing & roots;
        Mask seen = view.seen;
        for_each_lane(work.by_identity & roots, [&](unsigned lane) {
            const Pair& pair = *update_.view().pair(page.slot(lane));
            lanes |= Mask{pair.passes} << lane;
            assign_lanes(seen, bit_of(lane), mask_if(pair.state.seen));
        });
        for_each_lane(lanes & view.column(&Columns::uneven), [&](unsigned lane) {
            lanes ^= Mask{is_exempt_from_caps(world_, update_.player(), page.slot(lane))} << lane;
        });
        while (lanes != 0) {
            const RuleSetSlot rule_set = page.rule_set_of(first_lane(lanes));
            const Mask alike = page.using_rule_set(lanes, rule_set);
            counted_.push_back({world_.in_force(rule_set), index, alike, seen});
            lanes &= ~alike;
        }
    }

    [[nodiscard]] Place place_of_head(Slot component) const {
        return update_.inputs.index.lanes.place_of(world_.hierarchy().head(component));
    }
    /// Null unless that page has some.
    [[nodiscard]] const PageWork* work_at(Place place) const {
        const std::uint32_t at = update_.find(page_of(place));
        return at == none ? nullptr : update_.find_work(update_.view().pages[at]);
    }

    void exempt_by_components(const PageWork& work) {
        const Mask components = work.page->with(Trait::component) & ~work.page->with(Trait::child);
        for_each_lane(components & view_of(work).column(&Columns::shown), [&](unsigned lane) {
            const Place head = place_of_head(work.page->slot(lane));
            const PageWork* const above = work_at(head);
            if (!is_exempt_from_caps(world_, update_.player(), world_.hierarchy().head(work.page->slot(lane)))) return;
            for (Counted& some : counted_) some.lanes &= ~(bit_of(head) & mask_if(&update_.works[some.work] == above));
        });
    }

    void hide(PageWork& work, Mask lanes) {
        work.over_cap |= lanes;
        // What is needed must compete again wherever it goes, and has no other bit to say so.
        PageView& view = update_.view().pages[work.at];
        for_each_lane(lanes & update_.inputs.index.pages.linked(view.page), [&](unsigned lane) {
            if (world_.is_needed(work.page->slot(lane))) update_.columns(view).linked |= bit_of(lane);
        });
        for (Mask* mask : {&work.passing, &work.wanted, &work.lingering}) *mask &= ~lanes;
        // What exits loses its dead zones, and may then count no more, which lets its components in.
        update_.is_unfinished = update_.is_unfinished || (lanes & view.seen) != 0;
        update_.for_each_pair(work, lanes & work.by_identity, [&](Slot /*slot*/, Pair& pair, unsigned /*lane*/) {
            update_.is_unfinished = update_.is_unfinished || pair.state.seen;
            pair.passes = false;
            pair.next = {};
        });
    }

    void hide_components(PageWork& work) {
        const Page& page = *work.page;
        for_each_lane(page.with(Trait::component) & ~page.with(Trait::child) & (work.passing | work.by_identity),
                      [&](unsigned lane) {
                          const Place head = place_of_head(page.slot(lane));
                          const PageWork* const above = work_at(head);
                          if (above != nullptr && (above->over_cap & bit_of(head)) != 0) hide(work, bit_of(lane));
                          // Whether its object counts is not known while that page is put off.
                          if (const std::uint32_t at = update_.find(page_of(head)); std::erase(update_.put_off, at) > 0)
                              update_.queue(at);
                      });
    }

    /// The lanes that may rank no farther than `limit`, if they are not seen. It leaves their squares in `squares_`.
    Mask contenders(const Page& page, Mask lanes, float limit) {
        const float square = (with_slack(limit) * with_slack(limit)) + std::numeric_limits<float>::min();
        if (limit < 0 || nearness_.squared_distance(page, page.box) > square) return 0;
        nearness_.measure(page, lanes, squares_);
        return limit == infinity ? lanes : update_.inputs.rulebook.kernels().lanes_below(squares_, lanes, square);
    }

    bool stays_put_off(std::uint32_t at, RuleSetSlot rule_set, float limit) {
        const Page& page = update_.inputs.index.pages[update_.view().pages[at].page];
        if (world_.in_force(page.rule_set) != rule_set || contenders(page, page.occupied, limit) != 0) return false;
        update_.put_off.push_back(at);
        return true;
    }

    void enter(const Counted& some, Mask lanes, float dead_zone) {
        for_each_lane(lanes, [&](unsigned lane) {
            update_.ranking.push_back({std::sqrt(squares_[lane]) - dead_zone, place_at(some.work, lane)});
        });
    }

    /// Hides what is not among the nearest. Returns a distance beyond which nothing else could be.
    float rank(std::span<const Counted> all, const Cap& cap) {
        Vector<Ranked>& ranking = update_.ranking;
        ranking.clear();
        std::size_t total = 0;
        for (std::size_t index = 0; index < all.size() && total < cap.count; ++index)
            total += static_cast<std::size_t>(std::popcount(all[index].lanes));
        if (total < cap.count) return infinity;
        for (const Counted& some : all) {
            if ((some.lanes & some.seen) == 0) continue;
            nearness_.measure(*update_.works[some.work].page, some.lanes & some.seen, squares_);
            enter(some, some.lanes & some.seen, cap.dead_zone);
        }
        const float limit = ranking.size() < cap.count ? infinity : farthest();
        for (const Counted& some : all) {
            if (const Mask lanes = some.lanes & ~some.seen; lanes != 0)
                enter(some, contenders(*update_.works[some.work].page, lanes, limit), 0);
        }
        keep_nearest(cap.count);
        for (const Counted& some : all) update_.works[some.work].over_cap |= some.lanes;
        for (const Ranked& kept : ranking) update_.works[page_of(kept.place)].over_cap &= ~bit_of(kept.place);
        for (const Counted& some : all) hide(update_.works[some.work], update_.works[some.work].over_cap);
        return limit == infinity ? farthest() : limit;
    }

    [[nodiscard]] float farthest() const {
        float distance = -infinity;
        for (const Ranked& ranked : update_.ranking) distance = std::max(distance, ranked.distance);
        return distance;
    }

    void keep_nearest(std::size_t count) {
        constexpr std::size_t few = 6;
        Vector<Ranked>& ranking = update_.ranking;
        const auto id_of = [&](Place place) {
            return world_.identity_ids()[update_.works[page_of(place)].page->slot(lane_of(place))];
        };
        const auto is_nearer = [&](const Ranked& a, const Ranked& b) {
            return a.distance != b.distance ? a.distance < b.distance : id_of(a.place) < id_of(b.place);
        };
        const std::size_t excess = ranking.size() - count;
        if (excess > few)
            std::ranges::nth_element(ranking, ranking.begin() + static_cast<std::ptrdiff_t>(count), is_nearer);
        for (std::size_t step = 0; excess <= few && step < excess; ++step) {
            const std::span<Ranked> left{ranking.data(), ranking.size() - step};
            std::swap(*std::ranges::max_element(left, is_nearer), left.back());
        }
        ranking.resize(count);
    }

    ViewUpdate& update_;
    const World& world_;
    Nearness nearness_;
    Vector<Counted>& counted_;
    LaneValues squares_;
};

}  // namespace

void queue_capped(ViewUpdate& update) {
    if (!update.inputs.rulebook.has_caps()) [[likely]]
        return;
    update.put_off.clear();
    const auto pages = update.inputs.index.pages.access();
    const std::span<const PageView> views = update.view().pages;
    for (std::uint32_t first = 0; first < views.size(); first += ViewUpdate::window) {
        const std::size_t count = std::min<std::size_t>(views.size() - first, ViewUpdate::window);
        const Mask capped =
            mask_of(count, [&](unsigned at) { return is_capped(update, pages[views[first + at].page]); });
        const Mask later =
            those_of(capped, [&](unsigned at) { return may_wait(views[first + at], pages[views[first + at].page]); });
        // Components in lanes of their own come and go with their object's first identity.
        const Mask with_components = mask_of(
            count, [&](unsigned at) { return pages[views[first + at].page].has_any(set_of(Trait::component)); });
        for_each_lane(with_components, [&](unsigned at) { update.work(first + at); });
        for_each_lane(later, [&](unsigned at) { update.put_off.push_back(first + at); });
        update.queue(first / ViewUpdate::window, capped | with_components);
        update.queued[first / ViewUpdate::window] &= ~later;
    }
}

void apply_caps(ViewUpdate& update) {
    if (!update.inputs.rulebook.has_caps()) [[likely]]
        return;
    for (Caps{update}.run(); update.has_queued; Caps{update}.run()) sweep_queued(update);
}

}  // namespace purview::detail
