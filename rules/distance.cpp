#include "rules/distance.hpp"

#include <memory>

#include "rules/compiled_rule.hpp"

namespace purview::detail {
namespace {

class Distance final : public CompiledRule {
public:
    Distance(const DistanceRule& rule, const Kernels& kernels)
        : CompiledRule{footprint_of(rule, this), per_page}, range_{rule, kernels} {}

    [[nodiscard]] std::optional<bool> verdict(const Known& known) const override {
        return known.primary == this ? std::optional{known.near} : std::nullopt;
    }

    void strike_passing(Viewer& viewer, const Targets& targets, std::span<Probe> probes) const override {
        if (targets.known.primary == this) {
            if (targets.known.near) strike_all(probes);
            return;
        }
        viewer.for_each_scaled_set(
            targets.space, counting_of(range_.rule()), [&](const AnchorSet& anchors, float viewer_scale) {
                viewer.candidates += range_.strike(anchors, range_.scaled(targets.scale, viewer_scale), probes);
            });
    }

private:
    Range range_;
};

}  // namespace

Footprint footprint_of(const DistanceRule& rule, const CompiledRule* primary) {
    return {.search = {.near = true,
                       .bounds_y = uses_y(rule.axes),
                       .bounds_z = uses_z(rule.axes),
                       .scaled = rule.scaled,
                       .unscaled = !rule.scaled,
                       .layers = rule.layer_mask},
            .enter = rule.distance,
            .stay = rule.distance + rule.dead_zone,
            .primary = primary,
            .primary_rule = rule,
            .distance_rules = 1};
}

Range::Range(const DistanceRule& rule, const Kernels& kernels)
    : rule_{rule},
      unscaled_{compute(1, 1)},
      from_point_{kernels.strike_from_point[static_cast<std::size_t>(rule.axes)]},
      from_leaf_{kernels.measure_from_leaf[static_cast<std::size_t>(rule.axes)]} {}

SquaredRange Range::compute(float scale, float viewer_scale) const {
    return {squared_limit(rule_.distance * scale * viewer_scale),
            squared_limit((rule_.distance + rule_.dead_zone) * scale * viewer_scale), rule_.layer_mask};
}

std::size_t Range::strike(const AnchorSet& anchors, SquaredRange range, std::span<Probe> probes) const {
    std::size_t distances = 0;
    if (!anchors.has_tree()) {
        for (const Anchor& anchor : anchors.all()) {
            if ((anchor.layer & range.layers) != 0) distances += from_point_(probes, anchor.position, range);
        }
        return distances;
    }
    for (Probe& probe : probes) {
        anchors.search(probe.page->box, rule_.axes, limit_for(probe, range),
                       [&](std::span<const Anchor> near, const Box& bounds) {
                           InRange found;
                           distances += from_leaf_(probe, near, bounds, range, found);
                           probe.lanes &= ~found.passing(probe.seen);
                           return limit_for(probe, range);
                       });
    }
    return distances;
}

InRange Range::measure(const AnchorSet& anchors, SquaredRange range, const Page& page, std::uint64_t& distances) const {
    InRange found;
    const auto visit = [&](std::span<const Anchor> near, const Box& bounds) {
        Probe open{&page, page.occupied & ~found.enter, ~found.stay};
        distances += from_leaf_(open, near, bounds, range, found);
        open = {&page, page.occupied & ~found.enter, ~found.stay};
        return limit_for(open, range);
    };
    if (anchors.has_tree()) {
        anchors.search(page.box, rule_.axes, range.stay, visit);
    } else {
        for (const Anchor& anchor : anchors.all()) {
            const Box point = box_at(anchor.position);
            if (squared_gap(point, page.box, rule_.axes) <= range.stay) visit({&anchor, 1}, point);
        }
    }
    return {found.enter & page.occupied, found.stay & page.occupied};
}

InRange measure_mixed(const Kernels& kernels, const AnchorSet& anchors, const Page& page, const MixedRange& range,
                      float viewer_scale, std::uint64_t& distances) {
    const float reach = with_slack(range.greatest * viewer_scale);
    const float limit = reach * reach;
    LaneValues squares;
    bool measured = false;
    anchors.search(page.box, range.axes, limit, [&](std::span<const Anchor> near, const Box& /*bounds*/) {
        if (near.size() == 1 && squared_gap(box_at(near.front().position), page.box, range.axes) > limit) return limit;
        distances += kernels.lower_squares[static_cast<std::size_t>(range.axes)](page, near, range.layers, squares,
                                                                                 !std::exchange(measured, true));
        return limit;
    });
    if (!measured) return {};
    return {kernels.roots_within(page, squares, page.lane_rules->enter, viewer_scale),
            kernels.roots_within(page, squares, page.lane_rules->stay, viewer_scale)};
}

RulePtr compile(const DistanceRule& rule, const RuleContext& context) {
    return std::make_unique<Distance>(rule, context.kernels);
}

}  // namespace purview::detail
