// Lines 2 to 6 of the decision, for one player and one identity.
#pragma once

#include "parallel/machine/machine.hpp"
#include "purview/explanation.hpp"

namespace purview::detail {

inline bool passes(const Criterion& criterion, const Machine& machine, Viewer& viewer, Slot slot, bool was_seen) {
    const Page alone = machine.pages.alone(slot);
    const Mask lane = bit_of(machine.pages.place(slot));
    const Traits& traits = machine.world.traits(slot);
    const Targets targets{.space = traits.space,
                          .least_scale = traits.range_scale,
                          .greatest_scale = traits.range_scale,
                          .viewer_scale = machine.world.settings(viewer.player).range_scale,
                          .extent = traits.extent};
    Probe probe{&alone, lane, was_seen ? lane : 0};
    criterion.strike_passing(viewer, targets, {&probe, 1});
    return probe.lanes == 0;
}

/// `rules_failed` may yet linger.
inline Reason decide(const Machine& machine, Viewer& viewer, Slot slot, bool was_seen) {
    const World& world = machine.world;
    const Tie tie = world.ties().between(slot, viewer.player);
    if (tie.counts_as_whitelisted()) return Reason::whitelist;
    if (tie.is(Role::blacklisted)) return Reason::blacklist;
    const RuleSetSlot rule_set = world.identity(slot).rule_set;
    if (tie.is(Role::owner)) return world.rules(rule_set) == nullptr ? Reason::no_rule_set : Reason::owner;

    if (!passes(*machine.rulebook[rule_set].criterion, machine, viewer, slot, was_seen)) return Reason::rules_failed;
    return world.rules(rule_set) == nullptr ? Reason::no_rule_set : Reason::rule_passed;
}

/// Whether a seen identity stays although its rules fail, and have on `failed_ticks` in a row.
inline bool lingers(const Machine& machine, Slot slot, std::uint64_t failed_ticks) {
    const std::uint32_t linger = machine.rulebook[machine.world.identity(slot).rule_set].linger;
    return linger > 0 && failed_ticks <= linger;
}

constexpr bool is_seen(Reason reason) {
    return reason == Reason::whitelist || reason == Reason::no_rule_set || reason == Reason::owner ||
           reason == Reason::rule_passed || reason == Reason::lingering;
}

}  // namespace purview::detail
