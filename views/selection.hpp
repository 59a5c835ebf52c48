// Finds where the nearest few of many squared distances end, by counting rather than by sorting.
#pragma once

#include <algorithm>
#include <span>

#include "spatial/kernels.hpp"

namespace purview::detail {

/// A square, and how many are below it.
struct Threshold {
    float square = 0;
    std::size_t count = 0;
};

struct Bracket {
    Threshold low, high;
};

/// Narrows a bracket around `wanted` until few squares lie within it, or they are too alike to tell apart quickly.
/// `squares` is in whole octets. It keeps `low.count <= wanted`, and `high.count >= wanted` if that held.
inline Bracket narrow(const Kernels& kernels, std::span<const float> squares, std::size_t wanted, Bracket bracket) {
    constexpr std::size_t few = 2;
    constexpr int most_steps = 10;
    auto& [low, high] = bracket;
    for (int step = 0; step < most_steps && high.count > std::max(low.count + few, wanted); ++step) {
        // In a layer, the count grows evenly with the square. Leaning to the middle bounds the steps elsewhere.
        const float share =
            (static_cast<float>(wanted - low.count) + 0.5F) / static_cast<float>(high.count - low.count);
        const float square = low.square + ((high.square - low.square) * std::clamp(share, 0.1F, 0.9F));
        const Threshold found{square, kernels.count_below(squares, square)};
        if (found.count <= wanted) low = found;
        if (found.count >= wanted) high = found;
    }
    return bracket;
}

}  // namespace purview::detail
