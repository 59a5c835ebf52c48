// Ways to pick a share of something, exactly and without repeats.
#pragma once

#include <cstdint>

#include "bench/scene/random.hpp"
#include "bench/scene/scene.hpp"

namespace purview::bench {

/// Asked once for each of `count` things, it says yes to exactly `share` of them (Knuth's Algorithm S).
class Quota {
public:
    Quota(std::uint64_t count, double share)
        : left_{static_cast<std::uint32_t>(count)}, wanted_{portion(count, share)} {}

    bool takes_next(Random& random) {
        const bool taken = random.below(left_--) < wanted_;
        wanted_ -= taken ? 1 : 0;
        return taken;
    }

private:
    std::uint32_t left_, wanted_;
};

/// A random index from the `nth` of `parts` equal parts of [0, count). There may be no more parts than indices.
inline std::uint32_t from_part(Random& random, std::uint64_t count, std::uint64_t nth, std::uint64_t parts) {
    const auto first = static_cast<std::uint32_t>(count * nth / parts);
    return first + random.below(static_cast<std::uint32_t>(count * (nth + 1) / parts) - first);
}

/// A random index below `count` other than `current`, unless there is no other.
inline std::uint32_t another(Random& random, std::uint32_t current, std::uint32_t count) {
    return (current + 1 + random.below(count - 1)) % count;
}

/// Visits distinct indices below `count`, `share` of them on average, at a cost that follows their number.
template <class Visit>
void for_share(Random& random, std::uint64_t count, double share, const Visit& visit) {
    const double expected = static_cast<double>(count) * share;
    auto picks = static_cast<std::uint64_t>(expected);
    if (random.fraction() < expected - static_cast<double>(picks)) ++picks;
    for (std::uint64_t nth = 0; nth < picks; ++nth) visit(from_part(random, count, nth, picks));
}

}  // namespace purview::bench
