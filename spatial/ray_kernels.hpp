// The vector kernels that test segments against occluders. Their answers are exact, and so the same on every CPU.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <span>

#include "purview/limits.hpp"
#include "purview/rules.hpp"
#include "spatial/bvh.hpp"
#include "spatial/page.hpp"

namespace purview::detail {

/// A leaf: eight triangles by corner and axis. One with fewer repeats its first.
struct alignas(cache_line) TriangleOctet {
    std::array<std::array<std::array<float, octet_lanes>, 3>, 3> corners;
    /// At least the greatest step along any axis from the first corner to another. Its lowest bits are the `Joins`.
    std::array<float, octet_lanes> size;
};

/// An occluder, as the kernels need it.
struct Instance {
    const BvhNode* nodes = nullptr;
    const TriangleOctet* leaves = nullptr;
    std::uint32_t leaf_count = 0;
    /// The bit of its layer, or 0 if it blocks nothing.
    LayerMask layer = 0;
    SpaceId space;
    bool one_sided = false;
};

/// The occluders that count for some segments.
struct Obstacles {
    std::span<const Instance> instances;
    /// Trees whose leaves are indices into `instances`. Together they have all that count. Either may be null.
    std::array<const BvhNode*, 2> trees{};
    SpaceId space;
    LayerMask layers = 0;

    [[nodiscard]] bool counts(const Instance& instance) const {
        return (instance.layer & layers) != 0 && instance.space == space;
    }
};

/// A leaf that has blocked a segment. It is only a hint, and may name anything.
struct Blocker {
    std::uint32_t instance = none, leaf = 0;
    friend bool operator==(Blocker, Blocker) = default;
};

/// How moves and margins are measured.
struct Gauge {
    /// The length of a step.
    float step = 1;
    /// Each axis counts so many times, at least once. Things mostly move along the ground, and pass just above and
    /// below many edges, so margins last longer if height counts more.
    Vec3 stretch{1, 1, 1};
};

/// How far something has moved in all, in steps. It wraps around.
using Odometer = std::uint32_t;
/// No answer lasts for more steps, so a longer move may count as one more than this.
inline constexpr Odometer longest_margin = 16'384;
/// For a clear segment, looking for more costs more than it saves.
inline constexpr Odometer longest_clear_margin = longest_margin / 8;

/// What was last found of a page, from one anchor.
struct PageSight {
    /// The lanes that have an answer, and those that were clear.
    Mask known = 0, clear = 0;
    /// An answer holds until the odometer of either end passes its expiry. The lanes' come first, and then the
    /// anchor's.
    Odometer* expiries = nullptr;
    /// By lane and then eye, `Segments::blockers_an_eye` of each.
    Blocker* blockers = nullptr;
    /// By lane, the segment that was clear, as 16 times its eye and its target.
    std::uint8_t* clear_rays = nullptr;
    /// The anchor's odometer when its expiries were last read.
    Odometer checked_at = 0;
    /// How many the arrays have room for, in whole octets.
    std::uint16_t lanes = 0;
    /// For its owner.
    std::uint16_t idle = 0;

    [[nodiscard]] Odometer* anchor_expiries() const { return expiries + lanes; }
};

/// Some lanes of a page to test, at least one.
struct Glance {
    const Page* page;
    Mask lanes;
    PageSight* sight;
    /// By lane.
    const Odometer* odometers = nullptr;
    /// Those that have not moved for a while. An answer may then count on that, and let the other end move farther.
    Mask resting = 0;
};

/// A rule's target offsets by axis. The first is repeated to fill the rows.
struct TargetRows {
    using Rows = std::array<std::array<float, limits::sight_offsets>, 3>;

    explicit TargetRows(std::span<const Vec3> all) : count{all.size()} {
        for (std::size_t nth = 0; nth < limits::sight_offsets; ++nth) {
            const Vec3 offset = all[nth < count ? nth : 0];
            offsets[0][nth] = offset.x;
            offsets[1][nth] = offset.y;
            offsets[2][nth] = offset.z;
            reach = {std::max(reach.x, std::abs(offset.x)), std::max(reach.y, std::abs(offset.y)),
                     std::max(reach.z, std::abs(offset.z))};
        }
    }

    Rows offsets{};
    /// The greatest size of an offset along each axis.
    Vec3 reach;
    std::size_t count;
};

/// From each eye to each target of a lane.
struct Segments {
    /// In the world.
    std::span<const Vec3> eyes;
    const TargetRows& targets;
    /// The anchor's.
    Odometer odometer = 0;
    Gauge gauge{};
    /// As for `Glance::resting`.
    bool do_eyes_rest = false;

    static constexpr std::size_t most_blockers = 4;
    static constexpr std::size_t blockers_an_eye(std::size_t targets) { return targets == 1 ? 1 : most_blockers; }
};

struct RayKernels {
    /// Makes the lanes of each glance known in its sight, and returns how many of them it had to test.
    std::size_t (*look)(const Obstacles& obstacles, const Segments& segments, std::span<const Glance> glances);
    bool (*is_clear)(const Obstacles& obstacles, Vec3 eye, Vec3 target);
    bool (*blocks)(const Instance& instance, Vec3 eye, Vec3 target);
};

/// Those for the best instruction set that Highway finds on this CPU.
RayKernels best_ray_kernels();

}  // namespace purview::detail
