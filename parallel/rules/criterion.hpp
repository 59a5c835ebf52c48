// A rule as the evaluator runs it: a function on masks. A new kind of rule is a file here with a `compile`.
#pragma once

#include <algorithm>
#include <cstdint>
#include <memory>
#include <span>

#include "core/world.hpp"
#include "parallel/rules/footprint.hpp"
#include "parallel/rules/shared_sight.hpp"
#include "parallel/rules/shot.hpp"
#include "record/answer_log.hpp"
#include "spatial/kernels.hpp"
#include "spatial/outline_kernels.hpp"
#include "spatial/vantage.hpp"

namespace purview::detail {

/// The player whom a rule is asked about.
struct Viewer {
    const World* world = nullptr;
    PlayerSlot player = none;
    /// Null if one of `shared` has all of its anchors.
    const Vantage* own = nullptr;
    /// Those of the player's teams.
    std::span<const Vantage* const> shared{};
    /// Where measurements from `shared` are kept for the team's next member.
    SharedSight* sight = nullptr;
    /// Those of the cameras of the player's groups.
    std::span<const Shot> shots{};

    /// Rules add the distances that they measure, and the first failure of a custom rule.
    std::uint64_t candidates = 0;
    Status failure{};

    template <class Visit>
    void for_each_vantage(Visit visit) const {
        if (own != nullptr) visit(*own);
        for (const Vantage* vantage : shared) visit(*vantage);
    }
    template <class Visit>
    void for_each_anchor_set(SpaceId space, Visit visit) const {
        for_each_vantage([&](const Vantage& vantage) {
            if (const AnchorSet* anchors = vantage.in(space)) visit(*anchors);
        });
    }
};

/// What holds for all probes of one call.
struct Targets {
    SpaceId space;
    /// Bounds on the identities' range scales.
    float least_scale = 1, greatest_scale = 1;
    float viewer_scale = 1;
    /// Whether the probes are of real pages during a tick, so that a measurement holds for the next player too.
    bool whole_pages = false;
    /// Bounds the identities' `Traits::extent`.
    float extent = 0;
};

/// Many workers call it at once.
class Criterion {
public:
    /// Among siblings, the lower runs first.
    enum Cost : std::uint64_t { per_call, per_page, per_lane, per_callback };

    Criterion(const Footprint& footprint, std::uint64_t cost) : footprint_{footprint}, cost_{cost} {}
    Criterion(const Criterion&) = delete;
    Criterion& operator=(const Criterion&) = delete;
    virtual ~Criterion() = default;

    [[nodiscard]] const Footprint& footprint() const { return footprint_; }
    [[nodiscard]] std::uint64_t cost() const { return cost_; }
    [[nodiscard]] virtual Breadth breadth(const Viewer& /*viewer*/) const {
        return footprint_.wide ? Breadth::all_spaces : Breadth::nothing;
    }

    /// Appends boxes that hold every target that can enter by a shape. Anchors within `grain` may share one.
    virtual void list_areas(const Viewer& /*viewer*/, const Targets& /*targets*/, float /*grain*/,
                            Vector<Box>& /*areas*/) const {}

    /// Strikes the lanes that pass from 1 to `probe_batch` probes.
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
        return (page.kin & bit_of(lane)) != 0 ? world.hierarchy().head(page.slot(lane)) : page.slot(lane);
    }
    /// The squared distance beyond which an anchor can strike nothing more.
    static float limit_for(const Probe& probe, SquaredRange range) {
        if (probe.lanes == 0) return -1;
        return (probe.lanes & probe.seen) != 0 ? range.stay : range.enter;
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

using CriterionPtr = std::unique_ptr<const Criterion>;

/// Where the custom rules of one set leave their answers, for a recording.
struct AnswerTap {
    /// Null while there is none.
    record::AnswerLog* log = nullptr;
    RuleSetSlot rule_set = inherited;
    /// How many of them have been compiled.
    unsigned rule = 0;
};

/// Where a rule stands.
struct Setting {
    const Kernels& kernels;
    const OutlineKernels& outline_kernels;
    AnswerTap& tap;
    /// Under an odd number of `not`s.
    bool inverted = false;
};

CriterionPtr compile(const Rule& rule, const Setting& setting);
CriterionPtr compile(const AlwaysRule& rule, const Setting& setting);
CriterionPtr compile(const NeverRule& rule, const Setting& setting);
CriterionPtr compile(const DistanceRule& rule, const Setting& setting);
CriterionPtr compile(const VolumeRule& rule, const Setting& setting);
CriterionPtr compile(const ReachRule& rule, const Setting& setting);
CriterionPtr compile(const CameraRule& rule, const Setting& setting);
CriterionPtr compile(const SameSpaceRule& rule, const Setting& setting);
CriterionPtr compile(const SameGroupRule& rule, const Setting& setting);
CriterionPtr compile(const InGroupRule& rule, const Setting& setting);
CriterionPtr compile(const CustomRule& rule, const Setting& setting);
CriterionPtr compile(const AllOfRule& rule, const Setting& setting);
CriterionPtr compile(const AnyOfRule& rule, const Setting& setting);
CriterionPtr compile(const NotRule& rule, const Setting& setting);

/// Whether this thread is inside a custom rule of that world.
bool is_inside_custom_rule(const World& world);

}  // namespace purview::detail
