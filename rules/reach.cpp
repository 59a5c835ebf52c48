#include "rules/compiled_rule.hpp"
#include "spatial/area.hpp"

namespace purview::detail {
namespace {

class InReach final : public CompiledRule {
public:
    InReach(const ReachRule& rule, const OutlineKernels& kernels)
        : CompiledRule{{.search = {.reach_levels = 1U << rule.level, .layers = rule.layer_mask},
                        .reads_coordinates = true},
                       per_lane},
          rule_{rule},
          kernels_{kernels} {}

    void strike_passing(Viewer& viewer, const Targets& targets, std::span<Probe> probes) const override {
        for (const Plane plane : all_planes) {
            const float greatest = viewer.world->shapes().greatest_outline(plane);
            if (greatest == 0) continue;
            // A bounding box's corner moves out by less than twice the dead zone.
            const float enter = with_slack(greatest + targets.extent);
            const float stay = with_slack(enter + (2 * rule_.dead_zone));
            const SquaredRange bound{enter * enter, stay * stay, rule_.layer_mask};
            const auto strike = [&](const Anchor& anchor, std::span<Probe> some) {
                strike_from(viewer, anchor, plane, targets.extent, some);
            };
            viewer.for_each_anchor_set(targets.space, rule_.own_anchors, [&](const AnchorSet& anchors) {
                offer_to_anchors(anchors, axes_of(plane), bound, probes, strike);
            });
        }
    }

private:
    template <class Visit>
    void for_each_outline(const World& world, const Anchor& anchor, Visit visit) const {
        if (anchor.slot == none) return;
        for (const Network& network : world.shapes().networks(anchor.slot)) {
            if (rule_.level < network.levels.size()) visit(network.levels[rule_.level], network.plane);
        }
    }

    void strike_from(Viewer& viewer, const Anchor& anchor, Plane plane, float extent, std::span<Probe> probes) const {
        const Vec2 origin = project(anchor.position, plane);
        for_each_outline(*viewer.world, anchor, [&](const Outline& outline, Plane own_plane) {
            if (own_plane != plane) return;
            if (extent == 0) {
                viewer.candidates += kernels_.strike_points(probes, outline, plane, origin, rule_.dead_zone);
                return;
            }
            const Box area = area_of(outline, plane, anchor.position, extent);
            for (Probe& probe : probes) {
                const Mask near = area.meets(probe.page->box) ? lanes_in(*probe.page, area) : 0;
                const Mask asked = probe.lanes & (near | probe.seen);
                if (asked != 0) strike_surfaces(viewer, outline, plane, origin, probe, asked);
            }
        });
    }

    void strike_surfaces(Viewer& viewer, const Outline& outline, Plane plane, Vec2 origin, Probe& probe,
                         Mask asked) const {
        const World& world = *viewer.world;
        Patches patches;
        for_each_lane(asked, [&](unsigned lane) {
            const std::optional<Surface>& surface = world.shapes().surface(head_at(world, *probe.page, lane));
            patches.add(project(probe.page->position(lane), plane), surface.value_or(Surface{}), origin,
                        (probe.seen & bit_of(lane)) != 0);
        });
        viewer.candidates += patches.count;
        probe.lanes &= ~spread_over(kernels_.touching(patches, outline, rule_.dead_zone), asked);
    }

    ReachRule rule_;
    OutlineKernels kernels_;
};

}  // namespace

RulePtr compile(const ReachRule& rule, const RuleContext& context) {
    return std::make_unique<InReach>(rule, context.outline_kernels);
}

}  // namespace purview::detail
