// The calls that set facings and links, and that add and remove rule sets, in a random sequence.
#include <optional>
#include <set>
#include <vector>

#include "tests/sequences/feature_author.hpp"

namespace purview::test {

void FeatureAuthor::set_facing() {
    const IdentityId id = pick_.chance(0.7) ? pick_.possession() : pick_.subject();
    const std::optional<Vec3> before = world_.contains(id) ? world_.describe(id).facing : std::nullopt;
    script_.add(command::SetFacing{id, pick_.maybe(0.85, pick_.facing(id))});
    if (regret()) script_.add(command::SetFacing{id, before});
}

void FeatureAuthor::set_facings() {
    command::SetFacings batch;
    for (std::size_t count = pick_.below(12); count > 0; --count) {
        batch.objects.push_back(pick_.chance(0.7) ? pick_.possession() : pick_.identity());
        batch.facings.push_back(pick_.facing(batch.objects.back()));
    }
    script_.add(batch);
}

/// Often within a tree, where the parent stage and a link meet.
void FeatureAuthor::link_from(IdentityId id) {
    IdentityId needs = pick_.identity();
    if (world_.contains(id) && pick_.chance(0.3)) {
        const IdentityInfo info = world_.describe(id);
        if (info.parent || info.object != id) needs = info.parent.value_or(info.object);
    }
    script_.add(command::Link{id, needs});
    if (pick_.chance(0.25)) script_.add(command::Link{needs, id});
    if (regret()) script_.add(command::Unlink{id, needs});
}

void FeatureAuthor::link() { link_from(pick_.subject()); }

void FeatureAuthor::unlink() {
    const IdentityId id = pick_.subject();
    const std::set<IdentityId> links = world_.contains(id) ? world_.links_of(id) : std::set<IdentityId>{};
    const IdentityId needs = !links.empty() && pick_.chance(0.9) ? *links.begin() : pick_.identity();
    script_.add(command::Unlink{id, needs});
    if (regret()) script_.add(command::Link{id, needs});
}

void FeatureAuthor::add_rule_set() {
    const RuleSetId id{world_.last_rule_set().value + 1};
    script_.add(command::AddRuleSet{pick_.chance(0.5) ? pick_.rule_set() : pick_.distance_rule_set()});
    if (!world_.contains(id)) return;
    added_rule_sets_.push_back(id);
    for (std::size_t count = pick_.below(4); count > 0; --count) script_.add(command::SetRuleSet{pick_.subject(), id});
    if (pick_.chance(0.15)) script_.add(command::SetDefaultRuleSet{id});
}

/// Only those go that `add_rule_set` made, since the other authors count on theirs. Mostly the users go just before.
void FeatureAuthor::remove_rule_set() {
    if (added_rule_sets_.empty()) return script_.add(command::RemoveRuleSet{RuleSetId{0}});
    const RuleSetId id = added_rule_sets_[pick_.below(added_rule_sets_.size())];
    if (world_.default_rule_set() == id && pick_.chance(0.8)) script_.add(command::SetDefaultRuleSet{RuleSetId{1}});
    for (const IdentityId user : world_.identities()) {
        if (!world_.contains(user) || world_.describe(user).rule_set != id || pick_.chance(0.1)) continue;
        script_.add(pick_.chance(0.4) ? as_call(command::Despawn{user})
                                      : as_call(command::SetRuleSet{user, pick_.maybe(0.4, pick_.rule_set_id())}));
    }
    script_.add(command::RemoveRuleSet{id});
    script_.add(PURVIEW_READ(rule_set, id));
    if (pick_.chance(0.2)) script_.add(command::SetRuleSet{pick_.subject(), id});
    if (!world_.contains(id) && pick_.chance(0.8)) std::erase(added_rule_sets_, id);
    if (pick_.chance(0.5)) add_rule_set();
}

}  // namespace purview::test
