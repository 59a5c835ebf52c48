// Tests lanes against the occluders. An answer depends on two positions alone, so it is kept by page, with how far
// they may move, and nothing has to follow a lane that leaves.
#include <algorithm>
#include <array>
#include <memory>
#include <optional>

#include "rules/anchor_memories.hpp"
#include "rules/page_odometers.hpp"
#include "rules/sightlines.hpp"
#include "spatial/area.hpp"

namespace purview::detail {
namespace {

/// What all anchors of a caster have in common.
struct Casting {
    std::size_t blockers_a_lane = 0;
    Gauge gauge;
    OdometersByPage odometers;
};

class PageSights {
public:
    explicit PageSights(Pool& pool) : pages_{&pool} {}

    /// Fills in what `segments` says of the anchor.
    void move_to(Vec3 position, std::uint64_t moment, Segments& segments) {
        // One that stops for less would soon pay for starting again.
        constexpr std::uint64_t least_rest = 8;
        if (const std::optional<Vec3> before = std::exchange(position_, position); before && *before != position) {
            odometer_ += steps_between(*before, position, segments.gauge);
            if (is_fixed_) forget();
            rests_from_ = moment + least_rest;
        }
        segments.odometer = odometer_;
        segments.are_eyes_fixed = is_fixed_ = moment >= rests_from_;
    }

    /// One for each probe that has lanes, with room for all of its page's. They hold until the next call.
    std::span<const Glance> glances(std::span<const Probe> probes, Casting& casting, std::uint64_t moment,
                                    std::span<Glance> room) {
        prefetch_range(pages_.data(), pages_.size() * sizeof(Kept));
        std::size_t count = 0;
        // A new page moves those that were found before it.
        for (std::size_t before = SIZE_MAX; std::exchange(before, pages_.size()) != pages_.size();) {
            count = 0;
            for (const Probe& probe : probes) {
                if (probe.lanes == 0) continue;
                Kept& kept = of(*probe.page, casting);
                room[count++] = {probe.page, probe.lanes, &kept.sight,
                                 kept.odometers->read(*probe.page, moment, casting.gauge)};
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
    struct StopUsing {
        void operator()(PageOdometers* odometers) const { --odometers->users; }
    };
    struct Kept {
        /// Only a key: the page may be gone.
        const Page* page = nullptr;
        std::unique_ptr<PageOdometers, StopUsing> odometers;
        Vector<SightOctet> octets;
        Vector<Blocker> blockers;
        PageSight sight{};
        bool is_used = true;
        /// How many times in a row it has been found unused.
        std::uint8_t idle = 0;
    };

    Kept& of(const Page& page, Casting& casting) {
        auto found = std::ranges::lower_bound(pages_, &page, {}, &Kept::page);
        if (found == pages_.end() || found->page != &page) {
            found = pages_.insert(found, {&page,
                                          {&casting.odometers.use(page), {}},
                                          Vector<SightOctet>{pages_.get_allocator()},
                                          Vector<Blocker>{pages_.get_allocator()}});
        }
        if (const std::size_t octets = octets_for(page.occupied); found->octets.size() < octets) {
            found->octets.reserve(octets);
            found->octets.resize(octets);
            found->blockers.reserve(octets * octet_lanes * casting.blockers_a_lane);
            found->blockers.resize(octets * octet_lanes * casting.blockers_a_lane);
            found->sight.octets = found->octets.data();
            found->sight.blockers = found->blockers.data();
        }
        found->is_used = true;
        return *found;
    }

    void drop_unused() {
        for (Kept& kept : pages_)
            kept.idle = std::exchange(kept.is_used, false) ? 0 : static_cast<std::uint8_t>(kept.idle + 1);
        std::erase_if(pages_, [](const Kept& kept) { return kept.idle > 1; });
    }

    /// In ascending address.
    Vector<Kept> pages_;
    std::optional<Vec3> position_;
    Odometer odometer_ = 0;
    std::uint64_t rests_from_ = 0;
    /// Whether some answers hold only while it stays where it is.
    bool is_fixed_ = false;
};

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
          casting_{rule.eyes.size() * Segments::blockers_an_eye(rule.targets.size()),
                   {widest_margin_ / longest_margin, stretch_for(rule)},
                   OdometersByPage{sightlines.pool}},
          memories_{sightlines.pool, sightlines.occluder_changes, 4 * widest_margin_} {}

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
        memories_.use(*viewer.world, wider, [&](PageSights& sights) {
            sights.move_to(look.anchor.position, sightlines_.moment(), segments);
            std::array<Glance, probe_batch> room;
            const std::span<const Glance> glances = sights.glances(probes, casting_, sightlines_.moment(), room);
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
        SightOctet octet{};
        std::array<Blocker, limits::sight_offsets * Segments::most_blockers> blockers;
        PageSight sight{.octets = &octet, .blockers = blockers.data()};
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
    AnchorMemories<PageSights> memories_;
};

}  // namespace

std::shared_ptr<Caster> make_occluder_caster(const SightRule& rule, const Sightlines& sightlines) {
    return std::make_shared<OccluderCaster>(rule, sightlines);
}

}  // namespace purview::detail
