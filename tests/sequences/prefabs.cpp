#include "tests/sequences/prefabs.hpp"

namespace purview::test {

Prefabs::Prefabs(Script& script, Picker& pick, FeatureAuthor& features)
    : script_{script}, world_{script.reference()}, pick_{pick}, features_{features} {}

void Prefabs::add_rule_sets() {
    while (!world_.contains(closed)) script_.add(command::AddRuleSet{RuleSet{.rules = {NeverRule{}}}});
    script_.add(command::AddRuleSet{RuleSet{.rules = {NeverRule{}}, .children_inherit = false}});
    script_.add(command::AddRuleSet{RuleSet{.rules = {DistanceRule{}}}});
}

IdentityId Prefabs::avatar(std::optional<PlayerId> owner) {
    const IdentityId id = root({.owner = owner});
    add_components(id, 2);
    if (pick_.chance(0.3)) add_owner_only_component(id);
    if (pick_.chance(0.8)) add_gear(id);
    if (pick_.chance(0.5)) add_bag(id);
    return id;
}

IdentityId Prefabs::any() {
    const auto kind = pick_.one_of({&Prefabs::prop, &Prefabs::prop, &Prefabs::creature, &Prefabs::creature,
                                    &Prefabs::creature, &Prefabs::vehicle, &Prefabs::arrow, &Prefabs::building});
    return (this->*kind)();
}

IdentityId Prefabs::prop() {
    const IdentityId id = root({});
    add_components(id, 3);
    return id;
}

IdentityId Prefabs::creature() {
    const IdentityId id = prop();
    for (int count = pick_.one_of({1, 1, 2}); count > 0; --count) add_gear(id);
    if (pick_.chance(0.15)) add_bag(id);
    return id;
}

IdentityId Prefabs::vehicle() {
    const IdentityId id = root({.owner = pick_.maybe(pick_.ownership(), pick_.player()), .anchor = pick_.chance(0.5)});
    add_components(id, 1);
    add_owner_only_component(id);
    add_gear(id);
    return id;
}

IdentityId Prefabs::arrow() {
    const IdentityId id = root({.owner = pick_.player(), .anchor = false});
    add_component(id);
    if (pick_.chance(0.6)) add_gear(id);
    return id;
}

/// Its children are parts that stand on their own, some of them far off.
IdentityId Prefabs::building() {
    const IdentityId id = prop();
    for (int count = pick_.one_of({1, 2, 3}); count > 0; --count) {
        add_components(spawn({.position = pick_.destination(id), .parent = id}), 1);
    }
    return id;
}

void Prefabs::add_component(IdentityId object) {
    script_.add(
        command::SpawnComponent{pick_.new_identity(), object, ComponentOptions{.owner = owner_for_part(object)}});
}

void Prefabs::add_gear(IdentityId wearer) {
    const IdentityId id =
        spawn({.parent = wearer, .owner = owner_for_part(wearer), .follows_parent = pick_.chance(0.6)});
    if (pick_.chance(0.3)) add_component(id);
    if (pick_.chance(0.2)) add_gear(id);
}

void Prefabs::add_bag(IdentityId wearer) {
    const IdentityId bag = spawn(
        {.parent = wearer, .owner = owner_for_part(wearer), .rule_set = closed, .follows_parent = pick_.chance(0.5)});
    add_gear(bag);
}

void Prefabs::add_components(IdentityId object, std::size_t most) {
    for (std::size_t count = pick_.below(most + 1); count > 0; --count) add_component(object);
}

void Prefabs::add_owner_only_component(IdentityId object) {
    script_.add(command::SpawnComponent{pick_.new_identity(), object,
                                        ComponentOptions{.owner = owner_for_part(object), .rule_set = owner_only}});
}

IdentityId Prefabs::root(SpawnOptions options) {
    options.position = pick_.position();
    options.space = pick_.space();
    options.rule_set = pick_.maybe(0.15, pick_.rule_set_id());
    if (pick_.chance(0.04)) options.blacklist = {pick_.any_player()};
    const IdentityId id = spawn(options);
    features_.furnish(id);
    return id;
}

IdentityId Prefabs::spawn(const SpawnOptions& options) {
    const IdentityId id = pick_.new_identity();
    script_.add(command::Spawn{id, options});
    return id;
}

std::optional<PlayerId> Prefabs::owner_for_part(IdentityId wearer) {
    return world_.contains(wearer) && pick_.chance(0.8) ? world_.describe(wearer).owner : std::nullopt;
}

}  // namespace purview::test
