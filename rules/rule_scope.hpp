// While the game's own code runs, most calls of its engine are refused.
#pragma once

#include <utility>

#include "core/world.hpp"

namespace purview::detail {

/// Marks this thread as inside a rule for as long as it lives. A rule may tick another engine, so they nest.
class RuleScope {
public:
    explicit RuleScope(const World& world) : world_{&world}, outer_{std::exchange(innermost, this)} {}
    RuleScope(const RuleScope&) = delete;
    RuleScope& operator=(const RuleScope&) = delete;
    ~RuleScope() { innermost = outer_; }

    static bool includes(const World& world) {
        const RuleScope* scope = innermost;
        while (scope != nullptr && scope->world_ != &world) scope = scope->outer_;
        return scope != nullptr;
    }

private:
    static inline thread_local const RuleScope* innermost = nullptr;  // NOLINT(readability-identifier-naming)
    const World* world_;
    const RuleScope* outer_;
};

}  // namespace purview::detail
