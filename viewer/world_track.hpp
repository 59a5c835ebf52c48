// The identities of each frame, stored as their difference from the frame before. page/world.js reads it.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "viewer/bytes.hpp"

namespace purview::viewer {

struct Spot {
    /// The catalog's number.
    std::uint32_t space = 0;
    Vec3 position;

    bool operator==(const Spot&) const = default;
};

/// One identity in one frame. The numbers are the catalog's.
struct Row {
    std::uint32_t number = 0, kind = 0;
    /// How far below its own number its parent's is, modulo 2^32. It is 0 without a parent.
    std::uint32_t parent_gap = 0;
    Spot spot;

    bool operator==(const Row&) const = default;
};

/// Positions are exact. A coordinate's bits are predicted to change by as much as they last did, which is right
/// for what rests, and right but for rounding for what moves steadily.
class WorldTrack {
public:
    /// `rows` ascend by number. A frame that stands alone can be read without those before it.
    void add_frame(std::span<const Row> rows, bool stands_alone, Bytes& out);
    /// In the last frame.
    [[nodiscard]] std::optional<Spot> spot_of(std::uint32_t number) const;

private:
    struct Tracked {
        Row row;
        /// The change that is expected of the bits of each coordinate.
        std::array<std::uint32_t, 3> steps{};
    };

    /// The last frame, and room for the next.
    std::vector<Tracked> last_, next_;
};

/// How many of the spots lie in each cell. Where that would be too many cells, they are doubled in size.
void write_census(std::span<const Spot> spots, float cell_size, Bytes& out);

}  // namespace purview::viewer
