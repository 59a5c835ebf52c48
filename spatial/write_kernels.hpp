// The vector kernels that store positions in pages.
#pragma once

#include <cstddef>
#include <span>

#include "spatial/page.hpp"

namespace purview::detail {

struct Write {
    Vec3 position;
    Place place;
};

/// The most writes in one call.
inline constexpr std::size_t write_batch = 1024;

/// Packed positions for the consecutive slots from `first` on. The four bytes after the last must be readable.
struct PositionRun {
    const std::byte* positions;
    Slot first, count;
};

struct WriteKernels {
    /// Stores positions and marks what that changes. It skips the illegal ones, and returns whether there were none.
    using WritePositions = bool (*)(Page* pages, Change* changes, std::span<const Write> writes);
    /// For pages that are in cache, and for those that must be fetched.
    WritePositions cached, uncached;
    /// The same for the lanes of these pages whose slots are in the run. There is a change for each page.
    bool (*gather)(std::span<Page> pages, Change* changes, const PositionRun& run);
};

/// Those for the best instruction set that Highway finds on this CPU.
WriteKernels best_write_kernels();

}  // namespace purview::detail
