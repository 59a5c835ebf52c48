#include "index/lanes.hpp"

#include <algorithm>
#include <cassert>

namespace purview::detail {

namespace {

constexpr std::size_t ahead = 16;

}  // namespace

Lanes::Lanes(Pool& pool, World& world, const Rulebook& rulebook, Pages& pages, Partitions& partitions)
    : world_{world},
      rulebook_{rulebook},
      pages_{pages},
      partitions_{partitions},
      attached_{pool},
      reached_{pool},
      users_{pool},
      old_bundles_{&pool},
      released_{&pool},
      arriving_{&pool} {}

void Lanes::invalidate(RuleSetSlot rule_set) {
    for_each_using(rule_set, [&](PageId page, Mask lanes) {
        pages_.note(page, change::undecided);
        if (pages_[page].mixed) set_lane_rules(pages_[page], lanes);
    });
}

void Lanes::invalidate_volatile() {
    for (const PartitionId id : partitions_.with_volatile_rules()) {
        for (const GridCell& cell : partitions_[id].grid().cells()) {
            for (const PageId page : cell.pages) pages_.note(page, change::undecided);
        }
    }
}

void Lanes::touch_users(RuleSetSlot rule_set) {
    for_each_using(rule_set, [&](PageId page, Mask lanes) {
        for_each_lane(lanes, [&](unsigned lane) {
            pages_[page].for_each_member(lane, [&](Slot slot) {
                if (world_.identity(slot).alive()) world_.touch(slot);
            });
        });
    });
}

void Lanes::set_lane_rules(const Page& page, Mask lanes) const {
    LaneRules& rules = *page.lane_rules;
    for_each_lane(lanes, [&](unsigned lane) {
        const Program& program = rulebook_[rules.rule_set[lane]];
        const DistanceRule& primary = program.footprint().primary_rule;
        rules.enter[lane] = primary.distance * rules.scale[lane];
        rules.stay[lane] = (primary.distance + primary.dead_zone) * rules.scale[lane];
        for (std::size_t known = 0; known < rules.verdicts.passes.size(); ++known) {
            assign_lanes(rules.verdicts.passes[known], bit_of(lane), program.verdicts.passes[known]);
            assign_lanes(rules.verdicts.fails[known], bit_of(lane), program.verdicts.fails[known]);
        }
    });
}

// From here until its new lane is built, each identity that was in the lane counts as touched, and has no place.
void Lanes::dissolve(Slot leader) {
    const Route route = world_.routes()[leader];
    assert(route.leads_lane());
    const Place place = route.place();
    const Page& page = pages_[page_of(place)];
    pages_.dissolve(place);
    --count_;
    if (Bundle* const bundle = page.bundle(lane_of(place))) old_bundles_.push_back(bundle);
    if (route.has_own_lane() && world_.identity(leader).alive())
        world_.keep_position(leader, page.position(lane_of(place)));
    if (page.rule_set_of(lane_of(place)) == inherited) {
        --default_users_;
    } else {
        users_.remove(leader);
    }
    if (has_lane(page.with(Trait::child), lane_of(place))) reached_.remove(leader);
    if (route.has(Route::attached)) {
        const Slot carrier = attached_.list_of(leader);
        attached_.remove(leader);
        world_.routes()[carrier].set(Route::carries, !attached_[carrier].empty());
    }
    page.for_each_member(lane_of(place), [&](Slot slot) {
        Route& own = world_.routes()[slot];
        if (!own.has(Route::touched)) released_.push_back(slot);
        own = Route{Route::nowhere | Route::touched};
    });
}

void Lanes::set_routes(std::span<const Arrival> built) const {
    const auto routes = world_.routes().access();
    for (; !built.empty(); built = built.subspan(1)) {
        if (built.size() > ahead) prefetch_members(built[ahead].bundle);
        const Arrival& lane = built.front();
        if (lane.bundle != nullptr) {
            for (const Member& member : lane.bundle->members()) routes[member.slot] = Route::of_member(lane.leader);
        }
        const bool is_attached =
            (lane.traits & set_of(Trait::child, Trait::component)) != 0 && world_.carrier(lane.leader) != lane.leader;
        Route& own = routes[lane.leader] = Route{};
        own.set(Route::attached, is_attached);
        own.set(Route::carries, !is_attached && !attached_[lane.leader].empty());
    }
}

void Lanes::enlist(std::span<Arrival> built, Arena& scratch) {
    count_ += built.size();
    for (Arrival& lane : built) {
        const Slot leader = lane.leader;
        const bool is_child = (lane.traits & set_of(Trait::child)) != 0;
        if (world_.routes()[leader].has(Route::attached)) {
            attached_.add(world_.carrier(leader), leader);
            world_.routes()[world_.carrier(leader)].set(Route::carries, true);
        }
        if (lane.rule_set == inherited) {
            ++default_users_;
        } else {
            users_.add(lane.rule_set, leader);
        }
        if (is_child &&
            (is_reached_from_parent(rulebook_[lane.rule_set].rule_class.search) || world_.links().is_needed(leader)))
            reached_.add(world_.hierarchy().parent(world_.hierarchy().head(leader)), leader);
        lane.partition = partitions_.partition_for(leader, lane.traits, scratch);
    }
}

std::span<Bundle* const> Lanes::take_old_bundles(Arena& scratch) {
    const std::span<Bundle*> taken = scratch.array<Bundle*>(old_bundles_.size());
    std::ranges::copy(old_bundles_, taken.begin());
    clear_and_trim(old_bundles_);
    return taken;
}

// Each link of the chain from an identity to its lane's members is asked for some identities ahead of the next.
void Lanes::prefetch_lanes(std::span<const Slot> next) const {
    if (next.size() <= 4 * ahead) return;
    const auto with_lane = [&](std::size_t index, auto visit) {
        const Route route = world_.routes()[next[index]];
        if (route.leads_lane()) visit(pages_[page_of(route.place())], lane_of(route.place()));
    };
    prefetch(&world_.routes()[next[4 * ahead]]);
    prefetch(&world_.identity(next[4 * ahead]));
    with_lane(3 * ahead, [](const Page& page, unsigned /*lane*/) { prefetch_range(&page, sizeof(Page)); });
    with_lane(2 * ahead, [](const Page& page, unsigned lane) { page.prefetch_bundle(lane); });
    with_lane(ahead, [](const Page& page, unsigned lane) { prefetch_members(page.bundle(lane)); });
}

std::span<const Slot> Lanes::dissolve_touched(Arena& scratch) {
    const std::span<const Slot> touched = world_.touched();
    for (std::span<const Slot> next = touched; !next.empty() && count_ > 0; next = next.subspan(1)) {
        prefetch_lanes(next);
        if (place_of(next.front()) != none) dissolve(leader_of(next.front()));
    }
    if (released_.empty()) return touched;
    const std::span<Slot> all = scratch.array<Slot>(touched.size() + released_.size());
    std::ranges::copy(released_, std::ranges::copy(touched, all.begin()).out);
    return all;
}

void Lanes::link(std::span<const Arrival> placed) {
    const Hierarchy& hierarchy = world_.hierarchy();
    for (const Arrival& lane : placed) {
        if ((lane.traits & set_of(Trait::child, Trait::component)) == 0) continue;
        hierarchy.for_each_component(hierarchy.parent(hierarchy.head(lane.leader)),
                                     [&](Slot above) { pages_.add_trait(place_of(above), Trait::parent); });
        const Slot wearer = world_.moving_wearer(lane.leader);
        if (wearer != none && world_.identity(lane.leader).arriving)
            arriving_.emplace_back(leader_of(wearer), lane.leader);
    }
    std::ranges::sort(arriving_);
}

void Lanes::end_tick() {
    clear_and_trim(released_);
    clear_and_trim(arriving_);
}

}  // namespace purview::detail
