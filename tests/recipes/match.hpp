// A server of the recipes, with players and prefabs in it.
#pragma once

#include <cstdint>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "tests/recipes/server.hpp"

namespace purview::test::recipes {

/// An object with a health component, a sword with a gem on it, and a private bag that holds a potion.
struct Prefab {
    [[nodiscard]] constexpr IdentityId nth(std::uint64_t index) const { return {id.value + index}; }
    [[nodiscard]] constexpr IdentityId bag() const { return nth(4); }
    [[nodiscard]] constexpr IdentityId potion() const { return nth(5); }
    [[nodiscard]] std::vector<IdentityId> members() const { return {id, nth(1), nth(2), nth(3), bag(), potion()}; }
    [[nodiscard]] std::vector<IdentityId> parts() const { return {id, nth(1), nth(2), nth(3)}; }

    IdentityId id;
    PlayerId owner{};
};

/// What a client has of a prefab. The outside is all but the bag and the potion.
inline const std::string nothing = "......", outside = "xxxx..", everything = "xxxxxx";

/// The knight and the rogue stand 20 apart. The squire is far from both, and the deer is far from all.
struct Match : Server {
    Match() {
        join(knight, {0, 0, 0});
        join(rogue, {20, 0, 0});
        join(squire, {500, 0, 0});
        spawn(deer, by_the_deer);
    }

    void join(Prefab avatar, Vec3 position) {
        engine.add_player(avatar.owner).check();
        spawn(avatar, position);
    }

    void spawn(Prefab prefab, Vec3 position) {
        engine.spawn(prefab.id, {.position = position, .owner = owner_of(prefab)}).check();
        equip(prefab);
    }

    /// Adds the rest to a first identity.
    void equip(Prefab prefab) {
        const std::optional<PlayerId> owner = owner_of(prefab);
        engine.spawn_component(prefab.nth(1), prefab.id, {.owner = owner}).check();
        engine.spawn(prefab.nth(2), {.parent = prefab.id, .owner = owner}).check();
        engine.spawn(prefab.nth(3), {.parent = prefab.nth(2), .owner = owner, .follows_parent = true}).check();
        if (owner) {
            give_bag(prefab.bag(), prefab.id, *owner);
            give_item(prefab.potion(), prefab.bag(), *owner);
        } else {
            engine.spawn(prefab.bag(), {.parent = prefab.id, .rule_set = hidden}).check();
            engine.spawn(prefab.potion(), {.parent = prefab.bag()}).check();
        }
    }

    void move(Prefab prefab, Vec3 position) { engine.set_position(prefab.id, position).check(); }

    void play(int ticks = 1) {
        for (; ticks > 0; --ticks) send(engine.tick());
    }

    /// A letter for each member of the prefab, which is `x` if the client of the viewer's owner has it.
    std::string has(Prefab viewer, Prefab prefab) {
        std::string marks;
        for (const IdentityId id : prefab.members()) marks += clients[viewer.owner].contains(id) ? 'x' : '.';
        return marks;
    }

    [[nodiscard]] std::optional<PlayerId> owner_of(Prefab prefab) const {
        return engine.contains(prefab.owner) ? std::optional{prefab.owner} : std::nullopt;
    }

    static constexpr Prefab knight{{100}, {1}}, rogue{{200}, {2}}, squire{{300}, {3}}, deer{{400}};
    /// These are not spawned at first. The ship's owner has not joined.
    static constexpr Prefab ship{{500}, {5}}, arrow{{600}, knight.owner}, ward{{700}, knight.owner}, marker{{800}};
    static constexpr Prefab horse{{900}};
    static constexpr Vec3 by_the_deer{-900, 0, 0};
    static constexpr GroupId team{1}, audience{2};
    static constexpr SpaceId crypt{7};
};

}  // namespace purview::test::recipes
