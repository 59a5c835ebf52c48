// Every rule set, compiled.
#pragma once

#include "core/pool.hpp"
#include "core/slots.hpp"
#include "parallel/rules/criterion.hpp"

namespace purview::detail {

class Rulebook {
public:
    /// Starts without a default.
    explicit Rulebook(Pool& pool);

    /// Null stands for no rule set, under which everyone sees everything.
    void define(RuleSetSlot slot, const RuleSet* rule_set);

    [[nodiscard]] std::size_t size() const { return entries_.size(); }
    [[nodiscard]] const Criterion& criterion(RuleSetSlot slot) const { return *entries_[slot].criterion; }
    [[nodiscard]] const Reach& reach(RuleSetSlot slot) const { return entries_[slot].reach; }
    [[nodiscard]] const Kernels& kernels() const { return kernels_; }

private:
    struct Entry {
        CriterionPtr criterion;
        Reach reach;
    };

    Kernels kernels_ = best_kernels();
    Vector<Entry> entries_;
};

}  // namespace purview::detail
