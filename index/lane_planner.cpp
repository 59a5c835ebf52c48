#include "index/lane_planner.hpp"

#include <memory>

namespace purview::detail {

// The game's own rules are asked about each identity, each object has its own shapes, and a link brings in one
// identity alone.
bool LanePlanner::joins(Slot slot, Slot wearer) const {
    const Identity& identity = world_.identity(slot);
    if (!identity.has_wearer || identity.rule_set != world_.identity(wearer).rule_set) return false;
    if (world_.has_links() && (world_.is_needed(slot) || world_.is_needed(wearer))) return false;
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
    if (world_.has_links() && (world_.is_needed(slot) || world_.needs_others(slot))) lane.traits |= set_of(Trait::link);
    lane.names_players = lane.names_players || world_.names_players(slot);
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

void LanePlanner::plan(std::span<const Slot> leaders, Arrival* lanes) {
    constexpr std::size_t ahead = 8;
    for (; !leaders.empty(); leaders = leaders.subspan(1)) {
        if (leaders.size() > ahead) {
            world_.prefetch(leaders[ahead]);
            world_.prefetch_kept_position(leaders[ahead]);
        }
        const Slot leader = leaders.front();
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
