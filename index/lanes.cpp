#include "index/lanes.hpp"

#include <algorithm>
#include <cassert>

namespace purview::detail {

namespace {

constexpr std::size_t ahead = 16;

}  // namespace

Lanes::Lanes(Pool& pool, World& world, const Rulebook& rulebook, Pages& pages, Partitions& partitions)
    : pool_{pool},
      world_{world},
      rulebook_{rulebook},
      pages_{pages},
      partitions_{partitions},
      attached_{pool},
      reached_{pool},
      users_{pool},
      old_bundles_{&pool},
      released_{&pool},
      members_{&pool},
      built_{&pool},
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

// The game's own rules are asked about each identity, each object has its own shapes, and a link brings in one
// identity alone.
bool Lanes::joins_wearer(Slot slot) const {
    const Slot wearer = world_.moving_wearer(slot);
    if (wearer == none || !world_.routes()[slot].has(Route::touched)) return false;
    if (world_.is_needed(slot) || world_.is_needed(wearer)) return false;
    const RuleSetSlot rule_set = world_.identity(slot).rule_set;
    if (rule_set != world_.identity(wearer).rule_set) return false;
    const RuleClass& rules = rulebook_[rule_set].rule_class;
    const Traits& own = world_.traits(slot);
    const Traits& worn = world_.traits(wearer);
    return !rules.custom && own.range_scale == worn.range_scale &&
           (own.joiner == worn.joiner || !rules.reads_shared_groups) &&
           ((own.extent == 0 && worn.extent == 0) || world_.hierarchy().head(slot) != slot);
}

TraitSet Lanes::add_member(Slot slot, std::uint16_t depth, std::uint16_t order) {
    members_.push_back({world_.identity_ids()[slot], slot, depth, order});
    TraitSet traits = 0;
    if (world_.is_anchor(slot)) traits |= set_of(Trait::anchor);
    if (world_.is_needed(slot) || world_.needs_others(slot)) traits |= set_of(Trait::link);
    return traits;
}

TraitSet Lanes::gather(Slot leader) {
    const Hierarchy& hierarchy = world_.hierarchy();
    members_.clear();
    TraitSet traits = 0;
    std::size_t children_elsewhere = hierarchy.child_count(hierarchy.head(leader));
    if (hierarchy.head(leader) != leader) {
        traits |= add_member(leader, hierarchy.depth(hierarchy.head(leader)), hierarchy.order(leader));
        traits |= set_of(Trait::component, Trait::shared);
    } else {
        hierarchy.walk_followers(leader, [&](Slot head) {
            if (head != leader && !joins_wearer(head)) return false;
            if (head != leader) children_elsewhere = children_elsewhere + hierarchy.child_count(head) - 1;
            std::uint16_t order = 0;
            hierarchy.for_each_component(head, [&](Slot slot) {
                if (slot == head || joins_wearer(slot)) {
                    traits |= add_member(slot, hierarchy.depth(head), order);
                } else {
                    // Below the leader, that component also depends on a parent in this lane.
                    traits |= head == leader ? set_of(Trait::shared) : set_of(Trait::shared, Trait::parent);
                }
                ++order;
            });
            return true;
        });
    }
    if (children_elsewhere > 0) traits |= set_of(Trait::parent);
    if (members_.front().depth > 0) traits |= set_of(Trait::child);
    if (members_.size() > 1) traits |= set_of(Trait::bundle);
    return traits;
}

Arrival Lanes::build(Slot leader, Arena& scratch) {
    const TraitSet traits = gather(leader);
    const bool is_child = (traits & set_of(Trait::child)) != 0;
    const RuleSetSlot rule_set = world_.identity(leader).rule_set;
    const Slot carrier = world_.carrier(leader);
    ChunkedArray<Route, Slot>& routes = world_.routes();
    const Vec3 position = world_.position(carrier);
    for (const Member& member : std::span{members_}.subspan(1)) routes[member.slot] = Route::of_member(leader);
    routes[leader] = Route{};
    if (carrier != leader) {
        attached_.add(carrier, leader);
        routes[leader].set(Route::attached, true);
        routes[carrier].set(Route::carries, true);
    } else if (!attached_[leader].empty()) {
        routes[leader].set(Route::carries, true);
    }
    if (rule_set == inherited) {
        ++default_users_;
    } else {
        users_.add(rule_set, leader);
    }
    if (is_child && (is_reached_from_parent(rulebook_[rule_set].rule_class.search) || world_.is_needed(leader)))
        reached_.add(world_.hierarchy().parent(world_.hierarchy().head(leader)), leader);
    return {.leader = leader,
            .position = position,
            .bundle = members_.size() > 1 ? Bundle::create(pool_, members_) : nullptr,
            .partition = partitions_.partition_for(leader, traits, scratch),
            .scale = world_.traits(leader).range_scale,
            .rule_set = rule_set,
            .traits = traits};
}

void Lanes::free_old_bundles() {
    for (std::size_t index = 0; index < old_bundles_.size(); ++index) {
        if (index + (2 * ahead) < old_bundles_.size()) prefetch_to_write(old_bundles_[index + (2 * ahead)]);
        old_bundles_[index]->destroy(pool_);
    }
    clear_and_trim(old_bundles_);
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

std::span<const Arrival> Lanes::rebuild(Arena& scratch) {
    free_old_bundles();
    const std::span<const Slot> touched = world_.touched();
    if (touched.empty()) return {};
    for (std::span<const Slot> next = touched; !next.empty(); next = next.subspan(1)) {
        prefetch_lanes(next);
        if (place_of(next.front()) != none) dissolve(leader_of(next.front()));
    }
    // Leaders first, because building overwrites the marks that say who is free to join a lane.
    const std::span<Slot> leaders = scratch.array<Slot>(touched.size() + released_.size());
    std::size_t count = 0;
    for (const std::span<const Slot> some : {touched, std::span<const Slot>{released_}}) {
        for (std::size_t index = 0; index < some.size(); ++index) {
            if (index + (2 * ahead) < some.size()) prefetch(&world_.identity(some[index + (2 * ahead)]));
            if (index + ahead < some.size() && world_.identity(some[index + ahead]).alive())
                world_.prefetch(some[index + ahead]);
            const Slot slot = some[index];
            if (!world_.identity(slot).alive()) continue;
            if (!joins_wearer(slot) || !world_.routes()[world_.moving_wearer(slot)].has(Route::touched))
                leaders[count++] = slot;
        }
    }
    built_.reserve(count);
    count_ += count;
    for (std::size_t index = 0; index < count; ++index) {
        if (index + (ahead / 2) < count) {
            world_.prefetch(leaders[index + (ahead / 2)]);
            world_.prefetch_kept_position(leaders[index + (ahead / 2)]);
        }
        built_.push_back(build(leaders[index], scratch));
    }
    return built_;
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
    clear_and_trim(built_);
    clear_and_trim(arriving_);
}

}  // namespace purview::detail
