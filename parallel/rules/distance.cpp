#include "parallel/rules/criterion.hpp"

namespace purview::detail {
namespace {

class Distance final : public Criterion {
public:
    Distance(const DistanceRule& rule, const Kernels& kernels)
        : reach_{Scope::near,       rule.distance,     rule.distance + rule.dead_zone,
                 uses_y(rule.axes), uses_z(rule.axes), rule.layer_mask},
          range_{squared_limit(reach_.enter), squared_limit(reach_.stay), rule.axes, rule.layer_mask},
          kernels_{kernels} {}

private:
    [[nodiscard]] Reach reach() const override { return reach_; }

    void strike_passing(Viewer& viewer, std::span<Probe> probes) const override {
        if (!viewer.anchors->has_tree()) {
            viewer.candidates += kernels_.strike_within(probes, viewer.anchors->all(), range_);
            return;
        }
        for (Probe& probe : probes) {
            viewer.anchors->search(*probe.box, range_.axes, limit_for(probe), [&](std::span<const Anchor> near) {
                viewer.candidates += kernels_.strike_within({&probe, 1}, near, range_);
                return limit_for(probe);
            });
        }
    }

    /// The squared distance beyond which an anchor can strike nothing more.
    [[nodiscard]] float limit_for(const Probe& probe) const {
        if (probe.lanes == 0) return -1;
        return (probe.lanes & probe.seen) != 0 ? range_.stay : range_.enter;
    }

    Reach reach_;
    SquaredRange range_;
    Kernels kernels_;
};

}  // namespace

CriterionPtr compile(const DistanceRule& rule, const Kernels& kernels) {
    return std::make_unique<Distance>(rule, kernels);
}

}  // namespace purview::detail
