// The objects of a simulated world: their ids, owners and parents.
#pragma once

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

/// One object.
struct Actor {
    /// Its number within its population, which decides its owner, its cluster and its first parent.
    std::uint32_t member = 0;
    /// Identities are numbered in order of spawning, so its components follow this one.
    std::uint32_t first_identity = 0;
    ActorIndex parent = no_actor, first_child = no_actor, next_sibling = no_actor;
    std::uint16_t population = 0;
    /// Bit n is set if it has its population's nth component.
    std::uint16_t components = 0;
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
    [[nodiscard]] std::optional<PlayerId> owner(ActorIndex index) const;

    void set_parent(ActorIndex child, ActorIndex parent);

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
};

}  // namespace purview::bench
