#include "index/lane_planner.hpp"

#include <algorithm>
#include <array>
#include <memory>

#include "core/listings.hpp"

namespace purview::detail {

// The game's own rules are asked about each identity, each object has its own shapes, and a link brings in one
// identity alone.
bool LanePlanner::joins(Slot slot, Slot wearer) const {
    const Identity& identity = world_.identity(slot);
    if (!identity.has_wearer || identity.rule_set != world_.identity(wearer).rule_set) return false;
    if (world_.links().any() && (world_.links().is_needed(slot) || world_.links().is_needed(wearer))) return false;
    const RuleClass& rules = rulebook_[identity.rule_set].rule_class;
    const Traits& own = world_.traits(slot);
    const Traits& worn = world_.traits(wearer);
    return !rules.custom && own.range_scale == worn.range_scale &&
           (own.joiner == worn.joiner || !rules.reads_shared_groups) &&
           ((own.extent == 0 && worn.extent == 0) || world_.hierarchy().head(slot) != slot);
}

std::size_t LanePlanner::find_leaders(std::span<const Slot> unplaced, Slot* leaders) const {
    constexpr std::size_t ahead = 16;
    std::size_t count = 0;
    for (; !unplaced.empty(); unplaced = unplaced.subspan(1)) {
        if (unplaced.size() > ahead) {
            prefetch(&world_.identity(unplaced[ahead]));
            world_.hierarchy().prefetch(unplaced[ahead]);
        }
        const Slot slot = unplaced.front();
        if (!world_.identity(slot).alive()) continue;
        const Slot wearer = world_.moving_wearer(slot);
        if (wearer == none || !is_unplaced(wearer) || !joins(slot, wearer)) leaders[count++] = slot;
    }
    return count;
}

void LanePlanner::add_member(Slot slot, std::uint16_t depth, std::uint16_t order, Arrival& lane) {
    members_.push_back({world_.identity_ids()[slot], slot, depth, order});
    if (world_.is_anchor(slot)) lane.traits |= set_of(Trait::anchor);
    if (world_.links().any() && (world_.links().is_needed(slot) || world_.links().needs_others(slot)))
        lane.traits |= set_of(Trait::link);
    lane.names_players = lane.names_players || names_players(world_, slot);
}

void LanePlanner::gather(Arrival& lane) {
    const Hierarchy& hierarchy = world_.hierarchy();
    const Slot leader = lane.leader;
    const auto is_member = [&](Slot slot, Slot wearer) { return is_unplaced(slot) && joins(slot, wearer); };
    members_.clear();
    std::size_t children_elsewhere = hierarchy.child_count(hierarchy.head(leader));
    if (hierarchy.head(leader) != leader) {
        add_member(leader, hierarchy.depth(hierarchy.head(leader)), hierarchy.order(leader), lane);
        lane.traits |= set_of(Trait::component, Trait::shared);
    } else {
        hierarchy.walk_followers(leader, [&](Slot head) {
            if (head != leader && !is_member(head, hierarchy.parent(head))) return false;
            if (head != leader) children_elsewhere = children_elsewhere + hierarchy.child_count(head) - 1;
            const std::uint16_t depth = hierarchy.depth(head);
            std::uint16_t order = 0;
            hierarchy.for_each_component(head, [&](Slot slot) {
                if (slot == head || is_member(slot, head)) {
                    add_member(slot, depth, order, lane);
                } else {
                    // Below the leader, that component also depends on a parent in this lane.
                    lane.traits |= head == leader ? set_of(Trait::shared) : set_of(Trait::shared, Trait::parent);
                }
                ++order;
            });
            return true;
        });
    }
    if (children_elsewhere > 0) lane.traits |= set_of(Trait::parent);
    if (members_.front().depth > 0) lane.traits |= set_of(Trait::child);
    if (members_.size() > 1) lane.traits |= set_of(Trait::bundle);
}

// Gear that was spawned later lies far from its wearer, and a walk would wait for each piece in turn. So this takes the
// first steps of many walks side by side.
void LanePlanner::prefetch_gear(std::span<const Slot> leaders) const {
    constexpr unsigned most_steps = 4;
    const Hierarchy& hierarchy = world_.hierarchy();
    std::array<Slot, 4 * block> heads;
    std::size_t begin = 0, end = static_cast<std::size_t>(std::ranges::copy(leaders, heads.data()).out - heads.data());
    for (unsigned step = 0; step < most_steps; ++step) {
        const std::span<const Slot> front{heads.data() + begin, end - begin};
        begin = end;
        for (const Slot head : front) hierarchy.prefetch_family(head);
        for (const Slot head : front) {
            for (const Slot next : {hierarchy.first_to_walk(head), step > 0 ? hierarchy.next_sibling(head) : none}) {
                if (next != none && end < heads.size()) world_.prefetch(heads[end++] = next);
            }
        }
    }
}

void LanePlanner::free(std::span<Bundle* const> old) {
    for (; !old.empty(); old = old.subspan(1)) {
        if (old.size() > 2 * block) prefetch_to_write(old[2 * block]);
        old.front()->destroy(pool_);
    }
}

void LanePlanner::plan(std::span<const Slot> leaders, Arrival* lanes) {
    for (std::size_t nth = 0; nth < leaders.size(); ++nth) {
        if (nth % block == 0) prefetch_gear(leaders.subspan(nth, std::min(block, leaders.size() - nth)));
        if (nth + block < leaders.size()) {
            world_.prefetch(leaders[nth + block]);
            world_.prefetch_kept_position(leaders[nth + block]);
        }
        const Slot leader = leaders[nth];
        Arrival lane{.leader = leader,
                     .position = world_.position(world_.carrier(leader)),
                     .scale = world_.traits(leader).range_scale,
                     .rule_set = world_.identity(leader).rule_set};
        gather(lane);
        if (members_.size() > 1) lane.bundle = Bundle::create(pool_, members_);
        std::construct_at(lanes++, lane);
    }
}

}  // namespace purview::detail
