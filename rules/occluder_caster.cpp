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
        std::array<Kept*, probe_batch> found;
        std::size_t count = 0;
        // A new page moves those that were found before it.
        for (std::size_t before = SIZE_MAX; std::exchange(before, pages_.size()) != pages_.size();) {
            count = 0;
            std::size_t at = 0;
            for (const Probe& probe : probes) {
                if (probe.lanes == 0) continue;
                Kept& kept = pages_[at = find(*probe.page, at, casting)];
                if (const unsigned octets = octets_for(probe.page->occupied); kept.octets < octets)
                    grow(kept, octets, casting);
                kept.idle = 0;
                kept.odometers->prefetch();
                prefetch_range(kept.sight.expiries, std::size_t{kept.octets} * octet_lanes * sizeof(Odometer));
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
        /// Its arrays are one block, of so many bytes.
        PageSight sight{};
        std::uint32_t bytes = 0;
        std::uint8_t octets = 0;
        /// How many times `drop_unused` has run since it was used.
        std::uint8_t idle = 0;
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

    void grow(Kept& kept, unsigned octets, const Casting& casting) {
        const std::size_t lanes = std::size_t{octets} * octet_lanes, old_lanes = std::size_t{kept.octets} * octet_lanes;
        const std::size_t bytes = lanes * (sizeof(Odometer) + (casting.blockers_a_lane * sizeof(Blocker)) + 1);
        void* next = pool_.allocate(bytes, cache_line);
        void* const old_block = kept.sight.expiries;
        const auto extend = [&]<class Item>(Item*& items, std::size_t each) {
            Item* const first = static_cast<Item*>(next);
            Item* const added = std::uninitialized_copy_n(std::exchange(items, first), old_lanes * each, first);
            next = std::uninitialized_value_construct_n(added, (lanes - old_lanes) * each);
        };
        extend(kept.sight.expiries, 1);
        extend(kept.sight.blockers, casting.blockers_a_lane);
        extend(kept.sight.clear_rays, 1);
        if (old_block != nullptr) pool_.deallocate(old_block, kept.bytes, cache_line);
        kept.bytes = static_cast<std::uint32_t>(bytes);
        kept.octets = static_cast<std::uint8_t>(octets);
    }

    void release(const Kept& kept) {
        if (kept.odometers != nullptr) --kept.odometers->users;
        if (kept.bytes != 0) pool_.deallocate(kept.sight.expiries, kept.bytes, cache_line);
    }

    void drop_unused() {
        constexpr std::uint8_t most_idle = 2;
        for (Kept& kept : pages_) {
            if (++kept.idle > most_idle) release(kept);
        }
        std::erase_if(pages_, [](const Kept& kept) { return kept.idle > most_idle; });
    }

    Pool& pool_;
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
        std::array<Odometer, octet_lanes> expiries{};
        std::uint8_t clear_ray = 0;
        std::array<Blocker, limits::sight_offsets * Segments::most_blockers> blockers;
        PageSight sight{.expiries = expiries.data(), .clear_rays = &clear_ray, .blockers = blockers.data()};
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
