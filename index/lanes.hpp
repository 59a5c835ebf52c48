// Which identities share a lane.
//
// A part shares its wearer's lane if it moves with it and has the same rules, so a prefab costs what one identity does.
// Owners and lists never split a lane: they concern one player, and are exceptions in that player's view.
//
// Lanes change only in a tick. It dissolves each lane with a touched identity, and makes new lanes of the survivors.
#pragma once

#include <span>
#include <utility>

#include "core/membership.hpp"
#include "core/world.hpp"
#include "index/partitions.hpp"

namespace purview::detail {

class Lanes {
public:
    Lanes(Pool& pool, World& world, const Rulebook& rulebook, Pages& pages, Partitions& partitions);

    /// Of the lane that the last tick left the identity in, or `none` for one that is newer.
    [[nodiscard]] Place place_of(Slot slot) const {
        const Route own = world_.routes()[slot];
        const Route leader = own.has(Route::member) ? world_.routes()[own.leader()] : own;
        return leader.leads_lane() ? leader.place() : none;
    }
    [[nodiscard]] Slot leader_of(Slot slot) const {
        const Route own = world_.routes()[slot];
        return own.has(Route::member) ? own.leader() : slot;
    }

    // These give leaders.

    /// Of the other lanes that have the carrier's position.
    [[nodiscard]] std::span<const Slot> attached_to(Slot carrier) const { return attached_[carrier]; }
    /// Of the lanes of the object's children that `is_reached_from_parent`, or that a link leads to.
    [[nodiscard]] std::span<const Slot> reached_from(Slot head) const { return reached_[head]; }
    [[nodiscard]] bool is_reached(Slot leader) const { return reached_.contains(leader); }
    /// During a tick: of the arriving lanes that go by the dead zones of a wearer in this lane.
    [[nodiscard]] std::span<const std::pair<Slot, Slot>> arriving_on(Slot leader) const {
        return std::ranges::equal_range(arriving_, leader, {}, &std::pair<Slot, Slot>::first);
    }

    [[nodiscard]] std::size_t count() const { return count_; }
    [[nodiscard]] std::size_t count_using(RuleSetSlot rule_set) const {
        return rule_set == inherited ? default_users_ : users_[rule_set].size();
    }
    /// Calls `visit(page, lanes)` for all lanes under a rule set.
    template <class Visit>
    void for_each_using(RuleSetSlot rule_set, Visit visit) const {
        if (count_using(rule_set) == 0) return;
        if (rule_set != inherited && users_[rule_set].size() < pages_.count()) {
            for (const Slot leader : users_[rule_set]) visit(page_of(place_of(leader)), bit_of(place_of(leader)));
            return;
        }
        for (PageId id{}; id < pages_.bound(); ++id) {
            if (const Mask lanes = pages_[id].using_rule_set(pages_[id].occupied, rule_set); lanes != 0)
                visit(id, lanes);
        }
    }

    /// Marks the pages where the set may answer differently now.
    void invalidate(RuleSetSlot rule_set);
    /// Marks the pages whose rules may on any tick.
    void invalidate_volatile();
    /// Has the next tick index all users of the set anew.
    void touch_users(RuleSetSlot rule_set);

    /// Fills in the ranges and verdicts of some lanes of a mixed page.
    void set_lane_rules(const Page& page, Mask lanes) const;

    // A tick calls the rest, in this order.

    /// Those of the lanes that the last tick dissolved, for a `LanePlanner` to free.
    std::span<Bundle* const> take_old_bundles(Arena& scratch);
    /// Returns the identities that are then without a lane, for a `LanePlanner`. The despawned are among them.
    std::span<const Slot> dissolve_touched(Arena& scratch);
    /// Many threads may call it at once, for different lanes. Once all have, positions can be read again.
    void set_routes(std::span<const Arrival> built) const;
    /// Gives each its partition.
    void enlist(std::span<Arrival> built, Arena& scratch);
    /// Comes once they have their places.
    void link(std::span<const Arrival> placed);
    void end_tick();

private:
    void prefetch_lanes(std::span<const Slot> next) const;
    void dissolve(Slot leader);

    World& world_;
    const Rulebook& rulebook_;
    Pages& pages_;
    Partitions& partitions_;

    Membership<Slot, Slot> attached_, reached_;
    Membership<RuleSetSlot, Slot> users_;
    /// The default has too many users to list.
    std::size_t default_users_ = 0;
    std::size_t count_ = 0;

    Vector<Bundle*> old_bundles_;

    // For one tick.
    /// The living identities of dissolved lanes that were not touched themselves.
    Vector<Slot> released_;
    /// The wearer's leader, and the arriving one.
    Vector<std::pair<Slot, Slot>> arriving_;
};

}  // namespace purview::detail
