// The changes that are about objects: spawning, the hierarchy, travel and despawning.
#include <algorithm>
#include <iterator>
#include <stdexcept>
#include <utility>

#include "bench/baselines/world.hpp"

namespace purview::bench::baseline {

// Spawning

Slot World::new_slot(IdentityId id) {
    if (free_slots_.empty()) {
        free_slots_.push_back(static_cast<Slot>(slots()));
        bodies_.emplace_back();
        traits_.emplace_back();
        identities_.emplace_back();
        links_.emplace_back();
        ties_.emplace_back();
    }
    const Slot slot = free_slots_.back();
    free_slots_.pop_back();
    traits_[slot] = {};

    constexpr std::uint64_t small = 1U << 26U;
    if (id.value >= small) return slots_of_large_ids_[id] = slot;
    if (id.value >= slots_of_small_ids_.size()) slots_of_small_ids_.resize(id.value + 1, no_slot);
    return slots_of_small_ids_[id.value] = slot;
}

void World::tie(Slot slot, const auto& options) {
    Ties& ties = ties_[slot];
    ties.override_rules = options.rule_set;
    ties.born = ties.arrived = tick_;
    if (options.owner) ties.owner = &players_.at(*options.owner);
    derive(slot);
}

void World::list(Slot slot, const auto& options) {
    const IdentityId id = identities_[slot].id;
    for (const PlayerId player : options.whitelist) enlist(List::white, id, player, {});
    for (const PlayerId player : options.blacklist) enlist(List::black, id, player, {.tree = slot == object(slot)});
}

/// A unit grows only while nobody has seen it.
bool World::can_join_wearer(Slot slot, const auto& options) const {
    const Ties& ties = ties_[slot];
    if (ties.wearer == no_slot || !options.whitelist.empty() || !options.blacklist.empty()) return false;
    const Ties& of_head = ties_[head(ties.wearer)];
    return of_head.born == tick_ && !of_head.closed && of_head.source == ties.source && of_head.owner == ties.owner;
}

bool World::is_gear(Slot object) const {
    const auto [follows, survives, reveals] = ties_[object].parent_options;
    return follows && !survives && !reveals && ties_[parent(object)].owner == ties_[object].owner;
}

void World::make(const command::Spawn& change) {
    const SpawnOptions& options = change.options;
    const Slot slot = new_slot(change.id), above = options.parent ? slot_of(*options.parent) : no_slot;
    // A scene gives a child both a position and a space, or neither.
    const bool follows = above != no_slot && (options.follows_parent || !options.position.is_given());
    bodies_[slot] = {options.position, static_cast<Space>(SpaceId{options.space}.value), slot};
    identities_[slot] = {.id = change.id, .rank = {.object = change.id}};
    links_[slot] = {.head = slot, .object = slot};
    ties_[slot].layer = options.layer;
    ties_[slot].anchor = options.anchor;
    link(slot, above, {follows, options.survives_parent, options.reveals_ancestors});
    tie(slot, options);

    // Its owner's gear on an object sees what that object sees, and nothing if that gives no sight.
    if (options.owner && options.anchor) {
        if (!is_gear(slot)) ties_[slot].owner->anchors.push_back({slot, LayerMask{1} << options.layer});
        if (is_gear(slot) && options.layer != ties_[above].layer) throw Unsupported{"gear on a layer of its own"};
    }
    // A budget counts gear as objects of their own.
    if (is_gear(slot) && !has_budgets_ && can_join_wearer(slot, options)) {
        links_[slot].head = head(above);
        identities_[slot].next_piece = std::exchange(identities_[head(above)].next_piece, slot);
    }
    file(slot);
    list(slot, options);
}

/// It has its object's owner or none, so it adds no anchor.
void World::make(const command::SpawnComponent& change) {
    const Slot first = slot_of(change.object);
    if (!children(first).empty()) throw std::logic_error{"a baseline needs components before children"};
    Slot last = first;
    while (next_component(last) != no_slot) last = next_component(last);

    const Slot slot = new_slot(change.id);
    identities_[last].next_component = slot;
    identities_[slot] = {.id = change.id,
                         .rank = {.component = identities_[last].rank.component + 1, .object = change.object}};
    links_[slot] = {.head = slot, .object = first, .parent = parent(first)};
    tie(slot, change.options);
    if (head(last) == head(first) && can_join_wearer(slot, change.options)) {
        links_[slot].head = head(first);
        ++identities_[first].piece_size;
    }
    file(slot);
    list(slot, change.options);
}

// The hierarchy

void World::link(Slot object, Slot parent, ParentOptions options) {
    for (Slot slot = object; slot != no_slot; slot = next_component(slot)) links_[slot].parent = parent;
    ties_[object].parent_options = options;
    if (parent == no_slot) return;
    ties_[parent].children.push_back(object);
    // A rider is shown the components above it, and not their gear.
    for (Slot above = parent; options.reveals_ancestors && above != no_slot; above = links_[above].parent) split(above);
}

void World::make(const command::SetParent& change) {
    set_parent(slot_of(change.object), change.parent ? slot_of(*change.parent) : no_slot, change.options);
}

void World::set_parent(Slot object, Slot parent, ParentOptions options) {
    detach(object);
    refile(object, [&](std::span<const Slot> moved) {
        if (options.follows_parent) take_along(object, space(parent));
        if (const Slot former = links_[object].parent; former != no_slot) std::erase(ties_[former].children, object);
        link(object, parent, options);
        if (parent == no_slot) return;
        for (const Slot slot : moved) {
            ties_[slot].arrived = tick_;
            if (slot != object && ties_[slot].parent_options.reveals_ancestors)
                throw Unsupported{"a ridden object that changes parent"};
        }
    });
}

void World::make(const command::SetSpace& change) {
    const Slot object = slot_of(change.object);
    refile(object, [&](std::span<const Slot> /*tree*/) { take_along(object, static_cast<Space>(change.space.value)); });
}

/// The children go first, since a follower's space is its carrier's.
void World::take_along(Slot object, Space space) {
    for (const Slot child : children(object)) {
        if (body(child).space == body(object).space) take_along(child, space);
    }
    bodies_[object].space = space;
}

std::vector<Slot> World::tree(Slot object, const auto& is_spared) const {
    std::vector<Slot> found;
    const auto add_components = [&](Slot slot) {
        for (; slot != no_slot; slot = next_component(slot)) found.push_back(slot);
    };
    add_components(object);
    // NOLINTNEXTLINE(modernize-loop-convert): the list grows as it is walked.
    for (std::size_t next = 0; next < found.size(); ++next) {
        for (const Slot child : children(found[next])) {
            if (!is_spared(ties_[child])) add_components(child);
        }
    }
    return found;
}

std::vector<Slot> World::tree(Slot object) const {
    return tree(object, [](const Ties& /*child*/) { return false; });
}

// Despawning

void World::despawn(const std::vector<Slot>& objects, const Player* leaver) {
    const auto survives = [leaver](const Ties& child) {
        const bool is_passenger = leaver != nullptr && child.anchor && child.owner != nullptr && child.owner != leaver;
        return child.parent_options.survives_parent || is_passenger;
    };
    std::vector<Slot> doomed;
    for (const Slot object : objects) {
        detach(object);
        std::ranges::copy(tree(object, survives), std::back_inserter(doomed));
    }
    std::ranges::sort(doomed, [&](Slot left, Slot right) { return identities_[right].rank < identities_[left].rank; });
    doomed.erase(std::unique(doomed.begin(), doomed.end()), doomed.end());

    for (const Slot slot : doomed) {
        while (!children(slot).empty()) set_parent(children(slot).back(), no_slot, {});
        unfile(slot);
        untie(slot);
        identities_[slot].rank = {.depth = Rank::despawned, .object = {~despawned_slots_.size()}};
        despawned_slots_.push_back(slot);
    }
}

void World::untie(Slot slot) {
    const Ties ties = std::exchange(ties_[slot], {});
    const auto names_it = [slot](const auto& one) { return one.slot == slot; };
    if (ties.owner != nullptr && ties.anchor) std::erase_if(ties.owner->anchors, names_it);
    for (Player* lister : ties.listers) std::erase_if(lister->entries, names_it);
    if (parent(slot) != no_slot) std::erase(ties_[parent(slot)].children, slot);
}

}  // namespace purview::bench::baseline
