// Tests pairs, and keeps each answer until one of its ends has used up its margin.
#include "spatial/ray_kernels.hpp"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <utility>

#include "purview/limits.hpp"

// Highway includes this file once for each instruction set.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "spatial/ray_kernels.cpp"
#include <hwy/foreach_target.h>  // IWYU pragma: keep
#include <hwy/highway.h>

#include "spatial/traces-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace purview::detail::HWY_NAMESPACE {
namespace {

/// Tests lanes one after another. What blocked a lane last time nearly always does again, and often blocks its
/// neighbour too.
class Looker {
public:
    struct Answer {
        bool is_clear = false;
        /// The margin, in steps.
        Odometer lasts = 0;
        Pivot pivot = Pivot::neither;
    };

    Looker(const Obstacles& obstacles, const Segments& segments)
        : obstacles_{obstacles},
          segments_{segments},
          kept_{Segments::blockers_an_eye(segments.targets.count)},
          stretch_{segments.gauge.stretch},
          widest_{segments.gauge.step * longest_margin} {}

    /// Starts loading the leaf that a lane will try first.
    HWY_INLINE void prefetch_leaf(Blocker blocker) const {
        if (blocker.instance < obstacles_.instances.size())
            prefetch_range(
                address_past(obstacles_.instances[blocker.instance].leaves, blocker.leaf * sizeof(TriangleOctet)),
                sizeof(TriangleOctet));
    }

    /// `clear_ray` is tried first if `was_clear`, and gets the one that is clear now.
    HWY_INLINE Answer sees(Vec3 position, bool rests, Blocker* blockers, bool was_clear, std::uint8_t& clear_ray) {
        if (was_clear) {
            const std::size_t eye = clear_ray / limits::sight_offsets;
            const Ray ray = ray_to(segments_.eyes[eye], position, segments_.targets, clear_ray % limits::sight_offsets);
            const Pivot pivot = segments_.do_eyes_rest ? Pivot::eye : (rests ? Pivot::target : Pivot::neither);
            const float wanted = segments_.gauge.step * longest_clear_margin * (pivot == Pivot::neither ? 1 : 2);
            const auto [found, margin] = trace(obstacles_, ray, {wanted, pivot, stretch_});
            if (found.instance == none) return {true, steps_in(margin, ray.eye, ray.reach), pivot};
            promote(blockers + (eye * kept_), kept_ - 1, found);
        }
        Odometer lasts = longest_margin;
        for (std::size_t eye = 0; eye < segments_.eyes.size(); ++eye) {
            const Fan fan{segments_.eyes[eye], position, segments_.targets};
            Margins margins;
            if (const unsigned ray = first_clear(fan, blockers + (eye * kept_), margins); ray != none) {
                clear_ray = static_cast<std::uint8_t>((eye * limits::sight_offsets) + ray);
                return {true};
            }
            const float margin = std::min(widest_, margin_of(margins, fan.targets.count));
            lasts = std::min(lasts, steps_in(margin, fan.eye, fan.reach));
        }
        return {false, lasts, segments_.do_eyes_rest ? Pivot::eye : Pivot::neither};
    }

private:
    /// Less what rounding can add to a move of the ends, or take from the boxes' margin.
    [[nodiscard]] HWY_INLINE Odometer steps_in(float margin, const Vec3& eye, const Vec3& reach) const {
        const auto size_of = [](Vec3 point) { return std::abs(point.x) + std::abs(point.y) + std::abs(point.z); };
        const float error = 32 * rounding * volume_of(stretch_) * (size_of(eye) + size_of(reach) + widest_);
        return static_cast<Odometer>(std::max(margin - error, 0.0F) / segments_.gauge.step);
    }

    /// Puts it first, and moves up those before `last`.
    static HWY_INLINE void promote(Blocker* blockers, std::size_t last, Blocker blocker) {
        for (; last > 0; --last) blockers[last] = blockers[last - 1];
        blockers[0] = blocker;
    }

    [[nodiscard]] HWY_NOINLINE unsigned surely_blocked(Blocker blocker, const Fan& fan, unsigned rays,
                                                       Margins& margins) const {
        if (blocker.instance >= obstacles_.instances.size()) return 0;
        const Instance& instance = obstacles_.instances[blocker.instance];
        if (!obstacles_.counts(instance) || blocker.leaf >= instance.leaf_count) return 0;
        const TriangleOctet& leaf = instance.leaves[blocker.leaf];
        return segments_.do_eyes_rest
                   ? surely_blocked_by<Question::pivoted_hit_margins>(leaf, instance.one_sided, fan, rays, stretch_,
                                                                      margins)
                   : surely_blocked_by<Question::hit_margins>(leaf, instance.one_sided, fan, rays, stretch_, margins);
    }

