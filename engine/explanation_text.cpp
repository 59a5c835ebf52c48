// An explanation in plain English.
#include <string>

#include "core/refusals.hpp"
#include "engine/explainer.hpp"
#include "record/names.hpp"

namespace purview {
namespace {

struct Wording {
    std::string_view name, cause;
};

Wording wording_of(Reason reason) {
    switch (reason) {
        case Reason::paused: return {"paused", "the player is paused"};
        case Reason::parent_hidden: return {"parent_hidden", "the player sees no identity of its parent"};
        case Reason::whitelist: return {"whitelist", "the player is on its whitelist, or rides below it"};
        case Reason::blacklist: return {"blacklist", "the player is on its blacklist"};
        case Reason::no_rule_set: return {"no_rule_set", "no rule set applies to it"};
        case Reason::owner: return {"owner", "the player owns it"};
        case Reason::rule_passed: return {"rule_passed", "its rule set passes"};
        case Reason::rules_failed: return {"rules_failed", "no rule of its rule set passes"};
        case Reason::lingering: return {"lingering", "it lingers, although no rule of its rule set passes"};
        case Reason::linked: return {"linked", "an identity that the player may see needs it by a link"};
        case Reason::over_cap:
            return {"over_cap", "its object is not among the nearest that its rule set's cap has let in"};
        case Reason::over_budget:
            return {"over_budget", "it did not fit into the player's entry budget on the last tick"};
    }
    return {"unknown", "unknown"};
}

/// Such as `7`, or `7 ("wolf")`.
template <class Id>
std::string label(const detail::World& world, Id id) {
    const std::string_view name = detail::find_name(world, id);
    return std::to_string(id.value) + (name.empty() ? "" : " (\"" + std::string{name} + "\")");
}

std::string describe_rule_set(const Explanation& explanation, const detail::World& world, IdentityId identity) {
    const std::string_view name = explanation.rule_set ? detail::find_name(world, *explanation.rule_set) : "";
    const std::string set_is = name.empty() ? " That set is " : " That set, \"" + std::string{name} + "\", is ";
    if (!explanation.rule_set_from) return set_is + "the default.";
    if (*explanation.rule_set_from == identity) return set_is + "its own override.";
    return set_is + "inherited from identity " + label(world, *explanation.rule_set_from) + ".";
}

std::string describe_distance(const Explanation& explanation, const detail::World& world, PlayerId player,
                              bool has_dead_zone) {
    if (!explanation.nearest_anchor)
        return " The player has no anchor in its space on a layer that the distance rule uses.";
    const NearestAnchor& anchor = *explanation.nearest_anchor;
    std::string name = anchor.identity ? "identity " + label(world, *anchor.identity)
                                       : "viewpoint " + std::to_string(anchor.viewpoint->value);
    if (anchor.player != player) name += " of player " + label(world, anchor.player);
    return " The nearest anchor, " + name + ", is " + detail::text(anchor.distance) + " away, and the range is " +
           detail::text(*explanation.range) + (has_dead_zone ? " with the dead zone." : ".");
}

std::string describe_shape(const detail::ShapeVerdict& verdict) {
    if (verdict.rule->kind() == RuleKind::volume)
        return verdict.passes ? " An anchor is inside its volumes." : " No anchor that counts is inside its volumes.";
    const std::string it_is = verdict.passes ? " It is" : " It is not";
    if (verdict.rule->kind() == RuleKind::sight) return it_is + " in the line of sight of an anchor within range.";
    if (verdict.rule->kind() == RuleKind::cone) return it_is + " in the cone of an anchor that has a facing.";
    if (const auto* reach = verdict.rule->as<ReachRule>())
        return it_is + " within level " + std::to_string(reach->level) + " of an anchor's reach network.";
    return it_is + " in the frame of a camera of the player's.";
}

std::string describe_update(const UpdateState& update) {
    const std::string sent = " It was last sent on tick " + std::to_string(update.sent);
    const std::string waits = sent + ", and an update has waited since tick " + std::to_string(update.pending_from);
    switch (update.wait) {
        case UpdateWait::none: break;
        case UpdateWait::next_tick: return sent + ", and an update competes from the next tick.";
        case UpdateWait::interval:
            return waits + ": its tier's interval makes it due on tick " +
                   std::to_string(update.sent + update.interval) + ".";
        case UpdateWait::bandwidth:
            return waits + ": with a weight of " + std::to_string(update.weight) +
                   ", it did not fit into the player's bytes.";
    }
    return sent + ", and has not been marked since.";
}

}  // namespace

std::string_view to_string(Reason reason) noexcept { return wording_of(reason).name; }

std::string detail::put_into_words(const Explanation& explanation, const Findings& findings, const World& world,
                                   PlayerId player, IdentityId identity) {
    const Reason reason = explanation.reason;
    std::string words = "Player " + label(world, player) + (explanation.sees ? " sees" : " does not see") +
                        " identity " + label(world, identity) + ": ";
    words.append(wording_of(reason).cause).append(".");
    if (reason == Reason::rule_passed || reason == Reason::rules_failed || reason == Reason::lingering ||
        reason == Reason::linked) {
        words += describe_rule_set(explanation, world, identity);
        if (findings.passing != nullptr) {
            words += " Its rule " + std::to_string(findings.passing_number) + " passes: ";
            words.append(record::rule_names[static_cast<std::size_t>(findings.passing->kind())]).append(".");
        }
        if (explanation.range) words += describe_distance(explanation, world, player, findings.has_dead_zone);
        for (const ShapeVerdict& verdict : findings.shapes) words += describe_shape(verdict);
        if (explanation.blocked)
            words += " Occluder " + std::to_string(explanation.blocked->occluder.value) + " is in the way.";
    }
    if (explanation.sees != explanation.was_seen) words += " The player has not been told so yet.";
    if (explanation.update) words += describe_update(*explanation.update);
    return words;
}

}  // namespace purview
