#include "parallel/rules/rulebook.hpp"

namespace purview::detail {
namespace {

void set_listed(Vector<RuleSetSlot>& list, RuleSetSlot slot, bool listed) {
    const auto place = std::ranges::lower_bound(list, slot);
    if (listed == (place != list.end() && *place == slot)) return;
    if (listed) {
        list.insert(place, slot);
    } else {
        list.erase(place);
    }
}

}  // namespace

CriterionPtr compile(const Rule& rule, const Setting& setting) {
    switch (rule.kind()) {
        case RuleKind::always: return compile(*rule.as<AlwaysRule>(), setting);
        case RuleKind::never: return compile(*rule.as<NeverRule>(), setting);
        case RuleKind::distance: return compile(*rule.as<DistanceRule>(), setting);
        case RuleKind::volume: return compile(*rule.as<VolumeRule>(), setting);
        case RuleKind::reach: return compile(*rule.as<ReachRule>(), setting);
        case RuleKind::camera: return compile(*rule.as<CameraRule>(), setting);
        case RuleKind::same_space: return compile(*rule.as<SameSpaceRule>(), setting);
        case RuleKind::same_group: return compile(*rule.as<SameGroupRule>(), setting);
        case RuleKind::in_group: return compile(*rule.as<InGroupRule>(), setting);
        case RuleKind::all_of: return compile(*rule.as<AllOfRule>(), setting);
        case RuleKind::any_of: return compile(*rule.as<AnyOfRule>(), setting);
        case RuleKind::negation: return compile(*rule.as<NotRule>(), setting);
        case RuleKind::custom: return compile(*rule.as<CustomRule>(), setting);
    }
    return nullptr;
}

Rulebook::Rulebook(Pool& pool) : programs_{&pool}, wide_{&pool}, restless_{&pool} { define(inherited, nullptr); }

void Rulebook::define(RuleSetSlot slot, const RuleSet* rule_set) {
    AnswerTap tap{answers_, slot};
    const Setting setting{kernels_, outline_kernels_, tap};
    Program program;
    if (rule_set == nullptr) {
        program.criterion = compile(AlwaysRule{}, setting);
    } else {
        program.criterion = compile(AnyOfRule{rule_set->rules}, setting);
        program.linger = rule_set->linger;
        for (const Tier& tier : rule_set->tiers) {
            program.tiers.push_back(
                compile(DistanceRule{.distance = tier.distance, .dead_zone = tier.dead_zone}, setting));
        }
    }
    set_listed(wide_, slot, program.footprint().wide);
    set_listed(restless_, slot, program.footprint().restless);
    any_footprint_ = any_footprint_.either(program.footprint());
    has_had_tiers_ = has_had_tiers_ || !program.tiers.empty();
    if (slot == programs_.size()) programs_.emplace_back();
    programs_[slot] = std::move(program);
}

}  // namespace purview::detail
