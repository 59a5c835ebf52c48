// A view's bits follow the lanes that left their places.
#include <array>
#include "views/stages.hpp"

namespace purview::detail {
namespace {

void release_members(ViewUpdate& update, const PageView& from, const Page& page, unsigned lane) {
    View& view = update.view();
    update.lost_a_parent = update.lost_a_parent || has_lane(page.with(Trait::parent), lane);
    if (has_lane(from.column(&Columns::split), lane)) {
        ++update.counts.exceptions_ended;
        page.for_each_member(lane, [&](Slot slot) { view.rechecks.push_back(slot); });
    }
    // The new lane must be asked about its links, wherever it is.
    if (has_lane(update.inputs.index.pages.linked(from.page), lane)) view.rechecks.push_back(page.slot(lane));
    if (!has_lane(from.seen, lane)) return;
    page.for_each_member(lane, [&](Slot slot) {
        if (view.pair(slot) != nullptr) return;
        if (update.inputs.world.identity(slot).alive()) {
            view.edit_extras(update.pool).pairs.emplace(slot, Pair{lane_state(from, lane, update.inputs.now())});
            view.rechecks.push_back(slot);
        } else {
            update.events().despawned.push_back(slot);
        }
    });
}

void copy_columns(ViewUpdate& update, Columns& from, unsigned lane, PageView& to, Place place) {
    Columns& columns = update.columns(to);
    columns.zip(from, [&](Mask& own, Mask other) { own |= (other >> lane & 1) << lane_of(place); });
    if (!has_lane(from.lingering & ~from.split, lane)) return;
    if (columns.failing_since == nullptr) {
        columns.failing_since =
            std::pmr::polymorphic_allocator<>{&update.pool}.new_object<std::array<std::uint32_t, page_lanes>>();
    }
    (*columns.failing_since)[lane_of(place)] = (*from.failing_since)[lane];
}

/// Whether a lane that has no columns and no ties to others fails for certain where it is now.
bool is_out_of_range(const ViewUpdate& update, const Page& page, unsigned lane) {
    const Program& program = update.inputs.rulebook[page.rule_set_of(lane)];
    if (!program.primary || program.linger > 0 || program.verdicts.fails[Verdicts::index(false, false)] == 0)
        return false;
    const DistanceRule& rule = program.primary->rule();
    const Box point = box_at(page.position(lane));
    bool is_near = false;
    update.sight.viewer.for_each_scaled_set(
        update.inputs.index.partitions[page.partition].space(), counting_of(rule),
        [&](const AnchorSet& anchors, float scale) {
            const float reach = with_slack((rule.distance + rule.dead_zone) * page.scale_of(lane) * scale);
            anchors.search(point, rule.axes, reach * reach, [&](std::span<const Anchor> near, const Box& /*bounds*/) {
                for (const Anchor& anchor : near)
                    is_near = is_near || squared_gap(box_at(anchor.position), point, rule.axes) <= reach * reach;
                return is_near ? -1 : reach * reach;
            });
        });
    return !is_near;
}

/// Seen lanes that have nothing else to take along. Their new places are all read before any is written, so that those
/// cache misses overlap.
class Followers {
public:
    explicit Followers(ViewUpdate& update) : update_{update} {}

    void add(std::uint32_t at, const Page& page, Mask lanes) {
        if (count_ > page_lanes) arrive();
        const auto routes = update_.inputs.world.routes().access();
        std::size_t count = count_;
        for_each_lane(lanes, [&](unsigned lane) {
            moves_[count++] = {place_at(PageId{at}, lane), routes[page.slot(lane)].place()};
        });
        count_ = count;
    }

    void arrive() {
        for (const auto [from, to] : std::span{moves_.data(), std::exchange(count_, 0)}) {
            std::uint32_t at = update_.find(page_of(to));
            Mask lane = bit_of(to);
            if (at == none && exits_from_old_place(from)) {
                at = page_of(from);
                lane = bit_of(from);
                update_.queue(at);
            } else if (at == none) {
                at = update_.hold(page_of(to));
            }
            PageView& page = update_.view().pages[at];
            page.seen |= lane;
            page.wanted |= lane;
        }
    }

private:
    /// The page of `from` is an index into the view.
    struct Move {
        Place from, to;
    };

    /// What has jumped out of range is not worth a page of the view. No vacated lane passes a sweep, so its bits stay
    /// behind and the commit reports it. That holds unless a recheck finds it in its new place.
    [[nodiscard]] bool exits_from_old_place(Place from) const {
        const View& view = update_.view();
        return view.rechecks.empty() &&
               is_out_of_range(update_, update_.inputs.index.pages[view.pages[page_of(from)].page], lane_of(from));
    }

