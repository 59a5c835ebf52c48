#include "bench/scene/game/cast.hpp"

#include <algorithm>
#include <iterator>
#include <utility>

#include "bench/scene/sampling.hpp"

namespace purview::bench {
namespace {

/// The populations at each depth of the hierarchy.
std::vector<std::vector<std::uint16_t>> generations(const Scene& scene) {
    std::vector<std::vector<std::uint16_t>> generations;
    std::vector<std::size_t> depths;
    for (const Population& population : scene.populations) {
        const std::size_t depth = population.parent ? depths[population.parent->population] + 1 : 0;
        generations.resize(std::max(generations.size(), depth + 1));
        generations[depth].push_back(static_cast<std::uint16_t>(depths.size()));
        depths.push_back(depth);
    }
    return generations;
}

}  // namespace

Cast::Cast(const Scene& scene, Random& random)
    : scene_{&scene}, id_salt_{random.word()}, members_(scene.populations.size()) {
    for (const auto& populations : generations(scene)) add_generation(populations, random);
    for (ActorIndex index = 0; index < size(); ++index) {
        const Actor& actor = actors_[index];
        members_[actor.population][actor.member] = index;
        if (const std::optional<Parentage>& parentage = population_of(index).parent) {
            const std::span<const ActorIndex> parents = members(parentage->population);
            // Members are dealt out among the spaces in turn, so a row in one space is not a row of numbers.
            const std::uint32_t row = actor.member / scene.spaces / parentage->squad;
            set_parent(index, parents[(row * scene.spaces + actor.member % scene.spaces) % parents.size()]);
        }
    }
    number_identities(random);
    exists_.resize(size());
}

std::optional<std::uint32_t> Cast::owner(ActorIndex index) const {
    for (;; index = actors_[index].parent) {
        const Population& population = population_of(index);
        if (population.per_player != 0) return population.owners.first + actors_[index].member / population.per_player;
        if (!population.parent || !population.parent->same_owner) return std::nullopt;
    }
}

std::span<const ActorIndex> Cast::owned_by(std::uint32_t player, std::size_t population) const {
    const Owners& owners = scene_->populations[population].owners;
    if (player < owners.first || player >= owners.end) return {};
    const std::size_t each = scene_->populations[population].per_player;
    return members(population).subspan((player - owners.first) * each, each);
}

std::vector<ActorIndex> Cast::owned_by(std::uint32_t player) const {
    std::vector<ActorIndex> owned;
    for (std::size_t population = 0; population < members_.size(); ++population) {
        std::ranges::copy(owned_by(player, population), std::back_inserter(owned));
    }
    for (std::size_t next = 0; next < owned.size(); ++next) {
        for_children(owned[next], [&](ActorIndex child) {
            if (population_of(child).parent->same_owner) owned.push_back(child);
        });
    }
    return owned;
}

std::vector<IdentityId> Cast::set_singly(ActorIndex index) const {
    const Actor& actor = actors_[index];
    const std::vector<Component>& components = population_of(index).components;
    std::vector<IdentityId> ids{object_id(index)};
    std::uint32_t identity = actor.first_identity;
    bool under_override = false;
    for (std::size_t nth = 0; nth < components.size(); ++nth) {
        if (!actor.has_component(nth)) continue;
        ++identity;
        const std::optional<RuleSetId> own = components[nth].rule_set;
        if (own || under_override) ids.push_back(identity_id(identity));
        under_override = under_override || (own && scene_->rule_sets[own->value - 1].rule_set.children_inherit);
    }
    return ids;
}

Seat Cast::seat_of(ActorIndex index) const {
    const std::uint32_t member = actors_[index].member, each = std::max(population_of(index).per_player, 1U);
    // A player's objects are dealt out together, as the player is.
    const Seat seat = seat_of_player(population_of(index).owners.first + member / each);
    return {seat.space, seat.rank * each + member % each};
}

std::uint32_t Cast::join_next() {
    player_spaces_.push_back(seat_of_player(joined()).space);
    return joined() - 1;
}

void Cast::set_parent(ActorIndex child, ActorIndex parent) {
    Actor& actor = actors_[child];
    if (actor.parent != no_actor) {
        ActorIndex* link = &actors_[actor.parent].first_child;
        while (*link != child) link = &actors_[*link].next_sibling;
        *link = actor.next_sibling;
    }
    actor.parent = parent;
    actor.next_sibling = std::exchange(actors_[parent].first_child, child);
}

void Cast::add_generation(std::span<const std::uint16_t> populations, Random& random) {
    const ActorIndex first = size();
    for (const std::uint16_t population : populations) {
        const std::uint32_t count = scene_->populations[population].count;
        members_[population].resize(count);
        for (std::uint32_t member = 0; member < count; ++member) {
            actors_.push_back({.member = member, .population = population});
        }
    }
    for (ActorIndex index = first; index < size(); ++index) {
        std::swap(actors_[index], actors_[index + random.below(size() - index)]);
    }
}

void Cast::number_identities(Random& random) {
    std::vector<std::vector<Quota>> quotas;
    for (const Population& population : scene_->populations) {
        std::vector<Quota>& own = quotas.emplace_back();
        for (const Component& component : population.components) own.emplace_back(population.count, component.share);
    }
    std::uint32_t next = 0;
    for (Actor& actor : actors_) {
        actor.first_identity = next++;
        std::vector<Quota>& own = quotas[actor.population];
        for (std::size_t component = 0; component < own.size(); ++component) {
            if (!own[component].takes_next(random)) continue;
            actor.components |= static_cast<std::uint16_t>(1U << component);
            ++next;
        }
    }
}

}  // namespace purview::bench
