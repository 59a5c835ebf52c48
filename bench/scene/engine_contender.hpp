// Plays a scene on the engine.
#pragma once

#include <optional>
#include <vector>

#include "bench/scene/contender.hpp"
#include "purview/engine.hpp"

namespace purview::bench {

/// Throws `Error` if the engine refuses a call.
class EngineContender final : public Contender {
public:
    explicit EngineContender(const Config& config = {}) : engine_{Engine::create(config).value()} {}

    void apply(const Step& step) override;
    Report evaluate(const Evaluation& evaluation) override;
    Report tick() override;

    [[nodiscard]] std::vector<IdentityId> ask(const Query& query) const;
    /// For each query of the last step.
    [[nodiscard]] const std::vector<std::vector<IdentityId>>& found() const { return found_; }

    [[nodiscard]] Engine& engine() { return engine_; }
    /// The engine's ids for them, in the order in which they were added.
    [[nodiscard]] const std::vector<RuleSetId>& rule_sets() const { return rule_sets_; }

private:
    void make(const AddRuleSet& change);
    void make(const SetDefaultRuleSet& change);
    void make(const SetReportOptions& change);
    void make(const AddPlayer& change);
    void make(const RemovePlayer& change);
    void make(const SetPaused& change);
    void make(const SetBudget& change);
    void make(const SetViewpoint& change);
    template <class Id>
    void make(const SetRangeScale<Id>& change);
    void make(const SetPlayerGroup& change);
    void make(const SetIdentityGroup& change);
    void make(const ShareVision& change);
    void make(const Spawn& change);
    void make(const SpawnComponent& change);
    void make(const Despawn& change);
    void make(const SetParent& change);
    void make(const Travel& change);
    void make(const EditList& change);
    void make(const SetCamera& change);
    void make(const SetShapes& change);

    [[nodiscard]] std::optional<RuleSetId> in_engine(std::optional<RuleSetId> in_scene) const;

    Engine engine_;
    std::vector<RuleSetId> rule_sets_;
    std::vector<std::vector<IdentityId>> found_;
};

}  // namespace purview::bench
