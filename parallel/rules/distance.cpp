#include "parallel/rules/criterion.hpp"

namespace purview::detail {
namespace {

Footprint footprint_of(const DistanceRule& rule) {
    return {.near = true,
            .enter = rule.distance,
            .stay = rule.distance + rule.dead_zone,
            .least_enter = rule.distance,
            .bounds_y = uses_y(rule.axes),
            .bounds_z = uses_z(rule.axes),
            .layers = rule.layer_mask};
}

class Distance final : public Criterion {
public:
    Distance(const DistanceRule& rule, const Kernels& kernels)
        : Criterion{footprint_of(rule), per_page},
          unscaled_{squared(footprint())},
          axes_{rule.axes},
          from_point_{kernels.strike_from_point[static_cast<std::size_t>(rule.axes)]},
          from_leaf_{kernels.strike_from_leaf[static_cast<std::size_t>(rule.axes)]} {}

    void strike_passing(Viewer& viewer, const Targets& targets, std::span<Probe> probes) const override {
        strike_within(viewer, targets, range_for(targets.least_scale, targets), probes);
        if (targets.least_scale != targets.greatest_scale) [[unlikely]]
            strike_by_own_scale(viewer, targets, probes);
    }

private:
    static SquaredRange squared(const Footprint& footprint) {
        return {squared_limit(footprint.enter), squared_limit(footprint.stay), footprint.layers};
    }

    [[nodiscard]] SquaredRange range_for(float scale, const Targets& targets) const {
        return scale == 1 && targets.viewer_scale == 1
                   ? unscaled_
                   : squared(footprint().scaled(scale).scaled(targets.viewer_scale));
    }

    // Only the lanes between the least and the greatest range need a look at their own scale.
    void strike_by_own_scale(Viewer& viewer, const Targets& targets, std::span<Probe> probes) const {
        ProbeCopy beyond{probes};
        strike_within(viewer, targets, range_for(targets.greatest_scale, targets), beyond.all());
        for (std::size_t i = 0; i < probes.size(); ++i) {
            Probe& probe = probes[i];
            for_each_lane(probe.lanes & ~beyond[i].lanes, [&](unsigned lane) {
                Probe one{probe.page, bit_of(lane), probe.seen};
                const float scale = viewer.world->traits(probe.page->slot(lane)).range_scale;
                strike_within(viewer, {.space = targets.space}, range_for(scale, targets), {&one, 1});
                probe.lanes &= one.lanes | ~bit_of(lane);
            });
        }
    }

    void strike_within(Viewer& viewer, const Targets& targets, SquaredRange range, std::span<Probe> probes) const {
        viewer.for_each_vantage([&](const Vantage& vantage) {
            const AnchorSet* anchors = vantage.in(targets.space);
            if (anchors == nullptr) return;
            if (&vantage != viewer.own && targets.whole_pages) {
                strike_shared(viewer, *anchors, range, probes);
            } else {
                viewer.candidates += measure(*anchors, range, probes);
            }
        });
    }

    void strike_shared(Viewer& viewer, const AnchorSet& anchors, SquaredRange range, std::span<Probe> probes) const {
        const auto key_of = [&](const Probe& probe) {
            return SharedSight::Key{probe.page, &anchors, this, range.enter, range.stay};
        };
        std::array<Probe, probe_batch> unknown;
        std::array<Probe*, probe_batch> askers;
        std::size_t count = 0;
        for (Probe& probe : probes) {
            if (probe.lanes == 0) continue;
            if (const SharedSight::Masks* known = viewer.sight->find(key_of(probe))) {
                probe.lanes &= ~(known->enter | (known->stay & probe.seen));
            } else {
                askers[count] = &probe;
                unknown[count++] = {probe.page, probe.page->occupied, ~Mask{0}};
            }
        }
        if (count == 0) return;

        // The wider range first, so that only what is within it is measured twice.
        viewer.candidates += measure(anchors, range, {unknown.data(), count});
        ProbeCopy inner{{unknown.data(), count}};
        for (Probe& probe : inner.all()) probe = {probe.page, probe.page->occupied & ~probe.lanes, 0};
        viewer.candidates += measure(anchors, range, inner.all());
        for (std::size_t i = 0; i < count; ++i) {
            const SharedSight::Masks masks{~(unknown[i].lanes | inner[i].lanes), ~unknown[i].lanes};
            viewer.sight->insert(key_of(unknown[i]), masks);
            askers[i]->lanes &= ~(masks.enter | (masks.stay & askers[i]->seen));
        }
    }

    /// Returns how many distances that took.
    [[nodiscard]] std::size_t measure(const AnchorSet& anchors, SquaredRange range, std::span<Probe> probes) const {
        std::size_t distances = 0;
        if (!anchors.has_tree()) {
            for (const Anchor& anchor : anchors.all()) {
                if ((anchor.layer & range.layers) != 0) distances += from_point_(probes, anchor.position, range);
            }
            return distances;
        }
        for (Probe& probe : probes) {
            anchors.search(probe.page->box, axes_, limit_for(probe, range),
                           [&](std::span<const Anchor> near, const Box& bounds) {
                               distances += from_leaf_(probe, near, bounds, range);
                               return limit_for(probe, range);
                           });
        }
        return distances;
    }

    SquaredRange unscaled_;
    Axes axes_;
    Kernels::FromPoint from_point_;
    Kernels::FromLeaf from_leaf_;
};

}  // namespace

CriterionPtr compile(const DistanceRule& rule, const Setting& setting) {
    return std::make_unique<Distance>(rule, setting.kernels);
}

}  // namespace purview::detail
