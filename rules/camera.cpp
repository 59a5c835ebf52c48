#include "rules/compiled_rule.hpp"
#include "spatial/area.hpp"

namespace purview::detail {
namespace {

class InFrame final : public CompiledRule {
public:
    explicit InFrame(const CameraRule& rule)
        : CompiledRule{{.search = {.by_camera = true}, .reads_coordinates = true}, per_page}, rule_{rule} {}

    void strike_passing(Viewer& viewer, const Targets& targets, std::span<Probe> probes) const override {
        for (const CameraView& camera : viewer.cameras) {
            if (!camera.counts(targets.space, rule_.layer_mask)) continue;
            for (Probe& probe : probes) viewer.candidates += strike_shown(camera, probe);
        }
    }

private:
    /// Returns how many lanes it looked at.
    std::size_t strike_shown(const CameraView& camera, Probe& probe) const {
        const Page& page = *probe.page;
        if (camera.shows(page.box.low, 0) && camera.shows(page.box.high, 0)) probe.lanes = 0;
        const Mask asked = probe.lanes;
        const auto shown = [&](Mask lanes, float margin) {
            return those_of(lanes, [&](unsigned lane) { return camera.shows(page.position(lane), margin); });
        };
        probe.lanes ^= shown(asked & ~probe.seen, 0) | shown(asked & probe.seen, rule_.dead_zone);
        return static_cast<std::size_t>(std::popcount(asked));
    }

    CameraRule rule_;
};

}  // namespace

RulePtr compile(const CameraRule& rule, const RuleContext& /*context*/) { return std::make_unique<InFrame>(rule); }

}  // namespace purview::detail
