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

    [[nodiscard]] const Reach& reach() const { return criterion->reach(); }
    /// Whether a move can change what a player is told.
    [[nodiscard]] bool is_spatial() const { return reach().near || !tiers.empty(); }
    /// Whether players look for its identities, as opposed to being pointed to them.
    [[nodiscard]] bool is_searched() const { return reach().near || reach().wide; }
};

class Rulebook {
public:
    /// Starts without a default.
    explicit Rulebook(Pool& pool);

    /// Null stands for no rule set, under which everyone sees everything.
    void define(RuleSetSlot slot, const RuleSet* rule_set);

    const Program& operator[](RuleSetSlot slot) const { return programs_[slot]; }
    [[nodiscard]] const Kernels& kernels() const { return kernels_; }

    /// The sets whose reach is wide, and those whose reach is restless.
    [[nodiscard]] std::span<const RuleSetSlot> wide() const { return wide_; }
    [[nodiscard]] std::span<const RuleSetSlot> restless() const { return restless_; }
    /// Includes the reach of every set that there has ever been.
    [[nodiscard]] const Reach& any_reach() const { return any_reach_; }
    [[nodiscard]] bool has_had_tiers() const { return has_had_tiers_; }

private:
    Kernels kernels_ = best_kernels();
    Vector<Program> programs_;
    Vector<RuleSetSlot> wide_, restless_;
    Reach any_reach_;
    bool has_had_tiers_ = false;
};

}  // namespace purview::detail
