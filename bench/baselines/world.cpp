#include "bench/baselines/world.hpp"

#include <algorithm>
#include <iterator>
#include <stdexcept>
#include <utility>
#include <variant>

namespace purview::bench::baseline {

World::World(IndexMaker make_index) : make_index_{make_index} { make(AddRuleSet{{.rules = {AlwaysRule{}}}}); }

void World::apply(const Step& step) {
    for (const Change& change : step.changes) std::visit([this](const auto& one) { this->make(one); }, change);

    // An index takes moves in batches: a tight loop overlaps its cache misses, and a batch stays in the cache.
    constexpr std::size_t batch = 2'048;
    for (std::size_t first = 0; first < step.moved.size(); first += batch) {
        const std::size_t end = std::min(first + batch, step.moved.size());
        for (std::size_t nth = first; nth < end; ++nth) move(slot_of(step.moved[nth]), step.positions[nth]);
        flush_moves();
    }
}

inline void World::move(Slot object, const Vec3& position) {
    for (Slot slot = object; slot != no_slot; slot = next_component(slot)) {
        bodies_[slot].position = position;
        for (Range& range : rule_sets_[bodies_[slot].rules].ranges)
            range.moved.emplace_back() = {range.flatten(position), slot};
    }
    if (has_followers_ && has_had_followers_[object]) move_followers(object, position);
}

void World::move_followers(Slot object, const Vec3& position) {
    for (const Slot child : ties_[object].children) {
        if (ties_[child].parent_options.follows_parent) move(child, position);
    }
}

void World::flush_moves() {
    for (Rules& rules : rule_sets_) {
        for (Range& range : rules.ranges) {
            range.index->move(range.moved);
            range.moved.clear();
        }
    }
}

// Slots

Slot World::new_slot(IdentityId id) {
    if (free_slots_.empty()) {
        free_slots_.push_back(static_cast<Slot>(slots()));
        bodies_.emplace_back();
        ranks_.emplace_back();
        objects_.emplace_back();
        parents_.emplace_back();
        spaces_.emplace_back();
        has_open_children_.push_back(false);
        has_had_followers_.push_back(false);
        ties_.emplace_back();
    }
    const Slot slot = free_slots_.back();
    free_slots_.pop_back();
    return slot_of(id) = slot;
}

void World::recycle() {
    free_slots_.insert(free_slots_.end(), despawned_slots_.rbegin(), despawned_slots_.rend());
    despawned_slots_.clear();
}

// Rule sets

void World::make(const AddRuleSet& change) {
    if (!scaled_rules_.empty()) throw std::logic_error{"a baseline needs its rule sets before the first range scale"};
    rule_sets_.emplace_back(change.rule_set, 1, make_index_);
    needs_memories_ = needs_memories_ || change.rule_set.linger != 0 || !change.rule_set.tiers.empty();
}

/// Identities with a range scale have indexes of their own, so that the others' searches stay short.
World::RulesIndex World::scaled(RulesIndex rules, float scale) {
    if (scale == 1) return rules;
    const auto [found, is_new] = scaled_rules_.try_emplace({rules, scale}, static_cast<RulesIndex>(rule_sets_.size()));
    if (is_new) rule_sets_.emplace_back(RuleSet{rule_sets_[rules].source}, scale, make_index_);
    return found->second;
}

void World::make(const SetRangeScale<IdentityId>& change) {
    const Slot slot = slot_of(change.subject);
    unfile(slot);
    ties_[slot].range_scale = change.scale;
    file(slot);
}

void World::make(const SetDefaultRuleSet& change) {
    if (slots() != 0) throw std::logic_error{"a baseline needs its default rule set before the first spawn"};
    default_rules_ = change.rule_set.value_or(RuleSetId{}).value;
}

World::RulesIndex World::inherited_by(Slot slot) const {
    for (Slot object = objects_[slot]; object != no_slot; object = parents_[object]) {
        RulesIndex last = 0;
        for (Slot earlier = object; earlier != slot && earlier != no_slot; earlier = next_component(earlier)) {
            const std::optional<RuleSetId> own = ties_[earlier].override_rules;
            if (own && rule_sets_[own->value].source.children_inherit) last = own->value;
        }
        if (last != 0) return last;
    }
    return default_rules_;
}

void World::file(Slot slot) {
    const std::optional<RuleSetId> own = ties_[slot].override_rules;
    bodies_[slot].rules = scaled(own ? own->value : inherited_by(slot), ties_[slot].range_scale);
    ranks_[slot].depth = parents_[slot] == no_slot ? 0 : ranks_[parents_[slot]].depth + 1;

    Rules& rules = rule_sets_[bodies_[slot].rules];
    rules.insert(space(slot), {position(slot), slot});
    if (rules.open) open_list(slot).push_back(slot);
    if (rules.open && parents_[slot] != no_slot) has_open_children_[parents_[slot]] = true;
}

void World::unfile(Slot slot) {
    Rules& rules = rule_sets_[bodies_[slot].rules];
    rules.erase(space(slot), slot);
    if (rules.open) std::erase(open_list(slot), slot);
}

std::vector<Slot>& World::open_list(Slot slot) {
    return parents_[slot] == no_slot ? open_roots_ : ties_[parents_[slot]].open_children;
}

// Spawning and the hierarchy

void World::tie(Slot slot, const auto& options) {
    ties_[slot].override_rules = options.rule_set;
    if (options.owner) {
        Player& owner = players_.at(*options.owner);
        ties_[slot].owner = &owner;
        owner.owned.push_back(slot);
        if (options.anchor) owner.anchors.push_back({slot, LayerMask{1} << ties_[objects_[slot]].layer});
    }
    for (const PlayerId player : options.whitelist) edit_list(slot, {ranks_[slot].id, player, List::white});
    for (const PlayerId player : options.blacklist) edit_list(slot, {ranks_[slot].id, player, List::black});
}

void World::make(const Spawn& change) {
    const SpawnOptions& options = change.options;
    const Slot slot = new_slot(change.id), parent = options.parent ? slot_of(*options.parent) : no_slot;
    bodies_[slot] = {.position = options.follows_parent ? position(parent) : options.position};
    spaces_[slot] = options.follows_parent ? spaces_[parent] : static_cast<Space>(options.space.value);
    has_spaces_ = has_spaces_ || spaces_[slot] != 0;
    ranks_[slot] = {.id = change.id, .object = change.id};
    objects_[slot] = slot;
    ties_[slot].layer = options.layer;
    link(slot, parent, {options.follows_parent, options.survives_parent, options.reveals_ancestors});
    tie(slot, options);
    file(slot);
}

void World::make(const SpawnComponent& change) {
    const Slot object = slot_of(change.object);
    if (!ties_[object].children.empty()) throw std::logic_error{"a baseline needs components before children"};
    Slot last = object;
    while (next_component(last) != no_slot) last = next_component(last);

    const Slot slot = new_slot(change.id);
    bodies_[last].next_component = slot;
    bodies_[slot] = {.position = position(object)};
    ranks_[slot] = {.id = change.id, .object = change.object, .attachment = ranks_[last].attachment + 1};
    objects_[slot] = object;
    parents_[slot] = parents_[object];
    spaces_[slot] = spaces_[object];
    tie(slot, change.options);
    file(slot);
}

void World::make(const SetParent& change) {
    set_parent(slot_of(change.object), slot_of(change.parent), change.options);
}

void World::set_parent(Slot object, Slot parent, ParentOptions options) {
    const std::vector<Slot> moved = tree(object);
    for (const Slot slot : moved) unfile(slot);
    if (parents_[object] != no_slot) std::erase(ties_[parents_[object]].children, object);
    link(object, parent, options);
    for (const Slot slot : moved) file(slot);
    if (options.follows_parent) put(object, spaces_[parent], position(parent));
}

void World::link(Slot object, Slot parent, ParentOptions options) {
    if (options.reveals_ancestors) throw Unsupported{"riders"};
    for (Slot slot = object; slot != no_slot; slot = next_component(slot)) parents_[slot] = parent;
    ties_[object].parent_options = options;
    if (parent == no_slot) return;
    ties_[parent].children.push_back(object);
    has_hierarchy_ = true;
    if (options.follows_parent) has_had_followers_[parent] = has_followers_ = true;
}

void World::make(const Travel& change) {
    put(slot_of(change.object), static_cast<Space>(change.space.value), change.position);
}

void World::put(Slot object, Space space, Vec3 position) {
    has_spaces_ = has_spaces_ || space != 0;
    for (Slot slot = object; slot != no_slot; slot = next_component(slot)) {
        unfile(slot);
        spaces_[slot] = space;
        bodies_[slot].position = position;
        file(slot);
    }
    for (const Slot child : ties_[object].children) {
        if (ties_[child].parent_options.follows_parent) put(child, space, position);
    }
}

std::vector<Slot> World::tree(Slot object, bool with_survivors) const {
    std::vector<Slot> found;
    const auto add_components = [&](Slot slot) {
        for (; slot != no_slot; slot = next_component(slot)) found.push_back(slot);
    };
    add_components(object);
    // NOLINTNEXTLINE(modernize-loop-convert): the list grows as it is walked.
    for (std::size_t next = 0; next < found.size(); ++next) {
        for (const Slot child : ties_[found[next]].children) {
            if (with_survivors || !ties_[child].parent_options.survives_parent) add_components(child);
        }
    }
    return found;
}

// Despawning

void World::despawn(const std::vector<Slot>& objects) {
    std::vector<Slot> doomed;
    for (const Slot object : objects) std::ranges::copy(tree(object, false), std::back_inserter(doomed));
    std::ranges::sort(doomed, [&](Slot left, Slot right) { return ranks_[right] < ranks_[left]; });
    doomed.erase(std::unique(doomed.begin(), doomed.end()), doomed.end());

    for (const Slot slot : doomed) {
        while (!ties_[slot].children.empty()) set_parent(ties_[slot].children.back(), no_slot, {});
        unfile(slot);
        untie(slot);
        ranks_[slot] = {.id = ranks_[slot].id, .object = {~despawned_slots_.size()}, .depth = Rank::despawned};
        despawned_slots_.push_back(slot);
    }
}

void World::untie(Slot slot) {
    const Ties ties = std::exchange(ties_[slot], {});
    if (ties.owner != nullptr) {
        std::erase(ties.owner->owned, slot);
        std::erase_if(ties.owner->anchors, [&](const Player::Anchor& anchor) { return anchor.slot == slot; });
    }
    for (Player* lister : ties.listers) {
        std::erase(lister->whitelisted, slot);
        std::erase(lister->blacklisted, slot);
        lister->terms.erase(slot);
    }
    for (Group* group : ties.groups) std::erase(group->identities, slot);
    if (parents_[slot] != no_slot) std::erase(ties_[parents_[slot]].children, slot);
    has_open_children_[slot] = false;
}

}  // namespace purview::bench::baseline
