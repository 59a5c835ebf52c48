#include "rules/compiled_rule.hpp"
#include "spatial/area.hpp"

namespace purview::detail {
namespace {

class InVolume final : public CompiledRule {
public:
    InVolume(const VolumeRule& rule, const Kernels& kernels)
        : CompiledRule{{.search = {.by_volume = true, .layers = rule.layer_mask}, .reads_coordinates = true}, per_lane},
          rule_{rule},
          from_point_{kernels.strike_from_point[static_cast<std::size_t>(Axes::xyz)]} {}

    void strike_passing(Viewer& viewer, const Targets& targets, std::span<Probe> probes) const override {
        if (targets.extent == 0) return;
        // A box's corner moves out by less than twice the dead zone.
        const float stay = with_slack(targets.extent + (2 * rule_.dead_zone));
        const SquaredRange bound{targets.extent * targets.extent, stay * stay, rule_.layer_mask};
        viewer.for_each_anchor_set(targets.space, rule_.own_anchors, [&](const AnchorSet& anchors) {
            offer_to_anchors(anchors, Axes::xyz, bound, probes, [&](const Anchor& anchor, std::span<Probe> some) {
                strike_from(viewer, anchor.position, bound, some);
            });
        });
    }

private:
    struct Candidate {
        Probe* probe;
        unsigned lane;
        const Solid *first, *last;
    };

    // The distance kernel spares most lanes a look at their volumes. The rest are gathered before any is tested,
    // so that their cache misses overlap.
    void strike_from(Viewer& viewer, Vec3 anchor, SquaredRange bound, std::span<Probe> probes) const {
        const World& world = *viewer.world;
        ProbeCopy beyond{probes};
        viewer.candidates += from_point_(beyond.all(), anchor, bound);
        std::array<Candidate, std::size_t{2} * page_lanes> candidates;
        std::size_t count = 0;
        const auto test_all = [&] {
            const std::span<Candidate> some{candidates.data(), std::exchange(count, 0)};
            for (Candidate& candidate : some) {
                const std::span solids = world.shapes().solids(head_at(world, *candidate.probe->page, candidate.lane));
                candidate.first = solids.data();
                candidate.last = solids.data() + solids.size();
                prefetch_range(solids.data(), sizeof(Solid));
            }
            for (const Candidate& candidate : some) strike_if_inside(anchor, candidate);
        };
        for (std::size_t i = 0; i < probes.size(); ++i) {
            for_each_lane(probes[i].lanes & ~beyond[i].lanes,
                          [&](unsigned lane) { candidates[count++] = {&probes[i], lane, nullptr, nullptr}; });
            if (count > page_lanes) test_all();
        }
        test_all();
    }

    void strike_if_inside(Vec3 anchor, const Candidate& candidate) const {
        Probe& probe = *candidate.probe;
        const Vec3 position = probe.page->position(candidate.lane);
        const Vec3 offset{anchor.x - position.x, anchor.y - position.y, anchor.z - position.z};
        const float margin = (probe.seen & bit_of(candidate.lane)) != 0 ? rule_.dead_zone : 0;
        const auto contains = [&](const Solid& solid) { return solid.contains(offset, margin); };
        probe.lanes ^= Mask{std::any_of(candidate.first, candidate.last, contains)} << candidate.lane;
    }

    VolumeRule rule_;
    Kernels::FromPoint from_point_;
};

}  // namespace

RulePtr compile(const VolumeRule& rule, const RuleContext& context) {
    return std::make_unique<InVolume>(rule, context.kernels);
}

}  // namespace purview::detail
