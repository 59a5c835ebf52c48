// What the reference gathers before it decides: each player's anchors, and each identity's rule set and riders.
#include <iterator>
#include <ranges>

#include "tests/reference/reference.hpp"

namespace purview::test {
namespace {

std::set<PlayerId> riders_of(Object& vehicle) {
    std::set<PlayerId> riders;
    for (const Object* below : vehicle.tree()) {
        if (below == &vehicle || !below->parent_options.reveals_ancestors) continue;
        for (const Identity* identity : below->identities) {
            if (identity->owner) riders.insert(*identity->owner);
        }
    }
    return riders;
}

}  // namespace

Reference::Sights Reference::all_sights() const {
    Sights sights;
    for (const auto& [group, state] : cameras_) sights.shots[group] = shot_of(group);
    auto& anchors = sights.anchors;
    for (const auto& [id, player] : players_) {
        std::vector<Anchor>& own = anchors[id];
        for (const auto& [name, viewpoint] : player.viewpoints) own.push_back({viewpoint, {id, std::nullopt, name}});
    }
    for (const auto& [id, identity] : identities_) {
        if (!identity.owner || !identity.anchor) continue;
        const Object& object = *identity.object;
        const Viewpoint place{object.position, object.layer, object.space};
        anchors.at(*identity.owner).push_back({place, {*identity.owner, id, std::nullopt}, &object});
    }
    return sights;
}

Viewer Reference::viewer(const Player& player, const Sights& sights) const {
    Viewer made{.player = player};
    std::set<PlayerId> sources{player.id};
    for (const auto& [group, options] : player.groups) {
        if (sights.shots.contains(group)) made.shots.push_back(sights.shots.at(group));
        if (!sharing_vision_.contains(group)) continue;
        for (const auto& [id, member] : players_) {
            if (member.groups.contains(group) && member.groups.at(group).lends) sources.insert(id);
        }
    }
    for (const PlayerId id : sources) std::ranges::copy(sights.anchors.at(id), std::back_inserter(made.anchors));
    return made;
}

std::vector<Subject> Reference::subjects(const std::vector<Object*>& objects) const {
    std::vector<Subject> made;
    for (Object* object : objects) {
        const std::set<PlayerId> riders = riders_of(*object);
        for (const Identity* identity : object->identities) made.push_back({identity, rules_for(*identity), riders});
    }
    return made;
}

const Identity* Reference::overrider(const Identity& identity) const {
    if (identity.rule_set) return &identity;
    const Identity* inherited = nullptr;
    for (const Object* object : identity.object->ancestry() | std::views::reverse) {
        for (const Identity* earlier : object->identities) {
            if (earlier == &identity) break;
            if (earlier->rule_set && rule_sets_.at(*earlier->rule_set).children_inherit) inherited = earlier;
        }
    }
    return inherited;
}

std::optional<RuleSetId> Reference::effective_rule_set(const Identity& identity) const {
    const Identity* from = overrider(identity);
    return from != nullptr ? from->rule_set : default_rule_set_;
}

const RuleSet* Reference::rules_for(const Identity& identity) const {
    const std::optional<RuleSetId> id = effective_rule_set(identity);
    return id ? &rule_sets_.at(*id) : nullptr;
}

}  // namespace purview::test
