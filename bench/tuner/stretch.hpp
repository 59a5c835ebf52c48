// Chooses the ticks of a trace that are worth timing.
#pragma once

#include <cstddef>
#include <span>

#include "bench/tuner/tuner.hpp"

namespace purview::bench {

/// Places in a list of times, from `begin` up to `end`.
struct Stretch {
    std::size_t begin = 0, end = 0;
    friend bool operator==(const Stretch&, const Stretch&) = default;
};

/// The `length` ticks in a row that take longest, or all if there are no more. The worst tick of each stretch is left
/// out of its weight, so that one stall does not decide. Every run has to reach the stretch, so an earlier one that is
/// within a tenth is preferred.
[[nodiscard]] Stretch busiest_stretch(std::span<const double> milliseconds, std::size_t length);

/// Adds neighbours that are nearly as busy, until the stretch takes `wanted` milliseconds.
[[nodiscard]] Stretch widened(Stretch stretch, std::span<const double> milliseconds, double wanted);

/// Sets `from`, and `ticks` unless it is given, from the times of all the ticks after the first.
[[nodiscard]] TuneOptions on_busiest_ticks(TuneOptions options, std::span<const double> milliseconds);

}  // namespace purview::bench
