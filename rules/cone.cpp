// docs/shapes.md gives this arithmetic.

#include <cmath>
#include <memory>
#include <numbers>

#include "core/refusals.hpp"
#include "rules/compiled_rule.hpp"
#include "rules/distance.hpp"

namespace purview::detail {
namespace {

float cosine_of(float degrees) {
    if (degrees >= 180) return -2;
    return degrees == 90 ? 0 : static_cast<float>(std::cos(double{degrees} * (std::numbers::pi / 180)));
}

/// It is read from the world, so that a turn changes no anchor.
Vec3 facing_of(const World& world, const Anchor& anchor) {
    if (anchor.slot != none) return world.facing(anchor.slot);
    return world.settings(anchor.player).viewpoints.at(anchor.viewpoint).facing.value_or(Vec3{});
}

/// 0 for a facing that has nothing along the axes.
Vec3 direction_of(Vec3 facing, Axes axes) {
    const double x = facing.x;
    const double y = uses_y(axes) ? facing.y : 0;
    const double z = uses_z(axes) ? facing.z : 0;
    const double length = std::sqrt((x * x) + (y * y) + (z * z));
    if (length == 0) return {};
    return {static_cast<float>(x / length), static_cast<float>(y / length), static_cast<float>(z / length)};
}

class InCone final : public CompiledRule {
public:
    InCone(const ConeRule& rule, const Kernels& kernels)
        : CompiledRule{cone_footprint(rule, this), per_page},
          range_{range_of(rule), kernels},
          enter_cosine_{cosine_of(rule.half_angle)},
          stay_cosine_{cosine_of(rule.half_angle + rule.angle_dead_zone)},
          strike_{kernels.strike_in_cone[static_cast<std::size_t>(rule.axes)]} {}

    [[nodiscard]] std::optional<bool> verdict(const Known& known) const override {
        return known.primary == this && !known.near ? std::optional{false} : std::nullopt;
    }

    void strike_passing(Viewer& viewer, const Targets& targets, std::span<Probe> probes) const override {
        const Axes axes = range_.rule().axes;
        viewer.for_each_scaled_set(
            targets.space, counting_of(range_.rule()), [&](const AnchorSet& anchors, float viewer_scale) {
                const SquaredRange range = range_.scaled(targets.scale, viewer_scale);
                offer_to_anchors(anchors, axes, range, probes, [&](const Anchor& anchor, std::span<Probe> some) {
                    const Vec3 direction = direction_of(facing_of(*viewer.world, anchor), axes);
                    if (direction != Vec3{})
                        viewer.candidates +=
                            strike_(some, {anchor.position, direction, range, enter_cosine_, stay_cosine_});
                });
            });
    }

private:
    static Footprint cone_footprint(const ConeRule& rule, const CompiledRule* primary) {
        Footprint footprint = footprint_of(range_of(rule), primary);
        footprint.reads_coordinates = footprint.reads_facings = true;
        return footprint;
    }

    Range range_;
    float enter_cosine_, stay_cosine_;
    Kernels::InCone strike_;
};

}  // namespace

RulePtr compile(const ConeRule& rule, const RuleContext& context) {
    return std::make_unique<InCone>(rule, context.kernels);
}

}  // namespace purview::detail