    /// `none` if all are blocked. It keeps the blockers that helped, the newest first, and marks their end.
    HWY_INLINE unsigned first_clear(const Fan& fan, Blocker* blockers, Margins& margins) {
        unsigned open = (1U << segments_.targets.count) - 1;
        const auto helps = [&](Blocker blocker) HWY_ATTR {
            const unsigned blocked = surely_blocked(blocker, fan, open, margins);
            open &= ~blocked;
            return blocked != 0;
        };
        std::size_t count = 0;
        for (std::size_t nth = 0; nth < kept_ && open != 0 && blockers[nth].instance != none; ++nth) {
            if (helps(blockers[nth])) promote(blockers, count++, blockers[nth]);
        }
        if (count < kept_) blockers[count] = {};
        if (count == 0 && helps(last_found_)) promote(blockers, kept_ - 1, last_found_);
        while (open != 0) {
            const unsigned ray = first_lane(open);
            const Blocker found = trace(obstacles_, ray_to(fan.eye, fan.position, fan.targets, ray)).blocker;
            if (found.instance == none) return ray;
            helps(found);
            open &= ~(1U << ray);
            promote(blockers, kept_ - 1, last_found_ = found);
        }
        return none;
    }

    const Obstacles& obstacles_;
    const Segments& segments_;
    std::size_t kept_;
    Vec3 stretch_;
    float widest_;
    Blocker last_found_;
};

HWY_INLINE Mask expired_lanes(const Glance& glance, Odometer anchor) {
    const hn::RebindToUnsigned<Floats> tag;
    const hn::RebindToSigned<Floats> signed_tag;
    PageSight& sight = *glance.sight;
    const bool has_anchor_moved = std::exchange(sight.checked_at, anchor) != anchor;
    Mask expired = 0;
    for (std::size_t lane = 0; lane < std::size_t{octets_for(sight.known)} * octet_lanes; lane += hn::Lanes(tag)) {
        // Only its sign counts.
        auto left = hn::Sub(hn::LoadU(tag, sight.expiries + lane), hn::LoadU(tag, glance.odometers + lane));
        if (has_anchor_moved)
            left = hn::Or(left, hn::Sub(hn::LoadU(tag, sight.anchor_expiries() + lane), hn::Set(tag, anchor)));
        expired |= bits_of(signed_tag, hn::Lt(hn::BitCast(signed_tag, left), hn::Zero(signed_tag))) << lane;
    }
    return expired;
}

// What an anchor remembers is seldom in the cache, so each pass asks for what the next one reads.
std::size_t look(const Obstacles& obstacles, const Segments& segments, std::span<const Glance> glances) {
    const std::size_t kept = segments.eyes.size() * Segments::blockers_an_eye(segments.targets.count);
    for (const Glance& glance : glances) {
        PageSight& sight = *glance.sight;
        sight.known &= ~expired_lanes(glance, segments.odometer);
        if ((glance.lanes & ~sight.known & sight.clear) != 0) prefetch(sight.clear_rays);
        for (Mask left = glance.lanes & ~sight.known & ~sight.clear; left != 0; left &= left - 1)
            prefetch(sight.blockers + (first_lane(left) * kept));
    }

    Looker looker{obstacles, segments};
    std::size_t tests = 0;
    for (const auto& [page, lanes, sight, odometers, resting] : glances) {
        const Mask unknown = lanes & ~sight->known;
        for_each_lane(unknown & ~sight->clear, [&, blockers = sight->blockers](unsigned lane)
                                                   HWY_ATTR { looker.prefetch_leaf(blockers[lane * kept]); });
        // The clear ones go together, as they take another path.
        for (const Mask some : {unknown & sight->clear, unknown & ~sight->clear}) {
            for (Mask left = some; left != 0; left &= left - 1) {
                const unsigned lane = first_lane(left);
                const auto [is_clear, lasts, pivot] =
                    looker.sees(page->position(lane), has_lane(resting, lane), sight->blockers + (lane * kept),
                                has_lane(sight->clear, lane), sight->clear_rays[lane]);
                assign_lanes(sight->clear, bit_of(lane), mask_if(is_clear));
                sight->expiries[lane] = odometers[lane] + (pivot == Pivot::target ? 0 : lasts);
                sight->anchor_expiries()[lane] = segments.odometer + (pivot == Pivot::eye ? 0 : lasts);
            }
        }
        sight->known |= unknown;
        tests += count_of(unknown);
    }
    return tests;
}

bool is_clear(const Obstacles& obstacles, Vec3 eye, Vec3 target) {
    return trace(obstacles, {eye, target}).blocker.instance == none;
}

bool instance_blocks(const Instance& instance, Vec3 eye, Vec3 target) {
    const Ray ray{eye, target};
    return Trace{ray, {}}.blocking_leaf(instance) != none;
}

RayKernels ray_kernels() { return {look, is_clear, instance_blocks}; }

}  // namespace
}  // namespace purview::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace purview::detail {

HWY_EXPORT(ray_kernels);

RayKernels best_ray_kernels() { return HWY_DYNAMIC_DISPATCH(ray_kernels)(); }

}  // namespace purview::detail
#endif
