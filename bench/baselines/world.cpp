// Moves, rule sets, and how units are filed and split.
#include "bench/baselines/world.hpp"

#include <tbb/blocked_range.h>
#include <tbb/parallel_for.h>

#include <algorithm>
#include <stdexcept>
#include <utility>
#include <variant>

namespace purview::bench::baseline {

World::World(IndexMaker make_index) : make_index_{make_index} { add_rules({.rules = {AlwaysRule{}}}, 1); }

void World::apply(const Step& step) {
    for (const Command& change : step.changes) std::visit([this](const auto& one) { this->make(one); }, change);
    move_all(step.moved, step.positions);
}

void World::begin_tick() {
    for (const Range* range : ranges_) range->index->prepare();
    // Nobody has seen a wearer that was only just spawned.
    std::erase_if(arrivals_, [this](Slot slot) {
        Slot wearer = goes_by(slot);
        while (wearer != no_slot && ties_[wearer].born == tick_) wearer = goes_by(wearer);
        return wearer == no_slot;
    });
}

void World::end_tick() {
    free_slots_.insert(free_slots_.end(), despawned_slots_.rbegin(), despawned_slots_.rend());
    despawned_slots_.clear();
    splits_.clear();
    arrivals_.clear();
    ++tick_;
}

// Moves

inline void World::move(Slot object, Vec3 position, MoveBuffers& buffers) {
    const auto tell_indexes = [&](Slot slot) {
        for (const Range& range : rules(slot).ranges)
            buffers.batches[range.number].emplace_back() = {range.flatten(position), slot};
    };
    bodies_[object].position = position;
    tell_indexes(object);
    if (traits_[object].carries) std::ranges::for_each(ties_[object].carried, tell_indexes);
}

/// A server that gets its moves one by one would collect them, so here they always come as a batch. Those that stay
/// within a cell are written in parallel, in blocks: a tight loop overlaps its cache misses.
void World::move_all(std::span<const IdentityId> objects, std::span<const Vec3> positions) {
    constexpr std::size_t block = 4'096;
    const auto move_block = [&](const tbb::blocked_range<std::size_t>& moves) {
        MoveBuffers& buffers = move_buffers_.local();
        buffers.batches.resize(ranges_.size());
        buffers.strays.resize(ranges_.size());
        for (std::size_t nth = moves.begin(); nth < moves.end(); ++nth)
            move(slot_of(objects[nth]), positions[nth], buffers);
        for (const Range* range : ranges_) {
            range->index->move_in_place(buffers.batches[range->number], buffers.strays[range->number]);
            buffers.batches[range->number].clear();
        }
    };
    tbb::parallel_for(tbb::blocked_range<std::size_t>{0, objects.size(), block}, move_block, tbb::simple_partitioner{});
    for (MoveBuffers& buffers : move_buffers_) {
        for (std::size_t number = 0; number < buffers.strays.size(); ++number) {
            ranges_[number]->index->relocate(buffers.strays[number]);
            buffers.strays[number].clear();
        }
    }
}

// Rule sets

World::RulesIndex World::add_rules(RuleSet rule_set, float scale) {
    if (rule_sets_.size() > std::numeric_limits<RulesIndex>::max()) throw Unsupported{"so many rule sets"};
    for (Range& range : rule_sets_.emplace_back(std::move(rule_set), scale, make_index_).ranges) {
        range.number = ranges_.size();
        ranges_.push_back(&range);
    }
    return static_cast<RulesIndex>(rule_sets_.size() - 1);
}

void World::make(const command::AddRuleSet& change) {
    if (!scaled_rules_.empty()) throw std::logic_error{"a baseline needs its rule sets before the first range scale"};
    add_rules(change.rule_set, 1);
    has_tiers_ = has_tiers_ || !change.rule_set.tiers.empty();
    has_linger_ = has_linger_ || change.rule_set.linger != 0;
}

void World::make(const command::SetReportOptions& change) {
    if (change.options.parents) throw Unsupported{"parents in the report"};
    report_options_ = change.options;
}

void World::make(const command::IdentityJoinGroup& change) {
    if (change.options.gives_sight) throw Unsupported{"a team's anchors"};
    set_member(change.group, change.id, true);
}

void World::make(const command::SetDefaultRuleSet& change) {
    if (slots() != 0) throw std::logic_error{"a baseline needs its default rule set before the first spawn"};
    default_rules_ = static_cast<RulesIndex>(change.id.value_or(RuleSetId{}).value);
}

/// Identities with a range scale have indexes of their own, so that the others' searches stay short.
World::RulesIndex World::scaled(RulesIndex rules, float scale) {
    if (scale == 1) return rules;
    const auto [found, is_new] = scaled_rules_.try_emplace({rules, scale});
    if (is_new) found->second = add_rules(rule_sets_[rules].source, scale);
    return found->second;
}

void World::make(const command::SetIdentityRangeScale& change) {
    const Slot slot = slot_of(change.id);
    detach(slot);
    refile(object(slot), [&](std::span<const Slot> /*tree*/) { ties_[slot].range_scale = change.scale; });
}

void World::set_member(GroupId id, IdentityId member, bool joins) {
    const Slot slot = slot_of(member);
    detach(slot);
    refile(object(slot), [&](std::span<const Slot> /*tree*/) {
        std::optional<std::vector<Group*>>& groups = ties_[slot].groups;
        Group* const group = &groups_[id];
        if (groups) std::erase(*groups, group);
        if (joins) (groups ? *groups : groups.emplace()).push_back(group);
    });
}

// What an identity inherits

Slot World::source_of(Slot slot) const {
    if (ties_[slot].override_rules) return slot;
    for (Slot host = object(slot); host != no_slot; host = parent(host)) {
        Slot last = no_slot;
        for (Slot earlier = host; earlier != slot && earlier != no_slot; earlier = next_component(earlier)) {
            const std::optional<RuleSetId> own = ties_[earlier].override_rules;
            if (own && rule_sets_[own->value].source.children_inherit) last = earlier;
        }
        if (last != no_slot) return last;
    }
    return no_slot;
}

bool World::is_part_of(Slot slot, Slot host) const {
    const Slot source = ties_[slot].source;
    return source == no_slot || source == host || identities_[source].rank.depth < identities_[host].rank.depth;
}

Slot World::goes_by(Slot slot) const {
    const Ties& of_object = ties_[object(slot)];
    const bool is_carried = slot != object(slot) || of_object.parent_options.follows_parent;
    const Slot wearer = ties_[slot].wearer;
    return wearer != no_slot && is_carried && of_object.arrived == tick_ ? head(wearer) : no_slot;
}

std::span<Group* const> World::groups_of(Slot slot) const {
    for (; slot != no_slot; slot = ties_[slot].wearer) {
        if (ties_[slot].groups) return *ties_[slot].groups;
    }
    return {};
}

void World::derive(Slot slot) {
    Ties& ties = ties_[slot];
    const Slot above = parent(slot), host = slot == object(slot) ? above : object(slot);
    identities_[slot].rank.depth = above == no_slot ? 0 : identities_[above].rank.depth + 1;
    bodies_[slot].carrier = slot != object(slot) || ties.parent_options.follows_parent ? bodies_[host].carrier : slot;
    ties.source = source_of(slot);
    ties.wearer = host != no_slot && is_part_of(slot, host) ? host : no_slot;

    Slot scaler = slot;
    while (!ties_[scaler].range_scale && ties_[scaler].wearer != no_slot) scaler = ties_[scaler].wearer;
    const auto rules =
        ties.source == no_slot ? default_rules_ : static_cast<RulesIndex>(ties_[ties.source].override_rules->value);
    traits_[slot].rules = scaled(rules, ties_[scaler].range_scale.value_or(1));
}

// Units

void World::file(Slot slot) {
    if (head(slot) != slot) return;
    Rules& rules = rule_sets_[traits_[slot].rules];
    rules.insert(space(slot), {position(slot), slot});
    if (rules.by_group) {
        for (Group* group : groups_of(slot)) group->heads.push_back(slot);
    }
    if (const Slot carrier = bodies_[slot].carrier; carrier != slot && !rules.ranges.empty()) {
        ties_[carrier].carried.push_back(slot);
        traits_[carrier].carries = true;
    }
    if (Player* owner = ties_[slot].owner) {
        owner->owned.push_back(slot);
        if (ties_[slot].parent_options.reveals_ancestors) owner->riders.push_back(slot);
    }
    if (goes_by(slot) != no_slot) arrivals_.push_back(slot);
    has_hierarchy_ = has_hierarchy_ || parent(slot) != no_slot;
    traits_[object(slot)].is_simple = slot == object(slot) && parent(slot) == no_slot;
}

void World::unfile(Slot slot) {
    if (head(slot) != slot) return;
    Rules& rules = rule_sets_[traits_[slot].rules];
    rules.erase(space(slot), slot);
    if (rules.by_group) {
        for (Group* group : groups_of(slot)) std::erase(group->heads, slot);
    }
    if (const Slot carrier = bodies_[slot].carrier; carrier != slot) {
        std::erase(ties_[carrier].carried, slot);
        // It stays where it is, should it cease to follow.
        bodies_[slot] = {position(slot), space(slot), carrier};
    }
    if (Player* owner = ties_[slot].owner) {
        std::erase(owner->owned, slot);
        std::erase(owner->riders, slot);
    }
}

void World::split(Slot slot) {
    const Slot old_head = head(slot);
    std::vector<Slot> members;
    for_unit(old_head, [&](Slot member) { members.push_back(member); });
    for (const Slot member : members) {
        identities_[member].next_piece = no_slot;
        identities_[member].piece_size = 1;
        ties_[member].closed = true;
        if (member == old_head) continue;
        links_[member].head = member;
        file(member);
        if (ties_[old_head].born == tick_) continue;
        splits_.push_back({old_head, member});
        if (report_options_.waking) wakefulness_.split(old_head, member);
    }
}

}  // namespace purview::bench::baseline
