// Caps. Few objects change places in the ranking from tick to tick, so the farthest of those that are seen bounds the
// pages that must be measured.
#include <algorithm>
#include <bit>
#include <cmath>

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
          nearness_{update.inputs, update.sight.viewer},
          counted_{&update.pool} {}

    void run() {
        counted_.reserve(update_.works.size());
        for (std::uint32_t index = 0; index < update_.works.size(); ++index) {
            if (is_capped(update_, *update_.works[index].page)) list_counted(index);
        }
        // A later sweep may have brought back a component of what an earlier run hid.
        if (counted_.empty() && std::ranges::none_of(update_.works, &PageWork::over_cap)) return;
        for (const PageWork& work : update_.works) exempt_by_components(work);
        std::ranges::sort(counted_, {}, &Counted::rule_set);
        for (std::span<const Counted> left = counted_; !left.empty();) {
            const std::span<const Counted> alike =
                std::ranges::equal_range(left, left.front().rule_set, {}, &Counted::rule_set);
            rank(alike, update_.inputs.rulebook[left.front().rule_set].cap.value_or(Cap{}));
            left = left.subspan(alike.size());
        }
        for (PageWork& work : update_.works) hide_components(work);
    }

private:
    /// The lanes of one page that one cap counts.
    struct Counted {
        RuleSetSlot rule_set = inherited;
        std::uint32_t work = 0;
        Mask lanes = 0, seen = 0;
    };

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
            Mask alike = lanes;
            for_each_lane(page.mixed ? lanes : 0,
                          [&](unsigned lane) { alike ^= Mask{page.rule_set_of(lane) != rule_set} << lane; });
            counted_.push_back({world_.in_force(rule_set), index, alike, seen});
            lanes &= ~alike;
        }
    }

    /// The work of the page that an object's first identity is in, or null. Gives its lane too.
    PageWork* work_of_head(Slot component, Mask& lane) const {
        const Place place = update_.inputs.index.lanes.place_of(world_.hierarchy().head(component));
        const std::uint32_t at = update_.find(page_of(place));
        lane = bit_of(place);
        return at == none ? nullptr : update_.find_work(update_.view().pages[at]);
    }

    void exempt_by_components(const PageWork& work) {
        const Mask components = work.page->with(Trait::component) & ~work.page->with(Trait::child);
        for_each_lane(components & view_of(work).column(&Columns::shown), [&](unsigned lane) {
            Mask head = 0;
            const PageWork* const above = work_of_head(work.page->slot(lane), head);
            if (!is_exempt_from_caps(world_, update_.player(), world_.hierarchy().head(work.page->slot(lane)))) return;
            for (Counted& some : counted_) some.lanes &= ~(head & mask_if(&update_.works[some.work] == above));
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
        for_each_lane(
            work.page->with(Trait::component) & ~work.page->with(Trait::child) & (work.passing | work.by_identity),
            [&](unsigned lane) {
                Mask head = 0;
                const PageWork* const above = work_of_head(work.page->slot(lane), head);
                if (above != nullptr && (above->over_cap & head) != 0) hide(work, bit_of(lane));
            });
    }

    /// Adds those of `lanes` that rank no farther than `limit`.
    void enter(const Counted& some, Mask lanes, float dead_zone, float limit) {
        LaneValues squares;
        nearness_.measure(*update_.works[some.work].page, lanes, squares);
        for_each_lane(lanes, [&](unsigned lane) {
            const float distance = std::sqrt(squares[lane]) - dead_zone;
            if (distance <= limit) update_.ranking.push_back({distance, place_at(some.work, lane)});
        });
    }

    void rank(std::span<const Counted> all, const Cap& cap) {
        std::size_t total = 0;
        for (const Counted& some : all) total += static_cast<std::size_t>(std::popcount(some.lanes));
        if (total <= cap.count) return;
        Vector<Ranked>& ranking = update_.ranking;
        ranking.clear();
        for (const Counted& some : all) {
            if (const Mask lanes = some.lanes & some.seen; lanes != 0) enter(some, lanes, cap.dead_zone, infinity);
        }
        float limit = ranking.size() < cap.count ? infinity : -infinity;
        for (const Ranked& seen : ranking) limit = std::max(limit, seen.distance);
        for (const Counted& some : all) {
            const Page& page = *update_.works[some.work].page;
            const Mask lanes = some.lanes & ~some.seen;
            if (lanes != 0 && std::sqrt(nearness_.squared_distance(page, page.box)) <= limit)
                enter(some, lanes, 0, limit);
        }
        keep_nearest(all, cap.count);
    }

    void keep_nearest(std::span<const Counted> all, std::size_t count) {
        Vector<Ranked>& ranking = update_.ranking;
        const auto id_of = [&](Place place) {
            return world_.identity_ids()[update_.works[page_of(place)].page->slot(lane_of(place))];
        };
        std::ranges::nth_element(
            ranking, ranking.begin() + static_cast<std::ptrdiff_t>(count), [&](const Ranked& a, const Ranked& b) {
                return a.distance != b.distance ? a.distance < b.distance : id_of(a.place) < id_of(b.place);
            });
        for (const Counted& some : all) update_.works[some.work].over_cap |= some.lanes;
        for (const Ranked& kept : std::span{ranking}.first(count))
            update_.works[page_of(kept.place)].over_cap &= ~bit_of(kept.place);
        for (const Counted& some : all) hide(update_.works[some.work], update_.works[some.work].over_cap);
    }

    ViewUpdate& update_;
    const World& world_;
    Nearness nearness_;
    Vector<Counted> counted_;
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
    if (update.inputs.rulebook.has_caps()) Caps{update}.run();
}

}  // namespace purview::detail
