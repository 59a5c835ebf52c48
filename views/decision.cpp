#include "views/decision.hpp"

namespace purview::detail {

bool passes(const CompiledRule& rule, Viewer& viewer, Slot slot, bool was_seen) {
    const Traits& traits = viewer.world->traits(slot);
    const LonePage page{slot, viewer.world->position(slot)};
    Probe probe{page.get(), LonePage::lane, was_seen ? LonePage::lane : 0};
    rule.strike_passing(viewer, {traits.space, traits.range_scale, traits.extent}, {&probe, 1});
    return probe.lanes == 0;
}

Decision decide(const Rulebook& rulebook, Viewer& viewer, Slot slot, const PairState& before, bool in_dead_zone,
                Occasion occasion) {
    const World& world = *viewer.world;
    const Listing listing = world.listing(slot, viewer.player);
    if (listing != Listing::unlisted) return {listing == Listing::whitelisted ? Reason::whitelist : Reason::blacklist};
    const Identity& identity = world.identity(slot);
    if (world.rules(identity.rule_set) == nullptr) return {Reason::no_rule_set};
    if (identity.owner == viewer.player) return {Reason::owner};

    const Program& program = rulebook[identity.rule_set];
    if (passes(*program.rule, viewer, slot, in_dead_zone)) return {Reason::rule_passed};
    const std::uint64_t lingered = std::uint64_t{before.lingered} + (occasion == Occasion::tick ? 1 : 0);
    const bool lingers = before.seen && program.linger > 0 && lingered <= program.linger &&
                         viewer.lets_linger_in(world.traits(slot).space);
    return lingers ? Decision{Reason::lingering, static_cast<std::uint32_t>(lingered)} : Decision{};
}

std::uint8_t decide_tier(const Rulebook& rulebook, Viewer& viewer, Slot slot, const PairState& before) {
    const World& world = *viewer.world;
    const std::span<const Range> tiers = rulebook[world.identity(slot).rule_set].tiers;
    if (tiers.empty() || world.identity(slot).owner == viewer.player) return 0;
    float square = infinity;
    viewer.for_each_anchor_set(world.traits(slot).space, [&](const AnchorSet& anchors) {
        square = std::min(square, anchors.squared_distance_to(box_at(world.position(slot))));
    });
    std::uint8_t tier = 0;
    for (const Range& level : tiers) {
        const SquaredRange range = level.scaled(1, 1);
        if (square <= (before.seen && before.tier <= tier ? range.stay : range.enter)) break;
        ++tier;
    }
    return tier;
}

}  // namespace purview::detail
