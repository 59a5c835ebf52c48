// The decision for one player and one identity, from the world alone. Split lanes, evaluations and `explain` use it.
#pragma once

#include <functional>
#include "core/listings.hpp"
#include "purview/explanation.hpp"
#include "views/sight.hpp"

namespace purview::detail {

/// Only a tick counts time.
enum class Occasion : std::uint8_t { tick, evaluation };

constexpr bool is_seen(Reason reason) {
    return reason == Reason::whitelist || reason == Reason::no_rule_set || reason == Reason::owner ||
           reason == Reason::rule_passed || reason == Reason::lingering || reason == Reason::linked;
}

/// The state that the identity's dead zones go by: its own or, while it is arriving unseen, its wearer's.
template <class StateOf>
PairState dead_zone_state(const World& world, Slot slot, StateOf state_of) {
    PairState state = state_of(slot);
    while (!state.seen && world.identity(slot).arriving && world.moving_wearer(slot) != none) {
        slot = world.moving_wearer(slot);
        state = state_of(slot);
    }
    return state;
}

bool passes(const CompiledRule& rule, Viewer& viewer, Slot slot, bool was_seen);

struct Decision {
    Reason reason = Reason::rules_failed;
    std::uint32_t lingered = 0;
};

/// Whether the player's dead zones count for an identity: see `dead_zone_state`.
using InDeadZone = std::function<bool(Slot)>;

/// Whether an identity that needs this one qualifies.
bool is_linked(const Rulebook& rulebook, Viewer& viewer, Slot slot, const InDeadZone& in_dead_zone);

/// All but the parent, a cap and the budget.
Decision decide(const Rulebook& rulebook, Viewer& viewer, Slot slot, const PairState& before,
                const InDeadZone& in_dead_zone, Occasion occasion);

/// Whether the player sees an identity of the object as its owner or by a whitelist, which puts it beyond any cap.
bool is_exempt_from_caps(const World& world, PlayerSlot player, Slot head);
/// Whether a cap counts the object, given the reason of its first identity.
bool is_counted(const Rulebook& rulebook, const Viewer& viewer, Slot head, Reason reason);

/// Of an identity that is seen. `before` is its `dead_zone_state`.
std::uint8_t decide_tier(const Rulebook& rulebook, Viewer& viewer, Slot slot, const PairState& before);

/// Calls `visit(slot)` for at least the identities that being in the group can reveal, wherever they are. Some may have
/// been despawned, and those that were touched under an `in_group` rule are missing until the next tick.
template <class Visit>
void for_each_named_by(const ViewInputs& inputs, GroupSlot group, Visit visit) {
    const World& world = inputs.world;
    world.for_each_in_group(group, [&](Slot slot) {
        if (inputs.rulebook[world.identity(slot).rule_set].rule_class.reads_shared_groups) visit(slot);
    });
    inputs.rulebook.for_each_naming(world.groups().id(group), [&](RuleSetSlot rule_set) {
        if (!inputs.rulebook[rule_set].rule_class.search.by_named_group) return;
        inputs.index.lanes.for_each_using(rule_set, [&](PageId page, Mask lanes) {
            for_each_lane(lanes, [&](unsigned lane) { inputs.index.pages[page].for_each_member(lane, visit); });
        });
    });
}

/// The same for all of the player's groups, and for its lists and what it owns.
template <class Visit>
void for_each_named(const ViewInputs& inputs, PlayerSlot player, Visit visit) {
    for_each_named_identity(inputs.world, player, visit);
    for (const auto& membership : inputs.world.groups().players.of(player))
        for_each_named_by(inputs, membership.target, visit);
}

/// The other way round: calls `visit(player)` for at least those whose groups matter to the identity's rules.
template <class Visit>
void for_each_grouped_player(const World& world, const Rulebook& rulebook, Slot slot, Visit visit) {
    const Program& program = rulebook[world.identity(slot).rule_set];
    const Groups& groups = world.groups();
    if (program.rule_class.reads_shared_groups) {
        for (const auto& membership : groups.identities.of(world.traits(slot).joiner))
            std::ranges::for_each(groups.players.sources(membership.target), visit);
    }
    if (!program.rule_class.search.by_named_group) return;
    for (const GroupId group : program.footprint().named_groups)
        std::ranges::for_each(groups.players.sources(groups.find(group)), visit);
}

}  // namespace purview::detail
