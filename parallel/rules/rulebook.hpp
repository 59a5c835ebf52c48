// Every rule set, compiled.
#pragma once

#include <span>
#include <vector>

#include "core/pool.hpp"
#include "core/slots.hpp"
#include "parallel/rules/criterion.hpp"

namespace purview::detail {

struct Program {
    CriterionPtr criterion;
    /// A distance rule for each.
    std::vector<CriterionPtr> tiers;
    std::uint32_t linger = 0;

    [[nodiscard]] const Footprint& footprint() const { return criterion->footprint(); }
    /// Whether a move can change what a player is told.
    [[nodiscard]] bool is_spatial() const { return footprint().is_geometric() || !tiers.empty(); }
};

class Rulebook {
public:
    /// Starts without a default.
    explicit Rulebook(Pool& pool);

    /// Null stands for no rule set, under which everyone sees everything.
    void define(RuleSetSlot slot, const RuleSet* rule_set);
    /// For the sets that are defined from now on.
    void log_answers_to(record::AnswerLog& log) { answers_ = &log; }
    /// The one that the next new set gets.
    [[nodiscard]] RuleSetId next_id() const { return {static_cast<std::uint32_t>(programs_.size())}; }

    const Program& operator[](RuleSetSlot slot) const { return programs_[slot]; }
    [[nodiscard]] const Kernels& kernels() const { return kernels_; }
    [[nodiscard]] const OutlineKernels& outline_kernels() const { return outline_kernels_; }

    /// The sets whose footprint is wide, and those whose footprint is restless.
    [[nodiscard]] std::span<const RuleSetSlot> wide() const { return wide_; }
    [[nodiscard]] std::span<const RuleSetSlot> restless() const { return restless_; }
    /// Includes the footprint of every set that there has ever been.
    [[nodiscard]] const Footprint& any_footprint() const { return any_footprint_; }
    [[nodiscard]] bool has_had_tiers() const { return has_had_tiers_; }

private:
    Kernels kernels_ = best_kernels();
    OutlineKernels outline_kernels_ = best_outline_kernels();
    record::AnswerLog* answers_ = nullptr;
    Vector<Program> programs_;
    Vector<RuleSetSlot> wide_, restless_;
    Footprint any_footprint_;
    bool has_had_tiers_ = false;
};

}  // namespace purview::detail
