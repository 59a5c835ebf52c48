#include "parallel/rules/criterion.hpp"

namespace purview::detail {
namespace {

class Distance final : public Criterion {
public:
    Distance(const DistanceRule& rule, const Kernels& kernels)
        : reach_{Scope::near,       rule.distance,     rule.distance + rule.dead_zone,
                 uses_y(rule.axes), uses_z(rule.axes), rule.layer_mask},
          range_{squared_limit(reach_.enter), squared_limit(reach_.stay), rule.layer_mask},
          axes_{rule.axes},
          from_point_{kernels.strike_from_point[static_cast<std::size_t>(rule.axes)]},
          from_leaf_{kernels.strike_from_leaf[static_cast<std::size_t>(rule.axes)]} {}

private:
    [[nodiscard]] Reach reach() const override { return reach_; }

    void strike_passing(Viewer& viewer, std::span<Probe> probes) const override {
        if (!viewer.anchors->has_tree()) {
            for (const Anchor& anchor : viewer.anchors->all()) {
                if ((anchor.layer & range_.layers) != 0)
                    viewer.candidates += from_point_(probes, anchor.position, range_);
            }
            return;
        }
        for (Probe& probe : probes) {
            viewer.anchors->search(probe.page->box, axes_, limit_for(probe),
                                   [&](std::span<const Anchor> near, const Box& bounds) {
                                       viewer.candidates += from_leaf_(probe, near, bounds, range_);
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
    Axes axes_;
    Kernels::FromPoint from_point_;
    Kernels::FromLeaf from_leaf_;
};

}  // namespace

CriterionPtr compile(const DistanceRule& rule, const Kernels& kernels) {
    return std::make_unique<Distance>(rule, kernels);
}

}  // namespace purview::detail
