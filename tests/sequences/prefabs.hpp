// Objects as games build them, for random sequences.
#pragma once

#include <optional>

#include "tests/sequences/feature_author.hpp"
#include "tests/sequences/picker.hpp"
#include "tests/sequences/script.hpp"

namespace purview::test {

/// Spawns whole prefabs, whose members mostly have nothing of their own. Each call returns the first identity.
class Prefabs {
public:
    Prefabs(Script& script, Picker& pick, FeatureAuthor& features);

    /// Comes after the picker's own rule sets, and before anything is spawned.
    void add_rule_sets();

    /// Components, gear, a private bag and an owner-only component.
    IdentityId avatar(std::optional<PlayerId> owner);
    /// A prop, a creature, a vehicle, an arrow or a building.
    IdentityId any();

    void add_component(IdentityId object);
    /// A child that follows, with components and gear of its own now and then.
    void add_gear(IdentityId wearer);
    void add_bag(IdentityId wearer);

    /// One distance rule with a dead zone, which the picker's rule sets may all lack.
    static constexpr RuleSetId plain{Picker::rule_sets + 3};

private:
    IdentityId prop();
    IdentityId creature();
    IdentityId vehicle();
    IdentityId arrow();
    IdentityId building();

    IdentityId root(SpawnOptions options);
    IdentityId spawn(const SpawnOptions& options);
    void add_components(IdentityId object, std::size_t most);
    void add_owner_only_component(IdentityId object);
    /// Games give the parts of an object its owner, or none.
    std::optional<PlayerId> owner_for_part(IdentityId wearer);

    /// No rule passes. The first holds for what is below, and the second does not.
    static constexpr RuleSetId closed{Picker::rule_sets + 1}, owner_only{Picker::rule_sets + 2};

    Script& script_;
    const Reference& world_;
    Picker& pick_;
    FeatureAuthor& features_;
};

}  // namespace purview::test
