// Rule sets, and what each identity inherits: its rule set, and from a wearer its range scale and groups.
#include "core/refusals.hpp"
#include "core/world.hpp"
#include "purview/limits.hpp"

namespace purview::detail {

Status World::check(std::optional<RuleSetId> id) const {
    return id && rule_sets_.find(id) == inherited ? unknown(*id) : Status{};
}

const RuleSet* World::rules(RuleSetSlot slot) const {
    slot = in_force(slot);
    return slot == inherited ? nullptr : &rule_sets_[slot];
}

Result<RuleSetId> World::add_rule_set(const RuleSet& rule_set) {
    if (Status status = check_rule_set(rule_set); !status.ok()) return status;
    if (rule_sets_.size() == limits::rule_sets) return past_limit("the rule set", limits::rule_sets, "rule sets");
    if (rule_sets_.next_id.value == 0) return past_limit("the rule set", UINT32_MAX, "ids of rule sets");
    const RuleSetId id = rule_sets_.next_id;
    listener_.rules_changed(rule_sets_.add(rule_set));
    return id;
}

Status World::remove_rule_set(RuleSetId id) {
    if (Status status = check(id); !status.ok()) return status;
    const RuleSetSlot slot = rule_sets_.find(id);
    const std::string name = "rule set " + std::to_string(id.value);
    if (slot == default_rule_set_) return invalid(name + " cannot be removed while it is the default");
    if (const std::uint32_t users = rule_sets_.overrides(slot); users > 0)
        return invalid(name + " cannot be removed while it is the override of " + std::to_string(users) +
                       (users == 1 ? " identity" : " identities"));
    rule_sets_.remove(id);
    names_.rule_sets.set(slot, {});
    listener_.rules_changed(slot);
    return {};
}

Status World::redefine_rule_set(RuleSetId id, const RuleSet& rule_set) {
    if (Status status = check(id); !status.ok()) return status;
    if (Status status = check_rule_set(rule_set); !status.ok()) return status;
    const RuleSetSlot slot = rule_sets_.find(id);
    const RuleSet old = std::exchange(rule_sets_[slot], rule_set);
    listener_.rules_changed(slot);
    if (slot == default_rule_set_) listener_.rules_changed(inherited);
    if (old.children_inherit != rule_set.children_inherit) {
        for_each_identity([&](Slot identity) {
            if (identities_[identity].override == slot) inherit_below(hierarchy_.head(identity), false);
        });
    }
    return {};
}

Status World::set_default_rule_set(std::optional<RuleSetId> id) {
    if (Status status = check(id); !status.ok()) return status;
    const RuleSetSlot slot = rule_sets_.find(id);
    if (std::exchange(default_rule_set_, slot) != slot) listener_.rules_changed(inherited);
    return {};
}

Status World::set_rule_set(IdentityId id, std::optional<RuleSetId> rule_set) {
    const Slot slot = identity_ids_.find(id);
    if (slot == none) return unknown(id);
    if (Status status = check(rule_set); !status.ok()) return status;
    const RuleSetSlot override = rule_sets_.find(rule_set);
    if (identities_[slot].override == override) return {};
    change_override(slot, override);
    touch(slot);
    inherit_below(hierarchy_.head(slot), true);
    return {};
}

void World::change_override(Slot slot, RuleSetSlot override) {
    rule_sets_.change_override(std::exchange(identities_[slot].override, override), override);
}

bool World::is_part_of(Slot slot, Slot head) const {
    const Slot source = rule_set_source(slot);
    return source == none || source == head || hierarchy_.depth(hierarchy_.head(source)) < hierarchy_.depth(head);
}

Slot World::moving_wearer(Slot slot) const {
    if (!identities_[slot].has_wearer) return none;
    const Slot head = hierarchy_.head(slot);
    if (head != slot) return head;
    return hierarchy_.follows(head) ? hierarchy_.parent(head) : none;
}

Slot World::passed_on_by(Slot head) const {
    return head == none ? none : identities_[hierarchy_.last_component(head)].passed_on;
}

bool World::inherit(Slot slot, Slot received) {
    Identity& identity = identities_[slot];
    const Identity before = identity;
    const bool overrides = identity.override != inherited;
    identity.passed_on = overrides && rules(identity.override)->children_inherit ? slot : received;
    identity.rule_set = overrides || received == none ? identity.override : identities_[received].override;

    const Slot head = hierarchy_.head(slot);
    const Slot host = head == slot ? hierarchy_.parent(head) : head;
    identity.has_wearer = host != none && is_part_of(slot, host);
    const Traits worn = identity.has_wearer ? traits_[host] : Traits{};
    const Traits& own = traits_[slot];
    const float scale = own.has_own_scale ? own.range_scale : worn.range_scale;
    const Slot joiner = own.joiner == slot ? slot : worn.joiner;
    const bool traits_changed = scale != own.range_scale || joiner != own.joiner;
    if (traits_changed) {
        Traits& traits = traits_.edit(slot);
        traits.range_scale = scale;
        traits.joiner = joiner;
    }
    return traits_changed || identity.passed_on != before.passed_on || identity.rule_set != before.rule_set ||
           identity.has_wearer != before.has_wearer;
}

void World::inherit_below(Slot top, bool whole_tree) {
    hierarchy_.walk(top, [&](Slot head) {
        bool changed = false;
        Slot received = passed_on_by(hierarchy_.parent(head));
        hierarchy_.for_each_component(head, [&](Slot slot) {
            if (inherit(slot, received)) {
                changed = true;
                touch(slot);
                if (const Slot wearer = moving_wearer(slot); wearer != none) touch(wearer);
            }
            received = identities_[slot].passed_on;
        });
        return changed || whole_tree;
    });
}

}  // namespace purview::detail
