// Tests lanes against the occluders.
#include <algorithm>
#include <array>
#include <memory>

#include "rules/anchor_memories.hpp"
#include "rules/anchor_sight.hpp"
#include "rules/sightlines.hpp"
#include "spatial/area.hpp"

namespace purview::detail {
namespace {

/// Up is where an eye is from its anchor, if that is clear.
Vec3 stretch_for(const SightRule& rule) {
    constexpr float of_height = 4;
    const Vec3 eye = rule.eyes.front();
    const auto is_up = [&](float part) {
        return 2 * std::abs(part) > std::abs(eye.x) + std::abs(eye.y) + std::abs(eye.z);
    };
    return {1, is_up(eye.y) ? of_height : 1, is_up(eye.z) ? of_height : 1};
}

class OccluderCaster final : public Caster {
public:
    OccluderCaster(const SightRule& rule, const Sightlines& sightlines)
        : rule_{rule},
          targets_{rule.targets},
          sightlines_{sightlines},
          occlusion_{sightlines.occlusion},
          widest_margin_{std::max(rule.distance, 1e-3F) / 16},
          casting_{sightlines.pool,
                   rule.eyes.size() * Segments::blockers_an_eye(rule.targets.size()),
                   {widest_margin_ / longest_margin, stretch_for(rule)}},
          memories_{sightlines.pool, casting_, sightlines.occluder_changes, 4 * widest_margin_} {}

    void strike_clear(Viewer& viewer, const Look& look, std::span<Probe> probes) override {
        const Obstacles obstacles = occlusion_.obstacles(look.space, rule_.occluder_mask);
        if (obstacles.instances.empty()) {
            for (Probe& probe : probes) probe.lanes = 0;
            return;
        }
        std::array<Vec3, limits::sight_offsets> eyes;
        std::ranges::transform(rule_.eyes, eyes.begin(),
                               [&](Vec3 eye) { return offset_by(look.anchor.position, eye); });
        Segments segments{std::span{eyes}.first(rule_.eyes.size()), targets_, 0, casting_.gauge};
        if (probes.front().page->is_lone()) return strike_lone(viewer, obstacles, segments, probes.front());

        // An answer also vouches for the segments within its margin.
        const Look wider{look.space, look.anchor, grown(look.area, 2 * widest_margin_)};
        memories_.use(*viewer.world, wider, [&](AnchorSight& sight) {
            sight.move_to(look.anchor.position, sightlines_.moment(), segments);
            std::array<Glance, probe_batch> room;
            const std::span<const Glance> glances = sight.glances(probes, sightlines_.moment(), room);
            viewer.sight_tests += occlusion_.kernels().look(obstacles, segments, glances);
            const Glance* next = glances.data();
            for (Probe& probe : probes) {
                if (probe.lanes != 0) probe.lanes &= ~next++->sight->clear;
            }
        });
    }

    void begin_tick() override { memories_.begin_tick(); }
    void tidy(const World& world) override {
        memories_.tidy(world);
        casting_.odometers.drop_unused();
    }

private:
    void strike_lone(Viewer& viewer, const Obstacles& obstacles, const Segments& segments, Probe& probe) const {
        std::array<Odometer, std::size_t{2} * octet_lanes> expiries{};
        std::uint8_t clear_ray = 0;
        std::array<Blocker, limits::sight_offsets * Segments::most_blockers> blockers;
        PageSight sight{
            .expiries = expiries.data(), .blockers = blockers.data(), .clear_rays = &clear_ray, .lanes = octet_lanes};
        const Odometer odometer = 0;
        const Glance glance{probe.page, probe.lanes, &sight, &odometer};
        viewer.sight_tests += occlusion_.kernels().look(obstacles, segments, {&glance, 1});
        probe.lanes &= ~sight.clear;
    }

    SightRule rule_;
    TargetRows targets_;
    const Sightlines& sightlines_;
    const Occlusion& occlusion_;
    float widest_margin_;
    Casting casting_;
    AnchorMemories<AnchorSight, Casting> memories_;
};

}  // namespace

std::shared_ptr<Caster> make_occluder_caster(const SightRule& rule, const Sightlines& sightlines) {
    return std::make_shared<OccluderCaster>(rule, sightlines);
}

}  // namespace purview::detail
