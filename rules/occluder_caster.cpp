// Tests lanes against the occluders. An answer depends on two positions alone, so it is kept by page, with the
// position that it was for, and nothing has to follow a lane that leaves.
#include <algorithm>
#include <array>
#include <memory>

#include "rules/anchor_memories.hpp"
#include "rules/sightlines.hpp"

namespace purview::detail {
namespace {

class PageSights {
public:
    explicit PageSights(Pool& pool) : pages_{&pool} {}

    /// One for each probe that has lanes, with room for all of its page's. They hold until the next call.
    std::span<const Glance> glances(std::span<const Probe> probes, std::size_t blockers_a_lane,
                                    std::span<Glance> room) {
        prefetch_range(pages_.data(), pages_.size() * sizeof(Kept));
        std::size_t count = 0;
        // A new page moves those that were found before it.
        for (std::size_t before = none; std::exchange(before, pages_.size()) != pages_.size();) {
            count = 0;
            for (const Probe& probe : probes) {
                if (probe.lanes != 0) room[count++] = {probe.page, probe.lanes, &of(*probe.page, blockers_a_lane)};
            }
        }
        return room.first(count);
    }

    /// The blockers stay, as hints.
    void forget() {
        drop_unused();
        for (Kept& kept : pages_) kept.sight.known = 0;
    }

    void tidy(const World& /*world*/) { drop_unused(); }

private:
    struct Kept {
        /// Only a key: the page may be gone.
        const Page* page = nullptr;
        Vector<SightOctet> octets;
        Vector<Blocker> blockers;
        PageSight sight{};
        bool is_used = true;
        /// How many times in a row it has been found unused.
        std::uint8_t idle = 0;
    };

    PageSight& of(const Page& page, std::size_t blockers_a_lane) {
        auto found = std::ranges::lower_bound(pages_, &page, {}, &Kept::page);
        if (found == pages_.end() || found->page != &page) {
            found = pages_.insert(
                found, {&page, Vector<SightOctet>{pages_.get_allocator()}, Vector<Blocker>{pages_.get_allocator()}});
        }
        if (const std::size_t octets = octets_for(page.occupied); found->octets.size() < octets) {
            found->octets.reserve(octets);
            found->octets.resize(octets);
            found->blockers.reserve(octets * octet_lanes * blockers_a_lane);
            found->blockers.resize(octets * octet_lanes * blockers_a_lane);
            found->sight.octets = found->octets.data();
            found->sight.blockers = found->blockers.data();
        }
        found->is_used = true;
        return found->sight;
    }

    void drop_unused() {
        for (Kept& kept : pages_)
            kept.idle = std::exchange(kept.is_used, false) ? 0 : static_cast<std::uint8_t>(kept.idle + 1);
        std::erase_if(pages_, [](const Kept& kept) { return kept.idle > 1; });
    }

    /// In ascending address.
    Vector<Kept> pages_;
};

class OccluderCaster final : public Caster {
public:
    OccluderCaster(const SightRule& rule, const Sightlines& sightlines)
        : rule_{rule},
          targets_{rule.targets},
          occlusion_{sightlines.occlusion},
          memories_{sightlines.pool, sightlines.occluder_changes} {}

    void strike_clear(Viewer& viewer, const Look& look, std::span<Probe> probes) override {
        const Obstacles obstacles = occlusion_.obstacles(look.space, rule_.occluder_mask);
        if (obstacles.instances.empty()) {
            for (Probe& probe : probes) probe.lanes = 0;
            return;
        }
        std::array<Vec3, limits::sight_offsets> eyes;
        std::ranges::transform(rule_.eyes, eyes.begin(),
                               [&](Vec3 eye) { return offset_by(look.anchor.position, eye); });
        const Segments segments{std::span{eyes}.first(rule_.eyes.size()), targets_};
        if (probes.front().page->is_lone()) return strike_lone(viewer, obstacles, segments, probes.front());

        const std::size_t blockers_a_lane = rule_.eyes.size() * Segments::blockers_an_eye(rule_.targets.size());
        memories_.use(*viewer.world, look, [&](PageSights& sights) {
            std::array<Glance, probe_batch> room;
            const std::span<const Glance> glances = sights.glances(probes, blockers_a_lane, room);
            viewer.sight_tests += occlusion_.kernels().look(obstacles, segments, glances);
            const Glance* next = glances.data();
            for (Probe& probe : probes) {
                if (probe.lanes != 0) probe.lanes &= ~next++->sight->clear;
            }
        });
    }

    void begin_tick() override { memories_.begin_tick(); }
    void tidy(const World& world) override { memories_.tidy(world); }

private:
    void strike_lone(Viewer& viewer, const Obstacles& obstacles, const Segments& segments, Probe& probe) const {
        SightOctet octet{};
        std::array<Blocker, limits::sight_offsets * Segments::most_blockers> blockers;
        PageSight sight{.octets = &octet, .blockers = blockers.data()};
        const Glance glance{probe.page, probe.lanes, &sight};
        viewer.sight_tests += occlusion_.kernels().look(obstacles, segments, {&glance, 1});
        probe.lanes &= ~sight.clear;
    }

    SightRule rule_;
    TargetRows targets_;
    const Occlusion& occlusion_;
    AnchorMemories<PageSights> memories_;
};

}  // namespace

std::shared_ptr<Caster> make_occluder_caster(const SightRule& rule, const Sightlines& sightlines) {
    return std::make_shared<OccluderCaster>(rule, sightlines);
}

}  // namespace purview::detail
