#include "tests/sequences/prefab_author.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "tests/support/reference.hpp"

namespace purview::test {

PrefabAuthor::PrefabAuthor(Script& script, Picker& pick, Prefabs& prefabs)
    : script_{script}, world_{script.reference()}, pick_{pick}, prefabs_{prefabs} {
    struct Entry {
        Change change;
        std::size_t weight;
        std::optional<Feature> needs{};
    };
    constexpr auto repertoire = std::to_array<Entry>({
        {&PrefabAuthor::walk, 6},
        {&PrefabAuthor::hover, 10},
        {&PrefabAuthor::replace, 2},
        {&PrefabAuthor::list_tree, 4},
        {&PrefabAuthor::scale, 3, Feature::range_scales},
        {&PrefabAuthor::enrol, 3, Feature::groups},
        {&PrefabAuthor::blind, 1},
        {&PrefabAuthor::travel, 2, Feature::spaces},
        {&PrefabAuthor::board, 3},
        {&PrefabAuthor::list_member, 6},
        {&PrefabAuthor::give_member, 3},
        {&PrefabAuthor::override_member, 2},
        {&PrefabAuthor::scale_member, 2, Feature::range_scales},
        {&PrefabAuthor::enrol_member, 2, Feature::groups},
        {&PrefabAuthor::drop_member, 2},
        {&PrefabAuthor::despawn_member, 3},
        {&PrefabAuthor::equip, 2},
        {&PrefabAuthor::take_gear, 2},
    });
    // Each seed leaves some out, so that no change hides another's faults.
    changes_.assign(4, &PrefabAuthor::hover);
    for (const Entry& entry : repertoire) {
        if ((!entry.needs || pick.uses(*entry.needs)) && pick.chance(0.75)) {
            changes_.insert(changes_.end(), entry.weight, entry.change);
        }
    }
}

void PrefabAuthor::change() {
    if (!undoings_.empty() && pick_.chance(0.3)) return undo_one();
    const PlayerId player = pick_.player();
    const IdentityId id = pick_.subject();
    if (!world_.contains(player) || !world_.contains(id)) return void(prefabs_.any());
    if (!eye_of(player) && pick_.chance(0.5)) return void(prefabs_.avatar(player));
    const Encounter met{player, root_of(pick_.chance(0.6) ? stranger_in_view(player).value_or(id) : id)};
    for (int count = pick_.one_of({1, 1, 1, 2, 3}); count > 0 && world_.contains(met.root); --count) {
        (this->*changes_[pick_.below(changes_.size())])(met);
        if (pick_.chance(0.15)) evaluate(met);
        if (pick_.chance(0.2)) script_.add(command::Explain{player, member(met.root)});
        if (!world_.contains(player)) return;
    }
}

void PrefabAuthor::walk_all() {
    std::vector<IdentityId> roots = world_.identities();
    std::erase_if(roots, [&](IdentityId id) { return root_of(id) != id; });
    std::vector<Vec3> positions;
    positions.reserve(roots.size());
    for (const IdentityId id : roots) positions.push_back(pick_.destination(id));
    if (pick_.chance(0.6)) return script_.add(command::SetPositions{roots, positions});
    for (std::size_t nth = 0; nth < roots.size(); ++nth) {
        script_.add(command::SetPosition{roots[nth], positions[nth]});
    }
}

void PrefabAuthor::walk(Encounter met) { script_.add(command::SetPosition{met.root, pick_.destination(met.root)}); }

/// Comes into view, steps back into a dead zone, and gets something new there.
void PrefabAuthor::hover(Encounter met) {
    const std::optional<IdentityId> eye = eye_of(met.player);
    if (!eye) return;
    if (pick_.chance(0.4)) {
        later({as_call(command::SetRuleSet{met.root, world_.describe(met.root).rule_set})});
        script_.add(command::SetRuleSet{met.root, std::optional{Prefabs::plain}});
    }
    const IdentityInfo there = world_.describe(*eye);
    Vec3 place = there.position;
    if (there.space != world_.describe(met.root).space) script_.add(command::SetSpace{met.root, there.space});
    if (!world_.sees(met.player, met.root) || pick_.chance(0.3)) {
        script_.add(command::SetPosition{met.root, place});
        script_.add(command::Evaluate{{met.root}, pick_.maybe(0.5, met.player)});
    }
    place.x += in_a_dead_zone(met);
    script_.add(command::SetPosition{met.root, place});
    if (pick_.chance(0.7)) pick_.chance(0.6) ? equip(met) : take_gear(met);
}

float PrefabAuthor::in_a_dead_zone(Encounter met) {
    const IdentityInfo info = world_.describe(met.root);
    if (!info.effective_rule_set) return 0;
    const RuleSet rule_set = world_.rule_set(*info.effective_rule_set);
    if (!rule_set.tiers.empty() && pick_.chance(0.4)) {
        const Tier& tier = rule_set.tiers[pick_.below(rule_set.tiers.size())];
        return tier.distance + (tier.dead_zone / 2);
    }
    const float scale = info.range_scale * world_.describe(met.player).range_scale;
    for (const NestedRule& nested : flatten(rule_set.rules)) {
        if (const auto* rule = nested.rule->as<DistanceRule>()) return (rule->distance + (rule->dead_zone / 2)) * scale;
    }
    return pick_.shape_size();
}

void PrefabAuthor::replace(Encounter met) {
    script_.add(command::Despawn{met.root});
    const IdentityId id = prefabs_.any();
    if (pick_.chance(0.3)) evaluate({met.player, id});
}

void PrefabAuthor::list_tree(Encounter met) {
    const IdentityId id = pick_.chance(0.6) ? met.root : member(met.root);
    const ListOptions clearing{.tree = pick_.chance(0.5)};
    if (pick_.chance(0.5)) {
        script_.add(command::Blacklist{id, met.player, ListOptions{.tree = true}});
        return later({as_call(command::Unblacklist{id, met.player, clearing})});
    }
    script_.add(command::Whitelist{id, met.player, WhitelistOptions{true, pick_.whitelist_options().ticks}});
    later({as_call(command::Unwhitelist{id, met.player, clearing})});
}

void PrefabAuthor::scale(Encounter met) {
    script_.add(command::SetIdentityRangeScale{met.root, pick_.range_scale()});
    later({as_call(command::SetIdentityRangeScale{met.root, 1.0F})});
}

void PrefabAuthor::enrol(Encounter met) { toggle_membership(met.root); }

void PrefabAuthor::blind(Encounter /*met*/) {
    const IdentityId id = pick_.possession();
    if (!world_.contains(id)) return;
    const IdentityId blinded = pick_.chance(0.6) ? root_of(id) : id;
    const bool before = world_.describe(blinded).anchor;
    script_.add(command::SetAnchor{blinded, !before});
    later({as_call(command::SetAnchor{blinded, before})});
}

void PrefabAuthor::travel(Encounter met) {
    const IdentityId id = pick_.chance(0.7) ? met.root : member(met.root);
    later({as_call(command::SetSpace{id, world_.describe(id).space})});
    script_.add(command::SetSpace{id, pick_.space()});
}

/// The player takes a seat, and now and then the driver quits.
void PrefabAuthor::board(Encounter met) {
    const std::optional<IdentityId> eye = eye_of(met.player);
    if (!eye) return;
    const IdentityId passenger = *eye;
    const IdentityId seat = pick_.chance(0.6) ? met.root : member(met.root);
    script_.add(command::SetParent{passenger, std::optional{seat},
                                   ParentOptions{.follows_parent = pick_.chance(0.9),
                                                 .survives_parent = pick_.chance(0.4),
                                                 .reveals_ancestors = pick_.chance(0.6)}});
    later({as_call(command::SetParent{passenger, std::optional<IdentityId>{}, ParentOptions{}})});

    const std::optional<PlayerId> driver = world_.describe(met.root).owner;
    if (!driver || !pick_.chance(0.3)) return;
    if (pick_.chance(0.5)) evaluate(met);
    script_.add(command::RemovePlayer{*driver, RemovePlayerOptions{true, pick_.chance(0.3)}});
    script_.add(command::AddPlayer{*driver, pick_.add_player_options()});
    prefabs_.avatar(driver);
}

void PrefabAuthor::list_member(Encounter met) {
    const IdentityId id = member(met.root);
    const ListOptions clearing{.tree = pick_.chance(0.2)};
    const IdentityId cleared = clearing.tree ? met.root : id;
    if (pick_.chance(0.5)) {
        script_.add(command::Blacklist{id, met.player, ListOptions{}});
        return later({as_call(command::Unblacklist{cleared, met.player, clearing})});
    }
    script_.add(command::Whitelist{id, met.player, WhitelistOptions{false, pick_.whitelist_options().ticks}});
    later({as_call(command::Unwhitelist{cleared, met.player, clearing})});
}

/// Mostly without sight, which would show the player all of the prefab.
void PrefabAuthor::give_member(Encounter met) {
    const IdentityId id = member(met.root);
    const IdentityInfo before = world_.describe(id);
    if (pick_.chance(0.7)) script_.add(command::SetAnchor{id, false});
    script_.add(command::SetOwner{id, pick_.maybe(before.owner == met.player ? 0 : 1, met.player)});
    later({as_call(command::SetOwner{id, before.owner}), as_call(command::SetAnchor{id, before.anchor})});
}

/// Often with the very rule set that it had, which ends its being a part and nothing else.
void PrefabAuthor::override_member(Encounter met) {
    const IdentityId id = member(met.root);
    const IdentityInfo before = world_.describe(id);
    const auto rule_set = pick_.chance(0.3) ? before.effective_rule_set : pick_.maybe(0.8, pick_.rule_set_id());
    script_.add(command::SetRuleSet{id, rule_set});
    later({as_call(command::SetRuleSet{id, before.rule_set})});
}

void PrefabAuthor::scale_member(Encounter met) { scale({met.player, member(met.root)}); }

void PrefabAuthor::enrol_member(Encounter met) { toggle_membership(member(met.root)); }

void PrefabAuthor::toggle_membership(IdentityId id) {
    const GroupId group = pick_.group();
    const auto join = as_call(command::IdentityJoinGroup{group, id}),
               leave = as_call(command::IdentityLeaveGroup{group, id});
    const bool joins = pick_.chance(0.75);
    script_.add(joins ? join : leave);
    later({joins ? leave : join});
}

/// It is given a place, stops following, or leaves its parent.
void PrefabAuthor::drop_member(Encounter met) {
    const IdentityId id = member(met.root);
    const IdentityInfo before = world_.describe(id);
    if (!before.parent) return;
    if (pick_.chance(0.6)) script_.add(command::SetParent{id, pick_.maybe(0.5, *before.parent), ParentOptions{}});
    if (pick_.chance(0.6)) script_.add(command::SetPosition{id, pick_.destination(id)});
    later({as_call(command::SetParent{id, before.parent, ParentOptions{.follows_parent = true}})});
}

/// Its id may come back at once, to a player who has yet to hear that it went.
void PrefabAuthor::despawn_member(Encounter met) {
    const IdentityId id = member(met.root);
    if (id == met.root) return;
    const IdentityInfo before = world_.describe(id);
    script_.add(command::Despawn{id});
    const auto again =
        id != before.object
            ? as_call(command::SpawnComponent{id, before.object, ComponentOptions{before.owner, before.rule_set}})
            : as_call(command::Spawn{id, SpawnOptions{.parent = before.parent, .owner = before.owner}});
    pick_.chance(0.4) ? script_.add(again) : later({again});
}

void PrefabAuthor::equip(Encounter met) {
    const IdentityId wearer = pick_.chance(0.6) ? met.root : member(met.root);
    const auto add = pick_.one_of(
        {&Prefabs::add_component, &Prefabs::add_component, &Prefabs::add_gear, &Prefabs::add_gear, &Prefabs::add_bag});
    (prefabs_.*add)(wearer);
}

/// From another prefab, from the ground, or from elsewhere on itself.
void PrefabAuthor::take_gear(Encounter met) {
    const IdentityId id = pick_.chance(0.3) ? member(met.root) : pick_.identity();
    if (!world_.contains(id)) return;
    const IdentityInfo before = world_.describe(id);
    const IdentityId wearer = pick_.chance(0.6) ? met.root : member(met.root);
    script_.add(command::SetParent{id, std::optional{wearer}, ParentOptions{.follows_parent = pick_.chance(0.9)}});
    later({as_call(command::SetParent{id, before.parent, before.parent_options})});
}

IdentityId PrefabAuthor::root_of(IdentityId id) const {
    const IdentityInfo info = world_.describe(id);
    return info.parent ? root_of(*info.parent) : info.object;
}

std::optional<IdentityId> PrefabAuthor::any_of(const std::vector<IdentityId>& ids) {
    return ids.empty() ? std::nullopt : std::optional{ids[pick_.below(ids.size())]};
}

std::optional<IdentityId> PrefabAuthor::eye_of(PlayerId player) {
    std::vector<IdentityId> owned = world_.owned_by(player);
    std::erase_if(owned, [&](IdentityId id) { return root_of(id) != id || !world_.describe(id).anchor; });
    return any_of(owned);
}

std::optional<IdentityId> PrefabAuthor::stranger_in_view(PlayerId player) {
    const std::vector<IdentityId> seen = world_.visible(player);
    std::optional<IdentityId> id = any_of(seen);
    for (int tried = 0; tried < 3 && id && world_.describe(*id).owner == player; ++tried) id = any_of(seen);
    return id;
}

IdentityId PrefabAuthor::member(IdentityId root) {
    if (!world_.contains(root)) return root;
    std::vector<IdentityId> objects{root}, members;
    for (std::size_t next = 0; next < objects.size(); ++next) {
        std::ranges::copy(world_.components_of(objects[next]), std::back_inserter(members));
        std::ranges::copy(world_.children_of(objects[next]), std::back_inserter(objects));
    }
    const std::size_t skipped = members.size() > 1 && pick_.chance(0.5) ? 1 : 0;
    return members[skipped + pick_.below(members.size() - skipped)];
}

void PrefabAuthor::evaluate(Encounter met) {
    script_.add(pick_.chance(0.25) ? as_call(command::EvaluatePlayer{met.player})
                                   : as_call(command::Evaluate{{member(met.root)}, pick_.maybe(0.5, met.player)}));
}

void PrefabAuthor::undo_one() {
    std::swap(undoings_[pick_.below(undoings_.size())], undoings_.back());
    for (const auto& call : undoings_.back()) script_.add(call);
    undoings_.pop_back();
}

}  // namespace purview::test
