// What one anchor has found of the occluders. An answer depends on two positions alone, so it is kept by page, with how
// far they may move, and nothing has to follow a lane that leaves.
#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include "rules/compiled_rule.hpp"
#include "rules/page_odometers.hpp"

namespace purview::detail {

/// What all anchors of a caster have in common.
struct Casting {
    Pool& pool;
    std::size_t blockers_a_lane = 0;
    Gauge gauge;
    OdometersByPage odometers{pool};
};

class AnchorSight {
public:
    explicit AnchorSight(Casting& casting) : casting_{casting}, pages_{&casting.pool} {}
    AnchorSight(const AnchorSight&) = delete;
    AnchorSight& operator=(const AnchorSight&) = delete;
    ~AnchorSight();

    /// Fills in what `segments` says of the anchor.
    void move_to(Vec3 position, std::uint64_t moment, Segments& segments);
    /// One for each probe that has lanes, with room for all of its page's. They hold until the next call.
    std::span<const Glance> glances(std::span<const Probe> probes, std::uint64_t moment, std::span<Glance> room);
    /// The blockers stay, as hints.
    void forget();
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
    std::size_t find(const Page& page, std::size_t last);
    [[nodiscard]] std::size_t bytes_for(std::size_t lanes) const;
    void free_arrays(const PageSight& sight);
    void grow(PageSight& sight, std::size_t lanes);
    void release(const Kept& kept);
    void drop_unused();

    Casting& casting_;
    /// In ascending address.
    Vector<Kept> pages_;
    std::optional<Vec3> position_;
    Odometer odometer_ = 0;
    std::uint64_t rests_from_ = 0;
};

}  // namespace purview::detail
