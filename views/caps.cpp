// Caps. Few objects change places in the ranking from tick to tick, so the farthest of those that are seen bounds the
// lanes that must be ranked, and the pages that the view must hold.
#include <algorithm>
#include <bit>
#include <cassert>
#include <cmath>
#include <limits>
#include <numeric>

#include "views/decision.hpp"
#include "views/nearness.hpp"
#include "views/stages.hpp"

namespace purview::detail {
namespace {

bool is_capped(const ViewUpdate& update, const Page& page) {
    return update.inputs.index.partitions.layout_of(page).key.rules.capped;
}

/// Ranks the objects of one rule set at a time. It only takes lanes out, so it may run again after another sweep.
class Caps {
public:
    explicit Caps(ViewUpdate& update)
        : update_{update},
          world_{update.inputs.world},
          kernels_{update.inputs.rulebook.kernels()},
          nearness_{update.inputs, update.sight.viewer},
          counted_{update.counted} {}

    /// Returns how far the view must cover `View::capped_set`, which it picks if there is none.
    float run() {
        counted_.clear();
        for (std::uint32_t index = 0; index < update_.works.size(); ++index) {
            if (is_capped(update_, *update_.works[index].page)) list_counted(index);
        }
        for (const PageWork& work : update_.works) exempt_by_components(work);
        if (!std::ranges::is_sorted(counted_, {}, &Counted::rule_set))
            std::ranges::sort(counted_, {}, &Counted::rule_set);
        View& view = update_.view();
        float needed = infinity;
        for (std::span<const Counted> left = counted_; !left.empty();) {
            const std::span<const Counted> alike =
                std::ranges::equal_range(left, left.front().rule_set, {}, &Counted::rule_set);
            const float limit = rank(alike, update_.inputs.rulebook[left.front().rule_set].cap.value_or(Cap{}));
            if (view.cap_reach == infinity && needed == infinity) view.capped_set = left.front().rule_set;
            if (view.capped_set == left.front().rule_set) needed = std::max(limit, 0.0F);
            left = left.subspan(alike.size());
        }

        // A later sweep may have brought back a component of what an earlier run hid.
        for (PageWork& work : update_.works) hide_components(work);
        return needed;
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
                          // Whether its object counts is not known while the first identity is beyond what the view
                          // covers.
                          const Index& index = update_.inputs.index;
                          if (!is_cut_short(update_, index.partitions.layout_of(index.pages[page_of(head)]))) return;
                          const std::uint32_t at = update_.hold(page_of(head));
                          if (update_.view().pages[at].covered == 0) update_.queue(at);
                          update_.view().pages[at].covered = 1;
                      });
    }

    /// Those of the page's `lanes` that may be as near as `distance`.
    [[nodiscard]] Mask within(std::size_t page, Mask lanes, float distance) const {
        if (distance == infinity || lanes == 0) return lanes;
        const float square = (with_slack(distance) * with_slack(distance)) + std::numeric_limits<float>::min();
        return distance < 0 ? 0 : kernels_.lanes_below(update_.squares[page], lanes, square);
    }

    void enter(std::span<const Counted> all, std::size_t page, Mask lanes, float dead_zone) {
        for_each_lane(lanes, [&](unsigned lane) {
            update_.ranking.push_back(
                {std::sqrt(update_.squares[page][lane]) - dead_zone, place_at(all[page].work, lane)});
        });
    }

