#include "bench/scene/engine_contender.hpp"

#include <variant>

namespace purview::bench {

void EngineContender::apply(const Step& step) {
    for (const Change& change : step.changes) std::visit([this](const auto& one) { make(one); }, change);
    if (!step.moved.empty()) engine_.set_positions(step.moved, step.positions).check();
}

Report EngineContender::tick() {
    Report report = engine_.tick();
    report.status().check();
    return report;
}

void EngineContender::make(const AddRuleSet& change) {
    rule_sets_.push_back(engine_.add_rule_set(change.rule_set).value());
}

void EngineContender::make(const SetDefaultRuleSet& change) {
    engine_.set_default_rule_set(in_engine(change.rule_set)).check();
}

void EngineContender::make(const AddPlayer& change) { engine_.add_player(change.player).check(); }

void EngineContender::make(const RemovePlayer& change) {
    engine_.remove_player(change.player, {.despawn_owned = true}).check();
}

void EngineContender::make(const Spawn& change) {
    SpawnOptions options = change.options;
    options.rule_set = in_engine(options.rule_set);
    engine_.spawn(change.id, options).check();
}

void EngineContender::make(const SpawnComponent& change) {
    ComponentOptions options = change.options;
    options.rule_set = in_engine(options.rule_set);
    engine_.spawn_component(change.id, change.object, options).check();
}

void EngineContender::make(const Despawn& change) { engine_.despawn(change.object).check(); }

void EngineContender::make(const SetParent& change) { engine_.set_parent(change.object, change.parent).check(); }

void EngineContender::make(const EditList& change) {
    const auto [id, player, list, listed] = change;
    if (list == List::white) {
        (listed ? engine_.whitelist(id, player) : engine_.unwhitelist(id, player)).check();
    } else {
        (listed ? engine_.blacklist(id, player) : engine_.unblacklist(id, player)).check();
    }
}

std::optional<RuleSetId> EngineContender::in_engine(std::optional<RuleSetId> in_scene) const {
    if (!in_scene) return std::nullopt;
    return rule_sets_.at(in_scene->value - 1);
}

}  // namespace purview::bench
