// A rule as the evaluator runs it: a function on masks. A new kind of rule is a file here with a `compile`.
#pragma once

#include <algorithm>
#include <cstdint>
#include <memory>
#include <span>

#include "core/world.hpp"
#include "parallel/rules/reach.hpp"
#include "parallel/rules/shared_sight.hpp"
#include "spatial/kernels.hpp"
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

    /// Rules add the distances that they measure, and the first failure of a custom rule.
    std::uint64_t candidates = 0;
    Status failure{};

    template <class Visit>
    void for_each_vantage(Visit visit) const {
        if (own != nullptr) visit(*own);
        for (const Vantage* vantage : shared) visit(*vantage);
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
};

/// Many workers call it at once.
class Criterion {
public:
    /// Among siblings, the lower runs first.
    enum Cost : std::uint64_t { per_call, per_page, per_lane, per_callback };

    Criterion(const Reach& reach, std::uint64_t cost) : reach_{reach}, cost_{cost} {}
    Criterion(const Criterion&) = delete;
    Criterion& operator=(const Criterion&) = delete;
    virtual ~Criterion() = default;

    [[nodiscard]] const Reach& reach() const { return reach_; }
    [[nodiscard]] std::uint64_t cost() const { return cost_; }
    [[nodiscard]] virtual Breadth breadth(const Viewer& /*viewer*/) const {
        return reach_.wide ? Breadth::all_spaces : Breadth::nothing;
    }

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

private:
    Reach reach_;
    std::uint64_t cost_;
};

/// A copy of some probes, for asking a rule without striking from the originals.
class ProbeCopy {  // NOLINT(cppcoreguidelines-pro-type-member-init): filled as far as `count_`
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

/// Where a rule stands.
struct Setting {
    const Kernels& kernels;
    /// Under an odd number of `not`s.
    bool inverted = false;
};

CriterionPtr compile(const Rule& rule, const Setting& setting);
CriterionPtr compile(const AlwaysRule& rule, const Setting& setting);
CriterionPtr compile(const NeverRule& rule, const Setting& setting);
CriterionPtr compile(const DistanceRule& rule, const Setting& setting);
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
