#include "rules/rulebook.hpp"

namespace purview::detail {
namespace {

Verdicts verdicts_of(const CompiledRule& rule) {
    Verdicts verdicts;
    for (const bool near : {false, true}) {
        for (const bool mate : {false, true}) {
            const std::optional<bool> verdict = rule.verdict({rule.footprint().primary, near, mate});
            verdicts.passes[Verdicts::index(near, mate)] = mask_if(verdict == true);
            verdicts.fails[Verdicts::index(near, mate)] = mask_if(verdict == false);
        }
    }
    return verdicts;
}

RuleClass class_of(const Program& program) {
    const Footprint& footprint = program.footprint();
    const bool tiered = !program.tiers.empty();
    const bool capped = program.cap.has_value();
    return {.search = footprint.search,
            .primary_axes = footprint.primary_rule.axes,
            .primary_layers = footprint.primary_rule.layer_mask,
            .primary_counting = counting_of(footprint.primary_rule),
            .spatial = footprint.reads_positions() || tiered || capped,
            .summarised =
                program.primary && footprint.distance_rules == 1 && !footprint.reads_coordinates && !tiered && !capped,
            .tiered = tiered,
            .capped = capped,
            .is_volatile = footprint.is_volatile,
            .custom = footprint.custom,
            .reads_shared_groups = footprint.reads_shared_groups};
}

bool are_indexed_alike(const Program& one, const Program& other) {
    return one.nominal_range <= 2 * other.nominal_range && other.nominal_range <= 2 * one.nominal_range &&
           one.rule_class == other.rule_class && one.footprint().named_groups == other.footprint().named_groups;
}

}  // namespace

RulePtr compile(const Rule& rule, const RuleContext& context) {
    switch (rule.kind()) {
        case RuleKind::always: return compile(*rule.as<AlwaysRule>(), context);
        case RuleKind::never: return compile(*rule.as<NeverRule>(), context);
        case RuleKind::distance: return compile(*rule.as<DistanceRule>(), context);
        case RuleKind::cone: return compile(*rule.as<ConeRule>(), context);
        case RuleKind::sight: return compile(*rule.as<SightRule>(), context);
        case RuleKind::volume: return compile(*rule.as<VolumeRule>(), context);
        case RuleKind::reach: return compile(*rule.as<ReachRule>(), context);
        case RuleKind::camera: return compile(*rule.as<CameraRule>(), context);
        case RuleKind::same_space: return compile(*rule.as<SameSpaceRule>(), context);
        case RuleKind::same_group: return compile(*rule.as<SameGroupRule>(), context);
        case RuleKind::in_group: return compile(*rule.as<InGroupRule>(), context);
        case RuleKind::all_of: return compile(*rule.as<AllOfRule>(), context);
        case RuleKind::any_of: return compile(*rule.as<AnyOfRule>(), context);
        case RuleKind::negation: return compile(*rule.as<NotRule>(), context);
        case RuleKind::custom: return compile(*rule.as<CustomRule>(), context);
    }
    return nullptr;
}

Rulebook::Rulebook(Pool& pool) : sightlines_{pool}, programs_{&pool}, naming_{&pool}, with_raycasts_{&pool} {
    define(inherited, nullptr);
}

Program Rulebook::compile_program(RuleSetSlot slot, const RuleSet* rule_set) const {
    AnswerTap tap{answers_, slot};
    const RuleContext context{kernels_, outline_kernels_, sightlines_, tap};
    Program program;
    program.rule = rule_set == nullptr ? compile(AlwaysRule{}, context) : compile(AnyOfRule{rule_set->rules}, context);
    const Footprint& footprint = program.footprint();
    if (footprint.primary != nullptr) program.primary.emplace(footprint.primary_rule, kernels_);
    program.verdicts = verdicts_of(*program.rule);
    program.is_plain_distance = footprint.primary == program.rule.get() && !footprint.reads_coordinates;
    if (rule_set != nullptr) {
        program.linger = rule_set->linger;
        program.own_tiers = rule_set->own_tiers;
        program.scale_tiers = rule_set->scale_tiers;
        program.cap = rule_set->cap;
        for (const Tier& tier : rule_set->tiers)
            program.tiers.emplace_back(DistanceRule{.distance = tier.distance, .dead_zone = tier.dead_zone}, kernels_);
    }
    program.rule_class = class_of(program);
    program.nominal_range = footprint.enter;
    return program;
}

void Rulebook::count(const Program& program, std::ptrdiff_t change) {
    if (program.footprint().calls_game()) calling_sets_ += change;
    if (program.cap) capped_sets_ += change;
    if (program.footprint().reads_facings) cone_sets_ += change;
}

bool Rulebook::would_reclassify(RuleSetSlot slot, const RuleSet* rule_set) const {
    return !are_indexed_alike(programs_[slot], compile_program(slot, rule_set));
}

bool Rulebook::define(RuleSetSlot slot, const RuleSet* rule_set) {
    Program program = compile_program(slot, rule_set);
    bool is_reclassified = true;
    if (slot == programs_.size()) {
        programs_.emplace_back();
    } else {
        const Program& old = programs_[slot];
        is_reclassified = !are_indexed_alike(old, program);
        if (!is_reclassified) program.nominal_range = old.nominal_range;
        for (const GroupId group : old.footprint().named_groups) naming_.erase({group, slot});
        count(old, -1);
        with_raycasts_.erase(slot);
    }
    for (const GroupId group : program.footprint().named_groups) naming_.emplace(group, slot);
    count(program, 1);
    if (program.footprint().has_raycast) with_raycasts_.insert(slot);
    programs_[slot] = std::move(program);
    return is_reclassified;
}

}  // namespace purview::detail
