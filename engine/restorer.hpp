// Applies the records of a snapshot. A command goes through the engine's own call, and so through its checks.
#pragma once

#include <optional>
#include <vector>

#include "engine/view_editor.hpp"
#include "purview/engine.hpp"
#include "record/snapshot.hpp"

namespace purview::detail {

class Restorer {
public:
    /// The last three are the parts of `engine`.
    Restorer(Engine& engine, World& world, Players& players, ViewEditor& editor, LoadOptions options = {})
        : engine_{engine}, world_{world}, players_{players}, editor_{editor}, options_{std::move(options)} {}

    /// Throws `Error` if the record is refused.
    void apply(record::Record& record);

private:
    template <class Call>
    void restore(const Call& command);
    void restore(const record::saved::Clock& clock);
    void restore(const record::saved::Rules& rules);
    void restore(const record::saved::NextRuleSet& next);
    void restore(const record::saved::Arrivals& arrivals);
    void restore(const record::saved::CameraZoom& camera);
    void restore(const record::saved::Despawns& despawns);
    void restore(const record::saved::View& view);
    void restore(const record::saved::Unreported& unreported);

    /// How many of each have come before, in one rule set.
    struct Functions {
        unsigned custom_rules = 0, raycasts = 0;
    };

    [[nodiscard]] Rule with_functions(const Rule& rule, RuleSetId id, Functions& nth) const;
    /// The head of that object, or `none` if it lived and does not exist here.
    [[nodiscard]] Slot find_head(const record::saved::Life& life) const;
    [[nodiscard]] Slot despawned_at(std::uint32_t place) const;
    void restore_parents(PlayerSlot player, const record::saved::Rehung& rehung);
    void restore_updates(PlayerSlot player, const record::saved::View& view);

    Engine& engine_;
    World& world_;
    Players& players_;
    ViewEditor& editor_;
    LoadOptions options_;
    /// Those that the records have spawned, until `Arrivals`.
    std::vector<Slot> spawned_;
    std::vector<Slot> despawned_;
    RuleSetId greatest_rule_set_;
};

}  // namespace purview::detail
