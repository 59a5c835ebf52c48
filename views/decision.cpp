#include "views/decision.hpp"

namespace purview::detail {

bool passes(const CompiledRule& rule, Viewer& viewer, Slot slot, bool was_seen) {
    const Traits& traits = viewer.world->traits(slot);
    const LonePage page{slot, viewer.world->position(slot)};
    Probe probe{page.get(), LonePage::lane, was_seen ? LonePage::lane : 0};
    rule.strike_passing(viewer, {traits.space, traits.range_scale, traits.extent}, {&probe, 1});
    return probe.lanes == 0;
}

namespace {

/// By lists, owner and rules.
Reason own_reason(const Rulebook& rulebook, Viewer& viewer, Slot slot, const InDeadZone& in_dead_zone) {
    const World& world = *viewer.world;
    const Listing listing = listing_of(world, slot, viewer.player);
    if (listing != Listing::unlisted) return listing == Listing::whitelisted ? Reason::whitelist : Reason::blacklist;
    const Identity& identity = world.identity(slot);
    if (world.rules(identity.rule_set) == nullptr) return Reason::no_rule_set;
    if (identity.owner == viewer.player) return Reason::owner;
    return passes(*rulebook[identity.rule_set].rule, viewer, slot, in_dead_zone(slot)) ? Reason::rule_passed
                                                                                       : Reason::rules_failed;
}

}  // namespace

bool is_linked(const Rulebook& rulebook, Viewer& viewer, Slot slot, const InDeadZone& in_dead_zone) {
    return std::ranges::any_of(viewer.world->links().sources(slot), [&](Slot source) {
        return is_seen(own_reason(rulebook, viewer, source, in_dead_zone));
    });
}

bool is_exempt_from_caps(const World& world, PlayerSlot player, Slot head) {
    return world.hierarchy().any_component(head, [&](Slot slot) {
        const Listing listing = listing_of(world, slot, player);
        const bool is_owned =
            world.identity(slot).owner == player && world.rules(world.identity(slot).rule_set) != nullptr;
        return listing == Listing::whitelisted || (listing == Listing::unlisted && is_owned);
    });
}

bool is_counted(const Rulebook& rulebook, const Viewer& viewer, Slot head, Reason reason) {
    const World& world = *viewer.world;
    return rulebook[world.identity(head).rule_set].cap && world.hierarchy().depth(head) == 0 && is_seen(reason) &&
           !is_exempt_from_caps(world, viewer.player, head);
}

Decision decide(const Rulebook& rulebook, Viewer& viewer, Slot slot, const PairState& before,
                const InDeadZone& in_dead_zone, Occasion occasion) {
    const World& world = *viewer.world;
    if (const Reason reason = own_reason(rulebook, viewer, slot, in_dead_zone); reason != Reason::rules_failed)
        return {reason};
    if (is_linked(rulebook, viewer, slot, in_dead_zone)) return {Reason::linked};
    const Program& program = rulebook[world.identity(slot).rule_set];
    const std::uint64_t lingered = std::uint64_t{before.lingered} + (occasion == Occasion::tick ? 1 : 0);
    const bool lingers = before.seen && program.linger > 0 && lingered <= program.linger &&
                         viewer.lets_linger_in(world.traits(slot).space);
    return lingers ? Decision{Reason::lingering, static_cast<std::uint32_t>(lingered)} : Decision{};
}

std::uint8_t decide_tier(const Rulebook& rulebook, Viewer& viewer, Slot slot, const PairState& before) {
    const World& world = *viewer.world;
    const Program& program = rulebook[world.identity(slot).rule_set];
    if (program.tiers.empty() || world.identity(slot).owner == viewer.player) return 0;
    float square = infinity;
    viewer.for_each_anchor_set(world.traits(slot).space, program.own_tiers, [&](const AnchorSet& anchors) {
        square = std::min(square, anchors.squared_distance_to(box_at(world.position(slot))));
    });
    std::uint8_t tier = 0;
    for (const Range& level : program.tiers) {
        const SquaredRange range = level.scaled(program.scale_tiers ? world.traits(slot).range_scale : 1, 1);
        if (square <= (before.seen && before.tier <= tier ? range.stay : range.enter)) break;
        ++tier;
    }
    return tier;
}

}  // namespace purview::detail
