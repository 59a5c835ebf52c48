// The vector kernels, compiled for each instruction set and chosen at run time.
#pragma once

#include <cstddef>
#include <span>
#include <string_view>

#include "spatial/anchor_set.hpp"
#include "spatial/page.hpp"

namespace purview::detail {

/// A question about some lanes of one page.
struct Probe {
    const Octet* octets;
    /// Holds all of `lanes`.
    const Box* box;
    /// Those that have passed no rule yet.
    Mask lanes;
    /// Those that the player was last told it sees.
    Mask seen;
};

/// The most probes in one call.
inline constexpr std::size_t probe_batch = 64;

/// A distance rule, ready for comparing squares.
struct SquaredRange {
    /// For lanes that are not seen, and for those that are.
    float enter = 0, stay = 0;
    Axes axes = Axes::xyz;
    LayerMask layers = all_layers;
};

struct Kernels {
    /// Strikes from each probe the lanes that are within range of any of at most `AnchorSet::leaf_size` anchors.
    /// Returns how many distances that took.
    std::size_t (*strike_within)(std::span<Probe> probes, std::span<const Anchor> anchors, const SquaredRange& range);
    std::string_view target;
};

/// Those for the best instruction set that Highway finds on this CPU.
Kernels best_kernels();

}  // namespace purview::detail