    ViewUpdate& update_;
    std::array<Move, std::size_t{2} * page_lanes> moves_;
    std::size_t count_ = 0;
};

/// For lanes with columns, or with ties to other lanes.
void follow_each(ViewUpdate& update, std::uint32_t at, Mask lanes) {
    // A copy, because holding another page may move it.
    const PageView from = update.view().pages[at];
    const Page& page = update.inputs.index.pages[from.page];
    for_each_lane(lanes, [&](unsigned lane) {
        const Place place = update.inputs.world.routes()[page.slot(lane)].place();
        PageView& to = update.view().pages[update.hold(page_of(place))];
        to.seen |= (from.seen >> lane & 1) << lane_of(place);
        to.wanted |= (from.wanted >> lane & 1) << lane_of(place);
        if (from.columns != nullptr && has_lane(from.columns->any(), lane))
            copy_columns(update, *from.columns, lane, to, place);
    });
}

constexpr TraitSet ties = set_of(Trait::child, Trait::parent, Trait::shared, Trait::link);

Mask tied_lanes(const Pages& pages, PageId id) {
    return pages[id].with(Trait::child) | pages[id].with(Trait::parent) | pages[id].with(Trait::shared) |
           pages.linked(id);
}

/// Takes care of the leaving lanes that have more than their two bits, or that were dissolved, and returns those.
Mask follow_intricate(ViewUpdate& update, std::uint32_t at) {
    const Pages& pages = update.inputs.index.pages;
    const PageView from = update.view().pages[at];
    const Page& page = pages[from.page];
    const Mask in_columns = from.columns != nullptr ? from.columns->any() & page.leaving : 0;
    const Mask lanes = (from.wanted & page.leaving) | in_columns;
    const Mask dissolved = pages.has(from.page, change::dissolved) ? lanes & page.dissolved : 0;
    for_each_lane(dissolved, [&](unsigned lane) { release_members(update, from, page, lane); });

    const Mask intricate = ((lanes & tied_lanes(pages, from.page)) | in_columns) & ~dissolved;
    if (intricate != 0) follow_each(update, at, intricate);
    if (in_columns != 0) from.columns->zip(*from.columns, [&](Mask& own, Mask /*same*/) { own &= ~lanes; });
    if (pages.has(from.page, change::emptied)) update.view().pages[at].covered = 0;
    return intricate | dissolved;
}

}  // namespace

void unfold_restored(ViewUpdate& update) {
    View& view = update.view();
    const Pages& pages = update.inputs.index.pages;
    for (PageView& held : view.pages) {
        // A rule set may have tiers where it was saved, and none here.
        const Mask odd_tiers = held.columns == nullptr || pages[held.page].tiered ? 0 : held.columns->tiers.above_0();
        const Mask lanes = (held.wanted & tied_lanes(pages, held.page)) | odd_tiers;
        for_each_lane(lanes, [&](unsigned lane) {
            pages[held.page].for_each_member(lane, [&](Slot slot) {
                view.edit_extras(update.pool)
                    .pairs.try_emplace(slot, Pair{lane_state(held, lane, update.inputs.now())});
                view.rechecks.push_back(slot);
            });
        });
        held.seen &= ~lanes;
        held.wanted &= ~lanes;
        if (held.columns != nullptr) held.columns->tiers.set(lanes, 0);
    }
    update.mark_untidy();
}

void follow_lanes(ViewUpdate& update, Reasons reasons) {
    const View& view = update.view();
    const auto pages = update.inputs.index.pages.access();
    const Changes* const changes = update.inputs.index.pages.changes();
    const std::uint32_t begin = (reasons & wake::spatial_changed) != 0 ? 0 : view.spatial_pages;
    const std::size_t end = (reasons & wake::flat_changed) != 0 ? view.pages.size() : view.spatial_pages;
    Followers followers{update};
    for (std::uint32_t first = begin; first < end; first += ViewUpdate::window) {
        const PageView* const held = &view.pages[first];
        const Mask changed = mask_of(std::min<std::size_t>(end - first, ViewUpdate::window),
                                     [&](unsigned at) { return (changes[held[at].page] & change::leaving) != 0; });
        const Mask concerned = those_of(changed, [&](unsigned at) {
            const PageId page = held[at].page;
            return ((pages[page].leaving & held[at].any()) | (changes[page] & change::emptied)) != 0;
        });
        for_each_lane(concerned, [&](unsigned index) {
            const std::uint32_t at = first + index;
            const PageView& before = view.pages[at];
            const Page& page = pages[before.page];
            const bool is_plain = before.columns == nullptr && !page.has_any(ties) &&
                                  (changes[before.page] & (change::dissolved | change::emptied)) == 0;
            const Mask followed = is_plain ? 0 : follow_intricate(update, at);

            PageView& own = update.view().pages[at];
            // What only waits for the budget is found again by the sweep of its new page.
            const Mask lanes = own.seen & page.leaving & ~followed;
            own.seen &= ~page.leaving;
            own.wanted &= ~page.leaving;
            if ((own.covered | own.wanted) == 0) update.mark_untidy();
            followers.add(at, page, lanes);
        });
    }
    followers.arrive();
}

}  // namespace purview::detail