    /// Hides what is not among the nearest. Returns a distance beyond which nothing else could be.
    float rank(std::span<const Counted> all, const Cap& cap) {
        std::size_t seen = 0, unseen = 0;
        for (const Counted& some : all) seen += count_of(some.lanes & some.seen);
        for (const Counted& some : seen < cap.count ? all : all.first(0)) unseen += count_of(some.lanes & ~some.seen);
        if (seen + unseen < cap.count) return infinity;

        grow_to(update_.squares, all.size());
        float farthest_seen = 0;
        for (std::size_t page = 0; page < all.size(); ++page) {
            nearness_.measure(*update_.works[all[page].work].page, all[page].lanes, update_.squares[page]);
            farthest_seen =
                std::max(farthest_seen, kernels_.greatest_of(update_.squares[page], all[page].lanes & all[page].seen));
        }
        const float limit = seen < cap.count ? infinity : std::sqrt(farthest_seen) - cap.dead_zone;
        Vector<Ranked>& ranking = update_.ranking;
        ranking.clear();
        for (std::size_t page = 0; page < all.size(); ++page) {
            const Mask others = all[page].lanes & ~all[page].seen;
            const Mask near = within(page, others, limit);
            enter(all, page, near, 0);
            update_.works[all[page].work].over_cap |= others & ~near;
        }
        if (!ranking.empty() || seen > cap.count) compete(all, cap, seen);
        for (const Counted& some : all) hide(update_.works[some.work], update_.works[some.work].over_cap);
        if (limit != infinity) return limit;
        return std::accumulate(ranking.begin(), ranking.end(), std::sqrt(farthest_seen),
                               [](float distance, const Ranked& kept) { return std::max(distance, kept.distance); });
    }

    /// Between the newcomers in the ranking and those of the seen that they could displace. It leaves the winners.
    void compete(std::span<const Counted> all, const Cap& cap, std::size_t seen) {
        Vector<Ranked>& ranking = update_.ranking;
        const std::size_t losers = ranking.size() + seen - cap.count;
        assert(ranking.size() + seen >= cap.count);
        // What is seen and ranks clearly before every newcomer is safe, unless too many are seen.
        const float safe = seen > cap.count
                               ? 0
                               : 0.9999F * (std::ranges::min(ranking, {}, &Ranked::distance).distance + cap.dead_zone);
        for (std::size_t page = 0; page < all.size(); ++page) {
            const Mask lanes = all[page].lanes & all[page].seen;
            enter(all, page,
                  lanes & ~kernels_.lanes_below(update_.squares[page], lanes, safe < 1e-15F ? 0 : safe * safe),
                  cap.dead_zone);
        }
        const std::size_t kept = ranking.size() - losers;
        put_nearest_first(kept);
        for (const Ranked& lost : std::span{ranking}.subspan(kept))
            update_.works[page_of(lost.place)].over_cap |= bit_of(lost.place);
        ranking.resize(kept);
    }

    void put_nearest_first(std::size_t count) {
        Vector<Ranked>& ranking = update_.ranking;
        const auto id_of = [&](Place place) {
            return world_.identity_ids()[update_.works[page_of(place)].page->slot(lane_of(place))];
        };
        const auto is_nearer = [&](const Ranked& a, const Ranked& b) {
            return a.distance != b.distance ? a.distance < b.distance : id_of(a.place) < id_of(b.place);
        };
        std::ranges::nth_element(ranking, ranking.begin() + static_cast<std::ptrdiff_t>(count), is_nearer);
    }

    ViewUpdate& update_;
    const World& world_;
    const Kernels& kernels_;
    Nearness nearness_;
    Vector<Counted>& counted_;
};

}  // namespace

void queue_capped(ViewUpdate& update) {
    if (!update.inputs.rulebook.has_caps()) [[likely]]
        return;
    for (std::uint32_t at = 0; at < update.view().pages.size(); ++at) {
        const Page& page = update.inputs.index.pages[update.view().pages[at].page];
        // Components in lanes of their own come and go with their object's first identity.
        if (page.has_any(set_of(Trait::component))) {
            update.work(at);
        } else if (!is_capped(update, page)) {
            continue;
        }
        update.queue(at);
    }
}

void apply_caps(ViewUpdate& update) {
    // So that the covers need not change on each tick.
    constexpr float headroom = 1.5F;
    if (!update.inputs.rulebook.has_caps()) [[likely]]
        return;
    View& view = update.view();
    do {
        sweep_queued(update);
        const float needed = with_slack(Caps{update}.run());
        const bool falls_short = needed > view.cap_reach;
        if (falls_short || 2 * headroom * needed < view.cap_reach) {
            view.cap_reach = headroom * needed;
            view.leeway = 0;
        }
        if (!falls_short) continue;
        cover_pages(update, wake::cover);
        queue_capped(update);
    } while (update.has_queued);
}

}  // namespace purview::detail
