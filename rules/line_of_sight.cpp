// `sight`: a distance rule, and then a caster's answer from the same anchor.
#include <algorithm>
#include <cmath>
#include <memory>

#include "core/refusals.hpp"
#include "rules/distance.hpp"
#include "rules/sightlines.hpp"
#include "spatial/area.hpp"

namespace purview::detail {
namespace {

float greatest_offset(const SightRule& rule) {
    float greatest = 0;
    for (const std::vector<Vec3>* offsets : {&rule.eyes, &rule.targets}) {
        for (const Vec3 offset : *offsets)
            greatest = std::max({greatest, std::abs(offset.x), std::abs(offset.y), std::abs(offset.z)});
    }
    return greatest;
}

class InSight final : public CompiledRule {
public:
    InSight(const SightRule& rule, const RuleContext& context)
        : CompiledRule{sight_footprint(rule, this), per_ray},
          range_{range_of(rule), context.kernels},
          from_point_{context.kernels.strike_from_point[static_cast<std::size_t>(rule.axes)]},
          sightlines_{context.sightlines},
          caster_{sightlines_.caster_for(rule, context.tap)} {}

    [[nodiscard]] std::optional<bool> verdict(const Known& known) const override {
        return known.primary == this && !known.near ? std::optional{false} : std::nullopt;
    }

    void strike_passing(Viewer& viewer, const Targets& targets, std::span<Probe> probes) const override {
        const bool may_share = viewer.shares_borrowed && !probes.front().page->is_lone();
        const auto strike = [&](const AnchorSet& anchors, float viewer_scale) {
            const SquaredRange range = range_.scaled(targets.scale, viewer_scale);
            if (may_share && anchors.all().size() > 1 && &anchors != viewer.own->in(targets.space)) {
                strike_for_team(viewer, targets.space, anchors, range, probes);
            } else if (targets.known.primary == this && targets.known.near && viewer.borrowed.empty() &&
                       anchors.all().size() == 1) {
                // The sweep has measured from this very anchor.
                strike_clear(viewer, targets.space, anchors.all().front(), range, probes);
            } else {
                strike_from_all(viewer, targets.space, anchors, range, probes);
            }
        };
        viewer.for_each_scaled_set(targets.space, counting_of(range_.rule()), strike);
    }

private:
    static Footprint sight_footprint(const SightRule& rule, const CompiledRule* primary) {
        Footprint footprint = footprint_of(range_of(rule), primary);
        footprint.reads_coordinates = true;
        footprint.sight = {footprint.stay, greatest_offset(rule), uses_y(rule.axes), uses_z(rule.axes)};
        footprint.has_raycast = rule.raycast.cast != nullptr;
        footprint.is_volatile = footprint.has_raycast && !rule.raycast.is_static;
        return footprint;
    }

    void strike_for_team(Viewer& viewer, SpaceId space, const AnchorSet& anchors, SquaredRange range,
                         std::span<Probe> probes) const {
        TeamSight& team = sightlines_.team_sight(*this, anchors);
        const std::lock_guard lock{team.mutex};
        std::array<TeamSight::Lanes*, probe_batch> found;
        ProbeCopy open{probes};
        const auto pick = [](const std::array<Mask, 2>& masks, Mask seen) {
            return (masks[0] & ~seen) | (masks[1] & seen);
        };
        for (std::size_t i = 0; i < probes.size(); ++i) {
            found[i] = &team.pages[probes[i].page];
            open[i].lanes &= ~pick(found[i]->asked, probes[i].seen);
        }
        ProbeCopy failing{open.all()};
        strike_from_all(viewer, space, anchors, range, failing.all());
        for (std::size_t i = 0; i < probes.size(); ++i) {
            for (const bool was_seen : {false, true}) {
                const Mask lanes = open[i].lanes & (was_seen ? probes[i].seen : ~probes[i].seen);
                found[i]->asked[was_seen] |= lanes;
                found[i]->passing[was_seen] |= lanes & ~failing[i].lanes;
            }
            probes[i].lanes &= ~pick(found[i]->passing, probes[i].seen);
        }
    }

    void strike_from_all(Viewer& viewer, SpaceId space, const AnchorSet& anchors, SquaredRange range,
                         std::span<Probe> probes) const {
        offer_to_anchors(anchors, range_.rule().axes, range, probes, [&](const Anchor& anchor, std::span<Probe> some) {
            if (std::ranges::any_of(some, [](const Probe& probe) { return probe.lanes != 0; }))
                strike_from(viewer, space, anchor, range, some);
        });
    }

    void strike_from(Viewer& viewer, SpaceId space, const Anchor& anchor, SquaredRange range,
                     std::span<Probe> probes) const {
        ProbeCopy near{probes};
        viewer.candidates += from_point_(near.all(), anchor.position, range);
        Mask any = 0;
        for (std::size_t i = 0; i < probes.size(); ++i) {
            const Mask beyond = near[i].lanes;
            any |= near[i].lanes = probes[i].lanes & ~beyond;
            probes[i].lanes = beyond;
        }
        if (any == 0) return;
        strike_clear(viewer, space, anchor, range, near.all());
        for (std::size_t i = 0; i < probes.size(); ++i) probes[i].lanes |= near[i].lanes;
    }

    /// All of the lanes are in range.
    void strike_clear(Viewer& viewer, SpaceId space, const Anchor& anchor, SquaredRange range,
                      std::span<Probe> probes) const {
        // Rounding is monotonic, so no offset takes a float that is in the first box out of the second.
        const SightReach& reach = footprint().sight;
        const Box ends =
            area_within(box_at(anchor.position), with_slack(std::sqrt(range.stay)), reach.bounds_y, reach.bounds_z);
        caster_->strike_clear(viewer, {space, anchor, grown(ends, reach.offset)}, probes);
    }

    Range range_;
    Kernels::FromPoint from_point_;
    const Sightlines& sightlines_;
    std::shared_ptr<Caster> caster_;
};

}  // namespace

RulePtr compile(const SightRule& rule, const RuleContext& context) {
    auto compiled = std::make_unique<InSight>(rule, context);
    if (rule.raycast.cast) ++context.tap.raycast;
    return compiled;
}

}  // namespace purview::detail
