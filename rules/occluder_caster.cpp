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
    explicit PageSights(Pool& pool) : pool_{pool}, pages_{&pool} {}
    PageSights(const PageSights&) = delete;
    PageSights& operator=(const PageSights&) = delete;
    ~PageSights() {
        for (const Kept& kept : pages_) release(kept);
    }

    /// Fills in what `segments` says of the anchor.
    void move_to(Vec3 position, std::uint64_t moment, Segments& segments) {
        if (const std::optional<Vec3> before = std::exchange(position_, position); before && *before != position) {
            odometer_ += steps_between(*before, position, segments.gauge);
            rests_from_ = moment + least_rest;
        }
        segments.odometer = odometer_;
        segments.do_eyes_rest = moment >= rests_from_;
    }

    /// One for each probe that has lanes, with room for all of its page's. They hold until the next call.
    std::span<const Glance> glances(std::span<const Probe> probes, Casting& casting, std::uint64_t moment,
                                    std::span<Glance> room) {
        prefetch_range(pages_.data(), pages_.size() * sizeof(Kept));
        blockers_a_lane_ = casting.blockers_a_lane;
        std::array<Kept*, probe_batch> found;
        std::size_t count = 0;
        // A new page moves those that were found before it.
        for (std::size_t before = SIZE_MAX; std::exchange(before, pages_.size()) != pages_.size();) {
            count = 0;
            std::size_t at = 0;
            for (const Probe& probe : probes) {
                if (probe.lanes == 0) continue;
                Kept& kept = pages_[at = find(*probe.page, at, casting)];
                if (const unsigned lanes = octets_for(probe.page->occupied) * octet_lanes; kept.sight.lanes < lanes)
                    grow(kept.sight, lanes);
                kept.sight.idle = 0;
                kept.odometers->prefetch();
                const std::size_t ends = kept.sight.checked_at == odometer_ ? 1 : 2;
                prefetch_range(kept.sight.expiries, ends * kept.sight.lanes * sizeof(Odometer));
                found[count] = &kept;
                room[count++] = {probe.page, probe.lanes, &kept.sight};
            }
        }
        for (std::size_t nth = 0; nth < count; ++nth) {
            room[nth].odometers = found[nth]->odometers->read(*room[nth].page, moment, casting.gauge);
            room[nth].resting = found[nth]->odometers->resting();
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
    /// One cache line, since an anchor reads all of its own on each tick.
    struct alignas(cache_line) Kept {
        /// Only a key: the page may be gone.
        const Page* page = nullptr;
        PageOdometers* odometers = nullptr;
        /// Its arrays are one block. `idle` is how many times `drop_unused` has run since it was used.
        PageSight sight{};
    };
    static_assert(sizeof(Kept) == cache_line);

    /// Adds it if need be. Probes mostly come in the order of their pages, so the search starts at the `last`.
    std::size_t find(const Page& page, std::size_t last, Casting& casting) {
        for (std::size_t at = last; at < std::min(last + 4, pages_.size()); ++at) {
            if (pages_[at].page == &page && pages_[at].odometers != nullptr) return at;
        }
        auto found = std::ranges::lower_bound(pages_, &page, {}, &Kept::page);
        if (found == pages_.end() || found->page != &page) found = pages_.insert(found, {&page});
        // Apart from the insertion, as memory may run out in between.
        if (found->odometers == nullptr) found->odometers = &casting.odometers.use(page);
        return static_cast<std::size_t>(found - pages_.begin());
    }

    [[nodiscard]] std::size_t bytes_for(std::size_t lanes) const {
        return lanes * ((2 * sizeof(Odometer)) + (blockers_a_lane_ * sizeof(Blocker)) + 1);
    }

    void free_arrays(const PageSight& sight) {
        if (sight.lanes != 0) pool_.deallocate(sight.expiries, bytes_for(sight.lanes), cache_line);
    }

    void grow(PageSight& sight, std::size_t lanes) {
        const PageSight old = sight;
        void* next = pool_.allocate(bytes_for(lanes), cache_line);
        const auto extended = [&]<class Item>(Item* items, std::size_t each) {
            Item* const first = static_cast<Item*>(next);
            Item* const added = std::uninitialized_copy_n(items, old.lanes * each, first);
            next = std::uninitialized_value_construct_n(added, (lanes - old.lanes) * each);
            return first;
        };
        sight.expiries = extended(old.expiries, 1);
        extended(old.anchor_expiries(), 1);
        sight.blockers = extended(old.blockers, blockers_a_lane_);
        sight.clear_rays = extended(old.clear_rays, 1);
        sight.lanes = static_cast<std::uint16_t>(lanes);
        free_arrays(old);
    }

    void release(const Kept& kept) {
        if (kept.odometers != nullptr) --kept.odometers->users;
        free_arrays(kept.sight);
    }

    void drop_unused() {
        constexpr unsigned most_idle = 2;
        for (Kept& kept : pages_) {
            if (++kept.sight.idle > most_idle) release(kept);
        }
        std::erase_if(pages_, [](const Kept& kept) { return kept.sight.idle > most_idle; });
    }

    Pool& pool_;
    /// In ascending address.
    Vector<Kept> pages_;
    std::optional<Vec3> position_;
    Odometer odometer_ = 0;
    std::uint64_t rests_from_ = 0;
    std::size_t blockers_a_lane_ = 0;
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
        std::array<Odometer, std::size_t{2} * octet_lanes> expiries{};
        std::uint8_t clear_ray = 0;
        std::array<Blocker, limits::sight_offsets * Segments::most_blockers> blockers;
        PageSight sight{.expiries = expiries.data(), .blockers = blockers.data(), .clear_rays = &clear_ray, .lanes = octet_lanes};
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
