// The objects and players of a simulated world: their ids, owners and parents, and which are there.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <optional>
#include <span>
#include <vector>

#include "bench/scene/random.hpp"
#include "bench/scene/scene.hpp"

namespace purview::bench {

/// An actor's place in the order of spawning. A parent's is always below its children's.
using ActorIndex = std::uint32_t;
inline constexpr ActorIndex no_actor = std::numeric_limits<ActorIndex>::max();

/// One object, or one viewpoint.
struct Actor {
    /// One more than the number of its last identity.
    [[nodiscard]] std::uint32_t end_identity() const { return first_identity + 1 + std::popcount(components); }
    [[nodiscard]] bool has_component(std::size_t nth) const { return (components & (1U << nth)) != 0; }

    /// Its number within its population, which decides its owner, its space, its cluster and its first parent.
    std::uint32_t member = 0;
    /// Identities are numbered in order of spawning, so its components follow this one.
    std::uint32_t first_identity = 0;
    ActorIndex parent = no_actor, first_child = no_actor, next_sibling = no_actor;
    std::uint16_t population = 0;
    /// Bit n is set if it has its population's nth component.
    std::uint16_t components = 0;
};

/// Where an actor or a player was dealt: in which space, and as which of its kind there.
struct Seat {
    std::uint32_t space = 0, rank = 0;
};

/// The populations are shuffled together, so an id says nothing of where or what its object is.
class Cast {
public:
    /// The scene must outlive it.
    Cast(const Scene& scene, Random& random);

    [[nodiscard]] const Scene& scene() const { return *scene_; }
    [[nodiscard]] ActorIndex size() const { return static_cast<ActorIndex>(actors_.size()); }
    [[nodiscard]] const Actor& operator[](ActorIndex index) const { return actors_[index]; }
    [[nodiscard]] const Population& population_of(ActorIndex index) const {
        return scene_->populations[actors_[index].population];
    }
    /// By their number within it.
    [[nodiscard]] std::span<const ActorIndex> members(std::size_t population) const { return members_[population]; }

    [[nodiscard]] PlayerId player_id(std::uint32_t number) const { return {id_of(number)}; }
    [[nodiscard]] IdentityId identity_id(std::uint32_t number) const { return {id_of(number)}; }
    [[nodiscard]] IdentityId object_id(ActorIndex index) const { return identity_id(actors_[index].first_identity); }
    /// Of a player or an identity, from the value of its id.
    [[nodiscard]] std::uint32_t number_of(std::uint64_t id) const {
        return static_cast<std::uint32_t>(scene_->ids == IdStyle::dense ? id : unscramble(id) - id_salt_);
    }
    /// How many numbers the actors' identities take up.
    [[nodiscard]] std::uint32_t identities() const { return actors_.empty() ? 0 : actors_.back().end_identity(); }

    /// Its identities that take no range scale and no groups from another: the first, and those that are no parts.
    [[nodiscard]] std::vector<IdentityId> set_singly(ActorIndex index) const;

    // From here on, a player is named by its number.

    [[nodiscard]] std::optional<std::uint32_t> owner(ActorIndex index) const;
    /// Those of a population with `per_player`, and none of any other.
    [[nodiscard]] std::span<const ActorIndex> owned_by(std::uint32_t player, std::size_t population) const;
    /// All of them, whether or not they exist. Those with `per_player` come first, parents before children.
    [[nodiscard]] std::vector<ActorIndex> owned_by(std::uint32_t player) const;

    [[nodiscard]] Seat seat_of_player(std::uint32_t player) const {
        return {player % scene_->spaces, player / scene_->spaces};
    }
    [[nodiscard]] Seat seat_of(ActorIndex index) const;
    /// One of `count` players or unowned members, from those that were dealt to that space.
    [[nodiscard]] std::uint32_t draw_from(std::uint32_t space, std::size_t count, Random& random) const {
        return random.below(static_cast<std::uint32_t>(count / scene_->spaces)) * scene_->spaces + space;
    }

    /// Players join in the order of their numbers.
    [[nodiscard]] std::uint32_t joined() const { return static_cast<std::uint32_t>(player_spaces_.size()); }
    [[nodiscard]] bool has_joined(std::uint32_t player) const { return player < joined(); }
    [[nodiscard]] std::uint32_t space_of_player(std::uint32_t player) const { return player_spaces_[player]; }
    /// It does once its owner has joined and its parent exists.
    [[nodiscard]] bool exists(ActorIndex index) const { return exists_[index]; }

    /// Returns the newcomer.
    std::uint32_t join_next();
    void set_space_of_player(std::uint32_t player, std::uint32_t space) { player_spaces_[player] = space; }
    void set_exists(ActorIndex index, bool exists) { exists_[index] = exists; }
    void set_parent(ActorIndex child, ActorIndex parent);

    void for_children(ActorIndex parent, const auto& visit) const {
        for (ActorIndex child = actors_[parent].first_child; child != no_actor; child = actors_[child].next_sibling)
            visit(child);
    }

private:
    [[nodiscard]] std::uint64_t id_of(std::uint32_t number) const {
        return scene_->ids == IdStyle::dense ? number : scramble(id_salt_ + number);
    }
    void add_generation(std::span<const std::uint16_t> populations, Random& random);
    void number_identities(Random& random);

    const Scene* scene_;
    std::uint64_t id_salt_;
    std::vector<Actor> actors_;
    std::vector<std::vector<ActorIndex>> members_;
    std::vector<bool> exists_;
    /// For each player who has joined.
    std::vector<std::uint32_t> player_spaces_;
};

}  // namespace purview::bench
