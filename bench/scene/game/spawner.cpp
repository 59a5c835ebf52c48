#include "bench/scene/game/spawner.hpp"

#include <cstddef>
#include <utility>

namespace purview::bench {
namespace {

void set_shapes(IdentityId object, const ShapeInfo& shapes, Step& step) {
    if (!shapes.volumes.empty()) step.changes.emplace_back(command::SetVolumes{object, shapes.volumes});
    for (const auto& [id, network] : shapes.networks) step.changes.emplace_back(command::SetReach{object, id, network});
    if (shapes.surface) step.changes.emplace_back(command::SetSurface{object, shapes.surface});
}

}  // namespace

bool Spawner::spawn(ActorIndex index) {
    const ActorIndex parent = (*cast_)[index].parent;
    const std::optional<std::uint32_t> owner = cast_->owner(index);
    if (cast_->exists(index) || (parent != no_actor && !cast_->exists(parent))) return false;
    if (owner && !cast_->has_joined(*owner)) return false;

    cast_->set_exists(index, true);
    motion_->place(index);
    const std::optional<Parentage>& parentage = cast_->population_of(index).parent;
    motion_->set_follows(index, parentage && (parentage->options.follows_parent || parentage->unplaced));
    if (cast_->population_of(index).viewpoints) {
        motion_->arrive(index, *step_);
    } else {
        spawn_object(index);
    }
    return true;
}

bool Spawner::spawn_tree(ActorIndex top) {
    if (!spawn(top)) return false;
    tree_.assign(1, top);
    for (std::size_t next = 0; next < tree_.size(); ++next) {
        cast_->for_children(tree_[next], [this](ActorIndex child) {
            if (cast_->exists(child)) attach(child);
            if (spawn(child)) tree_.push_back(child);
        });
    }
    return true;
}

void Spawner::forget_tree(ActorIndex top, std::optional<std::uint32_t> leaver) {
    cast_->set_exists(top, false);
    cast_->for_children(top, [&](ActorIndex child) {
        const Population& population = cast_->population_of(child);
        const bool is_passenger = leaver && population.anchor && cast_->owner(child).value_or(*leaver) != *leaver;
        if (!population.parent->options.survives_parent && !is_passenger) forget_tree(child, leaver);
    });
}

void Spawner::attach(ActorIndex child) {
    motion_->set_follows(child, cast_->population_of(child).parent->options.follows_parent);
    step_->changes.emplace_back(command::SetParent{cast_->object_id(child), cast_->object_id((*cast_)[child].parent),
                                                   cast_->population_of(child).parent->options});
}

template <class Options>
Options Spawner::with_lists(Options options, ActorIndex index, std::uint32_t identity) const {
    options.whitelist = lists_->list_of(index, identity, List::white);
    options.blacklist = lists_->list_of(index, identity, List::black);
    return options;
}

void Spawner::spawn_object(ActorIndex index) {
    const Actor& actor = (*cast_)[index];
    const Population& population = cast_->population_of(index);
    SpawnOptions options{.layer = population.layer, .rule_set = population.rule_set, .anchor = population.anchor};
    if (!population.parent || !population.parent->unplaced) {
        options.position = motion_->position(index);
        options.space = motion_->space(index);
    }
    if (const auto owner = cast_->owner(index)) options.owner = cast_->player_id(*owner);
    if (population.parent) {
        options.parent = cast_->object_id(actor.parent);
        options.follows_parent = population.parent->options.follows_parent;
        options.survives_parent = population.parent->options.survives_parent;
        options.reveals_ancestors = population.parent->options.reveals_ancestors;
    }
    step_->changes.emplace_back(
        command::Spawn{cast_->object_id(index), with_lists(options, index, actor.first_identity)});
    spawn_components(index, options.owner);
    if (population.shapes) set_shapes(cast_->object_id(index), *population.shapes, *step_);

    teams_->enrol_object(index, true, *step_);
    if (!population.range_scale) return;
    for (const IdentityId id : cast_->set_singly(index))
        step_->changes.emplace_back(command::SetIdentityRangeScale{id, *population.range_scale});
}

void Spawner::spawn_components(ActorIndex index, std::optional<PlayerId> owner) {
    const Actor& actor = (*cast_)[index];
    const std::vector<Component>& components = cast_->population_of(index).components;
    std::uint32_t identity = actor.first_identity;
    for (std::size_t nth = 0; nth < components.size(); ++nth) {
        if (!actor.has_component(nth)) continue;
        ComponentOptions options{.rule_set = components[nth].rule_set, .anchor = components[nth].anchor};
        if (components[nth].same_owner) options.owner = owner;
        ++identity;
        step_->changes.emplace_back(command::SpawnComponent{cast_->identity_id(identity), cast_->object_id(index),
                                                            with_lists(std::move(options), index, identity)});
    }
}

}  // namespace purview::bench
