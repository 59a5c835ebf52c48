#include "bench/scene/engine_contender.hpp"

#include <cstddef>
#include <variant>

namespace purview::bench {

void EngineContender::apply(const Step& step) {
    for (const Change& change : step.changes) std::visit([this](const auto& one) { make(one); }, change);
    if (step.single_moves) {
        for (std::size_t nth = 0; nth < step.moved.size(); ++nth)
            engine_.set_position(step.moved[nth], step.positions[nth]).check();
    } else if (!step.moved.empty()) {
        engine_.set_positions(step.moved, step.positions).check();
    }
    found_.clear();
    for (const Query& query : step.queries) found_.push_back(ask(query));
}

std::vector<IdentityId> EngineContender::ask(const Query& query) const {
    switch (query.kind) {
        case QueryKind::within_sphere: return engine_.within_sphere(query.point, query.size, query.scope).value();
        case QueryKind::within_box: return engine_.within_box(query.min(), query.max(), query.scope).value();
        case QueryKind::nearest: return engine_.nearest(query.point, query.count, query.scope).value();
        case QueryKind::reach: break;
    }
    return engine_.reach(query.object, query.network, query.level).value();
}

Report EngineContender::evaluate(const Evaluation& evaluation) {
    Report report =
        evaluation.player ? engine_.evaluate_player(*evaluation.player) : engine_.evaluate(evaluation.trees);
    report.status().check();
    return report;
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

void EngineContender::make(const SetReportOptions& change) { engine_.set_report_options(change.options).check(); }

void EngineContender::make(const AddPlayer& change) { engine_.add_player(change.player, change.options).check(); }

void EngineContender::make(const RemovePlayer& change) {
    engine_.remove_player(change.player, {.despawn_owned = true, .forget = change.forget}).check();
}

void EngineContender::make(const SetPaused& change) { engine_.set_paused(change.player, change.paused).check(); }

void EngineContender::make(const SetBudget& change) {
    engine_.set_budget(change.player, change.enters_per_tick).check();
}

void EngineContender::make(const SetViewpoint& change) {
    if (change.viewpoint) {
        engine_.set_viewpoint(change.player, change.id, *change.viewpoint).check();
    } else {
        engine_.remove_viewpoint(change.player, change.id).check();
    }
}

template <class Id>
void EngineContender::make(const SetRangeScale<Id>& change) {
    engine_.set_range_scale(change.subject, change.scale).check();
}

void EngineContender::make(const SetPlayerGroup& change) {
    const auto& [group, player, joins] = change;
    (joins ? engine_.join_group(group, player, *joins) : engine_.leave_group(group, player)).check();
}

void EngineContender::make(const SetIdentityGroup& change) {
    const auto [group, id, joins] = change;
    (joins ? engine_.join_group(group, id) : engine_.leave_group(group, id)).check();
}

void EngineContender::make(const ShareVision& change) { engine_.share_vision(change.group, true).check(); }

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

void EngineContender::make(const SetParent& change) {
    engine_.set_parent(change.object, change.parent, change.options).check();
}

void EngineContender::make(const Travel& change) {
    engine_.set_space(change.object, change.space).check();
    engine_.set_position(change.object, change.position).check();
}

void EngineContender::make(const EditList& change) {
    const auto [id, player, list, listed, options] = change;
    const ListOptions reach{.tree = options.tree};
    if (list == List::white) {
        (listed ? engine_.whitelist(id, player, options) : engine_.unwhitelist(id, player, reach)).check();
    } else {
        (listed ? engine_.blacklist(id, player, reach) : engine_.unblacklist(id, player, reach)).check();
    }
}

void EngineContender::make(const SetCamera& change) { engine_.set_camera(change.group, change.camera).check(); }

void EngineContender::make(const SetShapes& change) {
    const auto& [volumes, networks, surface] = *change.shapes;
    if (!volumes.empty()) engine_.set_volumes(change.object, volumes).check();
    for (const auto& [id, network] : networks) engine_.set_reach(change.object, id, network).check();
    if (surface) engine_.set_surface(change.object, surface).check();
}

std::optional<RuleSetId> EngineContender::in_engine(std::optional<RuleSetId> in_scene) const {
    if (!in_scene) return std::nullopt;
    return rule_sets_.at(in_scene->value - 1);
}

}  // namespace purview::bench
