#include "parallel/rules/criterion.hpp"
#include "spatial/area.hpp"

namespace purview::detail {
namespace {

class InFrame final : public Criterion {
public:
    explicit InFrame(const CameraRule& rule) : Criterion{{.by_camera = true}, per_page}, rule_{rule} {}

    void list_areas(const Viewer& viewer, const Targets& targets, float /*grain*/, Vector<Box>& areas) const override {
        for (const Shot& shot : viewer.shots) {
            if (!shot.counts(targets.space, rule_.layer_mask)) continue;
            const Vec2 half = shot.frame.half_size;
            areas.push_back(prism_around(shot.frame.center, {-half.x, -half.y}, half, shot.plane));
        }
    }

    void strike_passing(Viewer& viewer, const Targets& targets, std::span<Probe> probes) const override {
        for (const Shot& shot : viewer.shots) {
            if (!shot.counts(targets.space, rule_.layer_mask)) continue;
            for (Probe& probe : probes) viewer.candidates += strike_shown(shot, probe);
        }
    }

private:
    /// Returns how many lanes it looked at.
    std::size_t strike_shown(const Shot& shot, Probe& probe) const {
        const Page& page = *probe.page;
        if (shot.shows(page.box.low, 0) && shot.shows(page.box.high, 0)) probe.lanes = 0;
        const Mask asked = probe.lanes;
        for_each_lane(asked, [&](unsigned lane) {
            const float margin = (probe.seen & bit_of(lane)) != 0 ? rule_.dead_zone : 0;
            probe.lanes ^= Mask{shot.shows(page.position(lane), margin)} << lane;
        });
        return static_cast<std::size_t>(std::popcount(asked));
    }

    CameraRule rule_;
};

}  // namespace

CriterionPtr compile(const CameraRule& rule, const Setting& /*setting*/) { return std::make_unique<InFrame>(rule); }

}  // namespace purview::detail
