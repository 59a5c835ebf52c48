// A rule as the evaluator runs it: a function on masks. CONTRIBUTING.md has the steps for a new kind.
#pragma once

#include <algorithm>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>

#include "core/world.hpp"
#include "record/answer_log.hpp"
#include "rules/camera_view.hpp"
#include "rules/footprint.hpp"
#include "spatial/anchors_by_space.hpp"
#include "spatial/kernels.hpp"
#include "spatial/outline_kernels.hpp"

namespace purview::detail {

/// Which of a player's anchors count for a rule, and how.
struct Counting {
    bool own_anchors = false, scaled = true;

    friend auto operator<=>(const Counting&, const Counting&) = default;
};

/// The player whom a rule is asked about.
struct Viewer {
    const World* world = nullptr;
    PlayerSlot player = none;
    /// It holds for the player's own anchors alone.
    float range_scale = 1;
    const AnchorsBySpace* own = nullptr;
    /// Whether `borrowed` has all of `own`, and the scale is 1.
    bool borrows_own = false;
    /// Those of the player's teams. They have the player's own too, unless its scale is below 1.
    std::span<const AnchorsBySpace* const> borrowed{};
    /// Whether those are the teams' own, which their other members borrow too.
    bool shares_borrowed = false;
    /// Those of the player's groups.
    std::span<const CameraView> cameras{};

    /// Rules add the distances that they measure, their tests of sight, and the first failure of the game's code.
    std::uint64_t candidates = 0, sight_tests = 0, custom_calls = 0;
    Status failure{};

    template <class Visit>
    void for_each_source(Visit visit) const {
        if (!borrows_own) visit(*own, range_scale);
        for (const AnchorsBySpace* anchors : borrowed) visit(*anchors, 1.0F);
    }
    /// Calls `visit(anchors, range_scale)`.
    template <class Visit>
    void for_each_scaled_set(SpaceId space, Counting counting, Visit visit) const {
        const auto offer = [&](const AnchorsBySpace& source, float scale) {
            if (const AnchorSet* anchors = source.in(space)) visit(*anchors, counting.scaled ? scale : 1);
        };
        counting.own_anchors ? offer(*own, range_scale) : for_each_source(offer);
    }

    /// The player's own anchors in that space and, unless `own_anchors`, those that it borrows. One may come twice.
    template <class Visit>
    void for_each_anchor_set(SpaceId space, bool own_anchors, Visit visit) const {
        for_each_scaled_set(space, {own_anchors}, [&](const AnchorSet& anchors, float /*scale*/) { visit(anchors); });
    }
    template <class Visit>
    void for_each_anchor_set(SpaceId space, Visit visit) const {
        for_each_anchor_set(space, false, visit);
    }

    [[nodiscard]] bool has_anchor_in(SpaceId space) const {
        bool found = false;
        for_each_anchor_set(space, [&](const AnchorSet& /*anchors*/) { found = true; });
        return found;
    }
    /// Nothing lingers for a player who has anchors, but none in its space.
    [[nodiscard]] bool lets_linger_in(SpaceId space) const {
        bool has_anchors = false;
        for_each_source([&](const AnchorsBySpace& source, float /*scale*/) { has_anchors |= !source.empty(); });
        return !has_anchors || has_anchor_in(space);
    }
};

/// What a sweep has found out before it asks the rules.
struct Known {
    /// Null, or the rule that `near` is the answer of.
    const CompiledRule* primary = nullptr;
    bool near = false;
    std::optional<bool> shares_a_group{};
};

/// What holds for all probes of one call.
struct Targets {
    SpaceId space;
    float scale = 1;
    /// Bounds the identities' `Traits::extent`.
    float extent = 0;
    Known known{};
};

/// Many workers call it at once.
class CompiledRule {
public:
    /// It only orders siblings: the lower runs first. A rule that tests a page with one kernel is `per_page`.
    enum Cost : std::uint64_t { per_call, per_page, per_lane, per_ray, per_callback };

    CompiledRule(Footprint footprint, std::uint64_t cost) : footprint_{std::move(footprint)}, cost_{cost} {}
    CompiledRule(const CompiledRule&) = delete;
    CompiledRule& operator=(const CompiledRule&) = delete;
    virtual ~CompiledRule() = default;

    [[nodiscard]] const Footprint& footprint() const { return footprint_; }
    [[nodiscard]] std::uint64_t cost() const { return cost_; }
    /// Its answer, if what is known settles that for every player and identity.
    [[nodiscard]] virtual std::optional<bool> verdict(const Known& /*known*/) const { return std::nullopt; }

