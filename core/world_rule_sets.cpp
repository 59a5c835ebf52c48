// Rule sets, and which one applies to each identity.
#include "core/refusals.hpp"
#include "core/world.hpp"
#include "purview/limits.hpp"

namespace purview::detail {

Status World::check(std::optional<RuleSetId> id) const {
    return id && (id->value == inherited || id->value > rule_sets_.size()) ? unknown(*id) : Status{};
}

const RuleSet* World::rules(RuleSetSlot slot) const {
    if (slot == inherited) slot = default_rule_set_;
    return slot == inherited ? nullptr : &rule_sets_[slot - 1U];
}

Result<RuleSetId> World::add_rule_set(const RuleSet& rule_set) {
    if (Status status = check_rule_set(rule_set); !status.ok()) return status;
    if (rule_sets_.size() == limits::rule_sets) return past_limit("the rule set", limits::rule_sets, "rule sets");
    rule_sets_.push_back(rule_set);
    const auto slot = static_cast<RuleSetSlot>(rule_sets_.size());
    listener_.rules_changed(slot);
    return RuleSetId{slot};
}

Status World::redefine_rule_set(RuleSetId id, const RuleSet& rule_set) {
    if (Status status = check(id); !status.ok()) return status;
    if (Status status = check_rule_set(rule_set); !status.ok()) return status;
    const auto slot = static_cast<RuleSetSlot>(id.value);
    const RuleSet old = std::exchange(rule_sets_[slot - 1U], rule_set);
    listener_.rules_changed(slot);
    if (slot == default_rule_set_) listener_.rules_changed(inherited);
    if (old.children_inherit != rule_set.children_inherit) {
        for_each_identity([&](Slot identity) {
            if (hierarchy_.head(identity) == identity && hierarchy_.depth(identity) == 0) inherit_below(identity);
        });
    }
    return {};
}

Status World::set_default_rule_set(std::optional<RuleSetId> id) {
    if (Status status = check(id); !status.ok()) return status;
    const RuleSetSlot slot = id ? static_cast<RuleSetSlot>(id->value) : inherited;
    if (std::exchange(default_rule_set_, slot) != slot) listener_.rules_changed(inherited);
    return {};
}

Status World::set_rule_set(IdentityId id, std::optional<RuleSetId> rule_set) {
    const Slot slot = identity_ids_.find(id);
    if (slot == none) return unknown(id);
    if (Status status = check(rule_set); !status.ok()) return status;
    const RuleSetSlot override = rule_set ? static_cast<RuleSetSlot>(rule_set->value) : inherited;
    if (std::exchange(identities_[slot].override, override) != override) inherit_below(hierarchy_.head(slot));
    return {};
}

bool World::inherit(Slot slot, RuleSetSlot received) {
    Identity& identity = identities_[slot];
    const bool overrides = identity.override != inherited;
    identity.bequest = overrides && rules(identity.override)->children_inherit ? identity.override : received;
    const RuleSetSlot applies = overrides ? identity.override : received;
    return std::exchange(identity.rule_set, applies) != applies;
}

Slot World::origin_of_rule_set(Slot slot) const {
    Slot origin = identities_[slot].override != inherited ? slot : none;
    for (Slot head = hierarchy_.head(slot); origin == none; head = hierarchy_.parent(head)) {
        const bool is_own_object = head == hierarchy_.head(slot);
        hierarchy_.for_each_component(head, [&](Slot component) {
            const RuleSetSlot override = identities_[component].override;
            const bool comes_before = !is_own_object || hierarchy_.order(component) < hierarchy_.order(slot);
            if (comes_before && override != inherited && rules(override)->children_inherit) origin = component;
        });
    }
    return origin;
}

RuleSetSlot World::bequest(Slot head) const { return identities_[hierarchy_.last_component(head)].bequest; }

void World::inherit_below(Slot top) {
    hierarchy_.for_each_object(top, [&](Slot head) {
        const Slot parent = hierarchy_.parent(head);
        RuleSetSlot received = parent == none ? inherited : bequest(parent);
        hierarchy_.for_each_component(head, [&](Slot slot) {
            if (inherit(slot, received)) listener_.reclassified(slot);
            received = identities_[slot].bequest;
        });
    });
}

}  // namespace purview::detail
