// Every rule set, compiled.
#pragma once

#include <cstdint>
#include <optional>
#include <set>
#include <vector>

#include "rules/compiled_rule.hpp"
#include "rules/distance.hpp"
#include "rules/sightlines.hpp"

namespace purview::detail {

/// What rule sets must have in common for their users to share pages.
struct RuleClass {
    Search search;
    /// Of the primary rule, which is there if `search.near` is.
    Axes primary_axes = Axes::xyz;
    LayerMask primary_layers = 0;
    Counting primary_counting{};
    /// Whether a move can change what a player is told.
    bool spatial = false;
    /// Whether the primary rule is all that reads a position, so that a team can measure for its members.
    bool summarised = false;
    bool tiered = false, capped = false, is_volatile = false, custom = false, reads_shared_groups = false;

    friend auto operator<=>(const RuleClass&, const RuleClass&) = default;
};

struct Program {
    RulePtr rule;
    std::optional<Range> primary;
    /// Each mask is full or empty.
    Verdicts verdicts;
    /// Whether just what is within the primary range passes.
    bool is_plain_distance = false;
    std::vector<Range> tiers;
    bool own_tiers = false, scale_tiers = false;
    std::optional<Cap> cap;
    std::uint32_t linger = 0;

    RuleClass rule_class;
    /// The range that its users are indexed by. It follows the real one only by leaps, so that a range can change on
    /// every tick and move no lane.
    float nominal_range = 0;

    [[nodiscard]] const Footprint& footprint() const { return rule->footprint(); }
};

class Rulebook {
public:
    /// Starts without a default.
    explicit Rulebook(Pool& pool);

    /// Null stands for no rule set, under which everyone sees everything. Returns whether its users belong elsewhere
    /// in the index now.
    bool define(RuleSetSlot slot, const RuleSet* rule_set);
    /// What `define` would return, for a set that exists.
    [[nodiscard]] bool would_reclassify(RuleSetSlot slot, const RuleSet* rule_set) const;
    /// For the sets that are defined from now on.
    void log_answers_to(record::AnswerLog& log) { answers_ = &log; }

    const Program& operator[](RuleSetSlot slot) const { return programs_[slot]; }
    [[nodiscard]] const Kernels& kernels() const { return kernels_; }
    [[nodiscard]] const OutlineKernels& outline_kernels() const { return outline_kernels_; }
    Sightlines& sightlines() { return sightlines_; }
    [[nodiscard]] const Sightlines& sightlines() const { return sightlines_; }
    /// Whether any set has a custom rule or a raycast.
    [[nodiscard]] bool calls_game() const { return calling_sets_ > 0; }
    [[nodiscard]] bool is_recorded() const { return answers_ != nullptr && answers_->is_open(); }
    [[nodiscard]] const std::pmr::set<RuleSetSlot>& with_raycasts() const { return with_raycasts_; }

    [[nodiscard]] bool has_caps() const { return capped_sets_ > 0; }
    [[nodiscard]] bool has_cap(RuleSetSlot slot) const { return slot < programs_.size() && programs_[slot].cap; }
    [[nodiscard]] bool has_cones() const { return cone_sets_ > 0; }

    /// Calls `visit(rule_set)` for the sets with an `in_group` of that group.
    template <class Visit>
    void for_each_naming(GroupId group, Visit visit) const {
        for (auto at = naming_.lower_bound({group, inherited}); at != naming_.end() && at->first == group; ++at)
            visit(at->second);
    }

private:
    [[nodiscard]] Program compile_program(RuleSetSlot slot, const RuleSet* rule_set) const;

    void count(const Program& program, std::ptrdiff_t change);

    Kernels kernels_ = best_kernels();
    OutlineKernels outline_kernels_ = best_outline_kernels();
    record::AnswerLog* answers_ = nullptr;
    Sightlines sightlines_;
    Vector<Program> programs_;
    std::pmr::set<std::pair<GroupId, RuleSetSlot>> naming_;
    std::pmr::set<RuleSetSlot> with_raycasts_;
    std::ptrdiff_t calling_sets_ = 0, capped_sets_ = 0, cone_sets_ = 0;
};

}  // namespace purview::detail
