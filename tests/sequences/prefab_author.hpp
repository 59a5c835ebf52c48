// What happens to prefabs in a random sequence.
#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "tests/sequences/prefabs.hpp"

namespace purview::test {

/// An engine decides an object and its parts as one while it can. So these changes make one member differ, for one
/// player or for all, and later make it alike again. They do so where it shows: in view, and in the dead zones.
class PrefabAuthor {
public:
    PrefabAuthor(Script& script, Picker& pick, Prefabs& prefabs);

    /// One random change.
    void change();
    /// Moves every root, and leaves the rest to follow.
    void walk_all();

private:
    /// A player and the first identity of a root, which the player mostly sees.
    struct Encounter {
        PlayerId player;
        IdentityId root;
    };
    using Change = void (PrefabAuthor::*)(Encounter);

    // What happens to a whole prefab
    void walk(Encounter met);
    void hover(Encounter met);
    void replace(Encounter met);
    void list_tree(Encounter met);
    void scale(Encounter met);
    void enrol(Encounter met);
    void blind(Encounter met);
    void travel(Encounter met);
    void board(Encounter met);

    // What sets one member apart
    void list_member(Encounter met);
    void give_member(Encounter met);
    void override_member(Encounter met);
    void scale_member(Encounter met);
    void enrol_member(Encounter met);
    void drop_member(Encounter met);
    void despawn_member(Encounter met);
    void equip(Encounter met);
    void take_gear(Encounter met);

    [[nodiscard]] IdentityId root_of(IdentityId id) const;
    std::optional<IdentityId> any_of(const std::vector<IdentityId>& ids);
    /// A root that the player sees from.
    std::optional<IdentityId> eye_of(PlayerId player);
    /// Something that the player sees, and mostly does not own.
    std::optional<IdentityId> stranger_in_view(PlayerId player);
    /// Any identity of the tree, and the root's first one less often.
    IdentityId member(IdentityId root);
    /// A distance from the player at which what it has of the root is kept by a dead zone.
    float in_a_dead_zone(Encounter met);
    void toggle_membership(IdentityId id);
    void evaluate(Encounter met);
    /// The calls will be made by some later change.
    void later(Calls calls) { undoings_.push_back(std::move(calls)); }
    void undo_one();

    Script& script_;
    const Reference& world_;
    Picker& pick_;
    Prefabs& prefabs_;
    std::vector<Change> changes_;
    std::vector<Calls> undoings_;
};

}  // namespace purview::test
