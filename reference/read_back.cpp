// The reference's const calls.
#include "reference/reference.hpp"

namespace purview::reference {
namespace {

constexpr auto anything = [](const auto& /*thing*/) { return true; };

}  // namespace

const Identity& Reference::identity(IdentityId id) const {
    refuse({fault(id)});
    return identities_.at(id);
}

Identity& Reference::identity(IdentityId id) {
    refuse({fault(id)});
    return identities_.at(id);
}

std::vector<IdentityId> Reference::visible(PlayerId player, std::optional<unsigned> tier) const {
    refuse({fault(player)});
    return ids_where(players_.at(player).view, [&](const Sighting& seen) { return !tier || seen.tier == *tier; });
}

std::vector<PlayerId> Reference::observers(IdentityId id) const {
    refuse({fault(id)});
    return ids_where(players_, [&](const Player& one) { return one.view.contains(id); });
}

std::optional<unsigned> Reference::tier(PlayerId player, IdentityId id) const {
    if (!contains(player) || !players_.at(player).view.contains(id)) return std::nullopt;
    return players_.at(player).view.at(id).tier;
}

std::vector<IdentityId> Reference::owned_by(PlayerId player) const {
    refuse({fault(player)});
    return ids_where(identities_, [&](const Identity& identity) { return identity.owner == player; });
}

std::vector<PlayerId> Reference::players() const { return ids_where(players_, anything); }
std::vector<IdentityId> Reference::identities() const { return ids_where(identities_, anything); }

IdentityInfo Reference::describe(IdentityId id) const {
    const Identity& described = identity(id);
    const Object& object = *described.object;
    const Subject subject = subject_of(described);
    const std::set<GroupId>& groups = *subject.groups;
    return {.object = object.id(),
            .position = object.position,
            .layer = object.layer,
            .parent = object.parent != nullptr ? std::optional{object.parent->id()} : std::nullopt,
            .owner = described.owner,
            .rule_set = described.rule_set,
            .effective_rule_set = effective_rule_set(described),
            .anchor = described.anchor,
            .space = object.space,
            .parent_options = object.parent_options,
            .range_scale = subject.range_scale,
            .groups = {groups.begin(), groups.end()},
            .facing = object.facing,
            .traffic = described.traffic};
}

PlayerInfo Reference::describe(PlayerId player) const {
    refuse({fault(player)});
    const Player& described = players_.at(player);
    return {.paused = described.paused,
            .range_scale = described.range_scale,
            .budget = described.budget,
            .groups = ids_where(described.groups, anything),
            .viewpoints = {described.viewpoints.begin(), described.viewpoints.end()},
            .bandwidth = described.bandwidth};
}

GroupInfo Reference::describe(GroupId group) const {
    const auto is_member = [&](const auto& one) { return one.groups.contains(group); };
    const auto only_watches = [&](const Player& one) { return is_member(one) && !one.groups.at(group).lends; };
    return {.shares_vision = sharing_vision_.contains(group),
            .players = ids_where(players_, is_member),
            .watchers = ids_where(players_, only_watches),
            .identities = ids_where(identities_, is_member),
            .camera = cameras_.contains(group) ? std::optional{cameras_.at(group).settings} : std::nullopt,
            .anchors = ids_where(identities_, [&](const Identity& one) { return one.anchor_of.contains(group); })};
}

std::vector<IdentityId> Reference::components_of(IdentityId object) const {
    std::vector<IdentityId> ids;
    for (const Identity* component : identity(object).object->identities) ids.push_back(component->id);
    return ids;
}

std::set<IdentityId> Reference::children_of(IdentityId object) const {
    std::set<IdentityId> ids;
    for (const Object* child : identity(object).object->children) ids.insert(child->id());
    return ids;
}

RuleSet Reference::rule_set(RuleSetId id) const {
    refuse({fault(id)});
    return rule_sets_.at(id);
}

Stats Reference::stats() const {
    Stats stats = last_tick_;
    stats.identities = identities_.size();
    stats.players = players_.size();
    return stats;
}

}  // namespace purview::reference