    /// Clears the bit of each lane that passes, as one strikes an item off a list. It gets 1 to `probe_batch` probes.
    virtual void strike_passing(Viewer& viewer, const Targets& targets, std::span<Probe> probes) const = 0;

protected:
    static void strike_all(std::span<Probe> probes) {
        for (Probe& probe : probes) probe.lanes = 0;
    }
    /// For a rule that must look at identities one by one: `passes(slot, was_seen)`.
    template <class Passes>
    static void strike_each(std::span<Probe> probes, Passes passes) {
        for (Probe& probe : probes) {
            for_each_lane(probe.lanes, [&](unsigned lane) {
                if (passes(probe.page->slot(lane), (probe.seen & bit_of(lane)) != 0)) probe.lanes &= ~bit_of(lane);
            });
        }
    }

    static Slot head_at(const World& world, const Page& page, unsigned lane) {
        return world.hierarchy().head(page.slot(lane));
    }
    /// Calls `strike(anchor, some_probes)` for at least the anchors and the pages that are within `bound`.
    template <class Strike>
    static void offer_to_anchors(const AnchorSet& anchors, Axes axes, SquaredRange bound, std::span<Probe> probes,
                                 Strike strike) {
        if (!anchors.has_tree()) {
            for (const Anchor& anchor : anchors.all()) {
                if ((anchor.layer & bound.layers) != 0) strike(anchor, probes);
            }
            return;
        }
        for (Probe& probe : probes) {
            const Box& box = probe.page->box;
            anchors.search(box, axes, limit_for(probe, bound), [&](std::span<const Anchor> near, const Box& /*all*/) {
                for (const Anchor& anchor : near) {
                    const bool in_range = squared_gap(box_at(anchor.position), box, axes) <= limit_for(probe, bound);
                    if (in_range && (anchor.layer & bound.layers) != 0) strike(anchor, std::span{&probe, 1});
                }
                return limit_for(probe, bound);
            });
        }
    }

private:
    Footprint footprint_;
    std::uint64_t cost_;
};

/// A copy of some probes, for asking a rule without striking from the originals.
class ProbeCopy {
public:
    explicit ProbeCopy(std::span<const Probe> probes) : count_{probes.size()} {
        std::ranges::copy(probes, probes_.begin());
    }
    std::span<Probe> all() { return {probes_.data(), count_}; }
    Probe& operator[](std::size_t index) { return probes_[index]; }

private:
    std::array<Probe, probe_batch> probes_;
    std::size_t count_;
};

using RulePtr = std::unique_ptr<const CompiledRule>;

/// Where the custom rules and the raycasts of one set leave their answers, for a recording.
struct AnswerTap {
    /// Null while there is none.
    record::AnswerLog* log = nullptr;
    RuleSetSlot rule_set = inherited;
    /// How many of them have been compiled, and how many raycasts.
    unsigned rule = 0, raycast = 0;
};

class Sightlines;

/// Where a rule stands.
struct RuleContext {
    const Kernels& kernels;
    const OutlineKernels& outline_kernels;
    const Sightlines& sightlines;
    AnswerTap& tap;
    /// Under an odd number of `not`s.
    bool inverted = false;
};

RulePtr compile(const Rule& rule, const RuleContext& context);
RulePtr compile(const AlwaysRule& rule, const RuleContext& context);
RulePtr compile(const NeverRule& rule, const RuleContext& context);
RulePtr compile(const DistanceRule& rule, const RuleContext& context);
RulePtr compile(const ConeRule& rule, const RuleContext& context);
RulePtr compile(const SightRule& rule, const RuleContext& context);
RulePtr compile(const VolumeRule& rule, const RuleContext& context);
RulePtr compile(const ReachRule& rule, const RuleContext& context);
RulePtr compile(const CameraRule& rule, const RuleContext& context);
RulePtr compile(const SameSpaceRule& rule, const RuleContext& context);
RulePtr compile(const SameGroupRule& rule, const RuleContext& context);
RulePtr compile(const InGroupRule& rule, const RuleContext& context);
RulePtr compile(const CustomRule& rule, const RuleContext& context);
RulePtr compile(const AllOfRule& rule, const RuleContext& context);
RulePtr compile(const AnyOfRule& rule, const RuleContext& context);
RulePtr compile(const NotRule& rule, const RuleContext& context);

}  // namespace purview::detail
