#include "bench/scene/game/motion.hpp"

#include <cmath>

#include "bench/scene/sampling.hpp"

// Only arithmetic and square roots are used: IEEE 754 fixes their results, and not those of sines or logarithms.
// Draws within braces are safe, as braces are evaluated from left to right.

namespace purview::bench {
namespace {

Vec3 sum(Vec3 a, Vec3 b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }

/// Turning back at the edge keeps the density the same however long a run is.
void turn_back(float coordinate, float edge, float& velocity) {
    if (std::abs(coordinate) > edge) velocity = std::copysign(velocity, -coordinate);
}

}  // namespace

Motion::Motion(const Cast& cast, Random random)
    : cast_{&cast}, random_{random}, positions_(cast.size()), spaces_(cast.size()), follows_(cast.size()) {
    for (const Clusters& clusters : cast.scene().clusters) {
        for (Vec3& centre : centres_.emplace_back(clusters.count)) centre = anywhere(clusters.area);
    }
    std::vector<Quota> clustered, moving;
    for (const Population& population : cast.scene().populations) {
        clustered.emplace_back(population.count, population.placement.clustered);
        moving.emplace_back(population.count, population.movement.share);
    }
    for (ActorIndex index = 0; index < cast.size(); ++index) {
        const Population& population = cast.population_of(index);
        if (population.parent) {
            const float reach = population.parent->offset;
            offsets_.push_back({random_.within(reach), random_.within(reach), random_.within(reach)});
            continue;
        }
        clustered_.push_back(clustered[cast[index].population].takes_next(random_));
        if (moving[cast[index].population].takes_next(random_)) wanderers_.push_back({index, heading(population)});
    }
}

void Motion::place(ActorIndex index) {
    if (const ActorIndex parent = (*cast_)[index].parent; parent != no_actor) {
        positions_[index] = beside_parent(index);
        spaces_[index] = spaces_[parent];
        return;
    }
    const Placement& placement = cast_->population_of(index).placement;
    const bool clustered = placement.clusters && clustered_[index];
    positions_[index] = clustered ? in_cluster(index, *placement.clusters) : anywhere(placement.area);
    const std::optional<std::uint32_t> owner = cast_->owner(index);
    spaces_[index] = owner ? cast_->space_of_player(*owner) : cast_->seat_of(index).space;
}

void Motion::travel(ActorIndex root) {
    const std::uint32_t old_space = spaces_[root];
    place(root);
    take_children_along(root, old_space);
}

void Motion::take_children_along(ActorIndex parent, std::uint32_t old_space) {
    cast_->for_children(parent, [&](ActorIndex child) {
        if (spaces_[child] != old_space) return;
        spaces_[child] = spaces_[parent];
        take_children_along(child, old_space);
    });
}

void Motion::arrive(ActorIndex index, Step& step) const {
    const Population& population = cast_->population_of(index);
    const IdentityId id = cast_->object_id(index);
    if (population.viewpoints) {
        const Viewpoint viewpoint{position(index), population.layer, space(index), population.lends};
        step.changes.emplace_back(
            command::SetViewpoint{cast_->player_id(cast_->owner(index).value()), {id.value}, viewpoint});
    } else {
        step.changes.emplace_back(command::SetSpace{id, space(index)});
        step.changes.emplace_back(command::SetPosition{id, position(index)});
    }
}

void Motion::advance(Step& step, std::vector<std::uint32_t>& teleported) {
    for (Wanderer& wanderer : wanderers_) {
        if (!cast_->exists(wanderer.actor)) continue;
        if (wander(wanderer) && cast_->population_of(wanderer.actor).anchor) {
            if (const auto owner = cast_->owner(wanderer.actor)) teleported.push_back(*owner);
        }
        report(wanderer.actor, step);
    }
    for (auto child = static_cast<ActorIndex>(clustered_.size()); child < cast_->size(); ++child) {
        if (cast_->exists(child)) keep_up(child, step);
    }
}

void Motion::keep_up(ActorIndex child, Step& step) {
    const bool left_behind = spaces_[child] != spaces_[(*cast_)[child].parent];
    if (!left_behind && positions_[child] == beside_parent(child)) return;
    place(child);
    if (follows_[child]) return;
    if (left_behind) {
        arrive(child, step);
    } else {
        report(child, step);
    }
}

void Motion::report(ActorIndex index, Step& step) const {
    if (cast_->population_of(index).viewpoints) {
        arrive(index, step);
        return;
    }
    step.moved.push_back(cast_->object_id(index));
    step.positions.push_back(positions_[index]);
}

Vec3 Motion::anywhere(const Area& area) {
    const float half = area.extent / 2;
    return {random_.within(half), random_.within(area.height.value_or(area.extent) / 2), random_.within(half)};
}

Vec3 Motion::in_cluster(ActorIndex index, std::size_t set) {
    const Clusters& clusters = cast_->scene().clusters[set];
    const std::uint32_t squad = cast_->seat_of(index).rank / cast_->population_of(index).placement.squad;
    const Vec3 centre = centres_[set][squad % clusters.count];
    const std::optional<float> height = clusters.area.height;
    return {centre.x + random_.bell(clusters.radius),
            height ? random_.within(*height / 2) : centre.y + random_.bell(clusters.radius),
            centre.z + random_.bell(clusters.radius)};
}

/// A point drawn evenly from a ball has every direction alike.
Vec3 Motion::heading(const Population& population) {
    const bool level = population.placement.area.height.has_value();
    while (true) {
        const Vec3 point{random_.within(1), level ? 0 : random_.within(1), random_.within(1)};
        const float length = std::sqrt((point.x * point.x + point.y * point.y) + point.z * point.z);
        if (length > 1 || length < 0.01F) continue;
        const float scale = population.movement.speed / length;
        return {point.x * scale, point.y * scale, point.z * scale};
    }
}

Vec3 Motion::beside_parent(ActorIndex child) const {
    return sum(positions_[(*cast_)[child].parent], offsets_[child - clustered_.size()]);
}

bool Motion::wander(Wanderer& wanderer) {
    const Population& population = cast_->population_of(wanderer.actor);
    // One draw serves both chances, from its two ends.
    const double draw = random_.fraction();
    const bool teleports = draw < population.movement.teleport;
    if (teleports) place(wanderer.actor);
    if (1 - draw <= population.movement.turn) wanderer.velocity = heading(population);

    Vec3& position = positions_[wanderer.actor];
    const float edge = population.placement.area.extent / 2;
    turn_back(position.x, edge, wanderer.velocity.x);
    turn_back(position.y, edge, wanderer.velocity.y);
    turn_back(position.z, edge, wanderer.velocity.z);
    position = sum(position, wanderer.velocity);
    return teleports;
}

}  // namespace purview::bench
