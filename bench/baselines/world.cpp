#include "bench/baselines/world.hpp"

#include <algorithm>
#include <stdexcept>
#include <utility>
#include <variant>

namespace purview::bench::baseline {

World::World(IndexMaker make_index) : make_index_{make_index} { rule_sets_.push_back({.open = true}); }

void World::apply(const Step& step) {
    for (const Change& change : step.changes) std::visit([this](const auto& one) { make(one); }, change);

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

inline Slot& World::slot_of(IdentityId id) {
    constexpr std::uint64_t small = 1U << 26U;
    if (id.value >= small) return slots_of_large_ids_[id];
    if (id.value >= slots_of_small_ids_.size()) slots_of_small_ids_.resize(id.value + 1);
    return slots_of_small_ids_[id.value];
}

Slot World::new_slot(IdentityId id) {
    if (free_slots_.empty()) {
        free_slots_.push_back(static_cast<Slot>(slots()));
        bodies_.emplace_back();
        ranks_.emplace_back();
        objects_.emplace_back();
        parents_.emplace_back();
        has_open_children_.push_back(false);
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
    Rules rules{.children_inherit = change.rule_set.children_inherit};
    for (const Rule& rule : change.rule_set.rules) {
        if (rule.kind() == RuleKind::always) rules.open = true;
        if (const auto* distance = rule.as<DistanceRule>()) rules.ranges.emplace_back(*distance, make_index_);
    }
    rule_sets_.push_back(std::move(rules));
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
            if (own && rule_sets_[own->value].children_inherit) last = own->value;
        }
        if (last != 0) return last;
    }
    return default_rules_;
}

void World::file(Slot slot) {
    const std::optional<RuleSetId> own = ties_[slot].override_rules;
    bodies_[slot].rules = own ? own->value : inherited_by(slot);
    ranks_[slot].depth = parents_[slot] == no_slot ? 0 : ranks_[parents_[slot]].depth + 1;

    const Rules& rules = rule_sets_[bodies_[slot].rules];
    for (const Range& range : rules.ranges) range.index->insert({range.flatten(position(slot)), slot});
    if (rules.open) open_list(slot).push_back(slot);
    if (rules.open && parents_[slot] != no_slot) has_open_children_[parents_[slot]] = true;
}

void World::unfile(Slot slot) {
    const Rules& rules = rule_sets_[bodies_[slot].rules];
    for (const Range& range : rules.ranges) range.index->erase(slot);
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
    for (const PlayerId player : options.whitelist) make(EditList{ranks_[slot].id, player, List::white});
    for (const PlayerId player : options.blacklist) make(EditList{ranks_[slot].id, player, List::black});
}

void World::make(const Spawn& change) {
    const Slot slot = new_slot(change.id);
    bodies_[slot] = {.position = change.options.position};
    ranks_[slot] = {.id = change.id, .object = change.id};
    objects_[slot] = slot;
    parents_[slot] = change.options.parent ? slot_of(*change.options.parent) : no_slot;
    ties_[slot].layer = change.options.layer;
    if (change.options.parent) {
        ties_[parents_[slot]].children.push_back(slot);
        has_hierarchy_ = true;
    }
    tie(slot, change.options);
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
    tie(slot, change.options);
    file(slot);
}

void World::make(const SetParent& change) {
    const Slot object = slot_of(change.object), parent = slot_of(change.parent);
    const std::vector<Slot> moved = tree(object);
    for (const Slot slot : moved) unfile(slot);
    if (parents_[object] != no_slot) std::erase(ties_[parents_[object]].children, object);
    for (Slot slot = object; slot != no_slot; slot = next_component(slot)) parents_[slot] = parent;
    ties_[parent].children.push_back(object);
    has_hierarchy_ = true;
    for (const Slot slot : moved) file(slot);
}

std::vector<Slot> World::tree(Slot object) const {
    std::vector<Slot> found;
    const auto add_components = [&](Slot slot) {
        for (; slot != no_slot; slot = next_component(slot)) found.push_back(slot);
    };
    add_components(object);
    // NOLINTNEXTLINE(modernize-loop-convert): the list grows as it is walked.
    for (std::size_t next = 0; next < found.size(); ++next) {
        for (const Slot child : ties_[found[next]].children) add_components(child);
    }
    return found;
}

// Lists

void World::make(const EditList& change) {
    const Slot slot = slot_of(change.id);
    Player& player = players_.at(change.player);
    std::vector<Slot>& list = change.list == List::white ? player.whitelisted : player.blacklisted;
    std::erase(list, slot);
    if (!change.listed) return;
    list.push_back(slot);
    if (std::ranges::count(ties_[slot].listers, &player) == 0) ties_[slot].listers.push_back(&player);
}

// Despawning and leaving

void World::make(const RemovePlayer& change) {
    Player& player = players_.at(change.player);
    std::vector<Slot> objects = player.owned;
    std::erase_if(objects, [&](Slot slot) { return objects_[slot] != slot; });
    despawn(objects);
    player = {};
}

void World::despawn(const std::vector<Slot>& objects) {
    std::vector<Slot> doomed;
    for (const Slot object : objects) std::ranges::copy(tree(object), std::back_inserter(doomed));
    std::ranges::sort(doomed, [&](Slot left, Slot right) { return ranks_[right] < ranks_[left]; });
    doomed.erase(std::unique(doomed.begin(), doomed.end()), doomed.end());

    for (const Slot slot : doomed) {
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
    }
    if (parents_[slot] != no_slot) std::erase(ties_[parents_[slot]].children, slot);
    has_open_children_[slot] = false;
}

}  // namespace purview::bench::baseline
