// How space is cut into cells.
#pragma once

#include <algorithm>
#include <cstdint>
#include <limits>

#include "core/hints.hpp"
#include "purview/limits.hpp"
#include "spatial/box.hpp"

namespace purview::detail {

/// 64 bits an axis hold the largest coordinate in the smallest cell.
struct Cell {
    std::int64_t x = 0, y = 0, z = 0;
    friend constexpr bool operator==(const Cell&, const Cell&) = default;
};

constexpr std::uint64_t hash(const Cell& cell) {
    const auto word = [](std::int64_t index) { return static_cast<std::uint64_t>(index); };
    return scramble(word(cell.x) + (word(cell.y) * 0xC2B2AE3D27D4EB4FULL) + (word(cell.z) * 0x165667B19E3779F9ULL));
}

/// A number that is close for cells that are close: the low bits of the three axes, interleaved.
constexpr std::uint64_t morton_code(const Cell& cell) {
    const auto spread = [](std::int64_t index) {
        std::uint64_t bits = (static_cast<std::uint64_t>(index) + 0x100000) & 0x1FFFFF;
        bits = (bits | bits << 32) & 0x1F00000000FFFFULL;
        bits = (bits | bits << 16) & 0x1F0000FF0000FFULL;
        bits = (bits | bits << 8) & 0x100F00F00F00F00FULL;
        bits = (bits | bits << 4) & 0x10C30C30C30C30C3ULL;
        return (bits | bits << 2) & 0x1249249249249249ULL;
    };
    return spread(cell.x) | spread(cell.y) << 1 | spread(cell.z) << 2;
}

/// Both corners are included. The default is empty.
struct CellRange {
    static constexpr std::int64_t far = std::numeric_limits<std::int64_t>::max() / 2;
    Cell low{far, far, far}, high{-far, -far, -far};
    friend constexpr bool operator==(const CellRange&, const CellRange&) = default;

    static constexpr CellRange all() { return {{-far / 2, -far / 2, -far / 2}, {far / 2, far / 2, far / 2}}; }

    [[nodiscard]] bool empty() const { return low.x > high.x || low.y > high.y || low.z > high.z; }
    [[nodiscard]] bool contains(const Cell& cell) const { return !overlap({cell, cell}).empty(); }
    /// Of a range that is not empty.
    [[nodiscard]] double count() const {
        return static_cast<double>(high.x - low.x + 1) * static_cast<double>(high.y - low.y + 1) *
               static_cast<double>(high.z - low.z + 1);
    }
    [[nodiscard]] CellRange overlap(const CellRange& other) const {
        return {greatest(low, other.low), least(high, other.high)};
    }
    void extend(const Cell& cell) { *this = {least(low, cell), greatest(high, cell)}; }

    template <class Visit>
    void for_each(Visit visit) const {
        for (std::int64_t y = low.y; y <= high.y; ++y) {
            for (std::int64_t z = low.z; z <= high.z; ++z) {
                for (std::int64_t x = low.x; x <= high.x; ++x) visit(Cell{x, y, z});
            }
        }
    }

private:
    static Cell least(Cell a, Cell b) { return {std::min(a.x, b.x), std::min(a.y, b.y), std::min(a.z, b.z)}; }
    static Cell greatest(Cell a, Cell b) { return {std::max(a.x, b.x), std::max(a.y, b.y), std::max(a.z, b.z)}; }
};

/// A uniform grid without bounds. An axis that it does not cut has the one index 0.
class Lattice {
public:
    static constexpr float smallest_cell = 2e-6F;

    /// One cell for all of space.
    Lattice() = default;
    /// `centre` lies in the middle of a cell, so that a flat world around it is one cell thick.
    Lattice(float cell_size, Vec3 centre, bool cut_y, bool cut_z)
        : x_{cell_size, centre.x},
          y_{cut_y ? Ruler{cell_size, centre.y} : Ruler{}},
          z_{cut_z ? Ruler{cell_size, centre.z} : Ruler{}},
          cell_size_{cell_size} {}

    [[nodiscard]] float cell_size() const { return cell_size_; }
    [[nodiscard]] bool cuts_y() const { return y_.cuts(); }
    [[nodiscard]] bool cuts_z() const { return z_.cuts(); }

    [[nodiscard]] Cell cell_of(Vec3 point) const { return {x_.index(point.x), y_.index(point.y), z_.index(point.z)}; }

    [[nodiscard]] CellRange cells_of(const Box& box) const { return {cell_of(box.low), cell_of(box.high)}; }

    /// The cells of all points that the contract's arithmetic finds within `range` of some point of `box`.
    [[nodiscard]] CellRange cells_near(const Box& box, float range) const {
        const double padded = pad(range);
        return {{x_.index(box.low.x - padded), y_.index(box.low.y - padded), z_.index(box.low.z - padded)},
                {x_.index(box.high.x + padded), y_.index(box.high.y + padded), z_.index(box.high.z + padded)}};
    }

    /// How far a point can move along each axis while its `cells_near` stay the same.
    [[nodiscard]] float leeway(Vec3 point, float range) const {
        const double padded = pad(range);
        const auto along = [&](const Ruler& ruler, double at) {
            return std::min(ruler.clearance(at - padded), ruler.clearance(at + padded));
        };
        return static_cast<float>(0.99 * std::min({along(x_, point.x), along(y_, point.y), along(z_, point.z)}));
    }

    /// Every legal point in this box is in the cell. It leaves out a sliver at each edge, and may be empty.
    [[nodiscard]] Box interior(const Cell& cell) const {
        return {{x_.edge(cell.x, false), y_.edge(cell.y, false), z_.edge(cell.z, false)},
                {x_.edge(cell.x, true), y_.edge(cell.y, true), z_.edge(cell.z, true)}};
    }
    /// Holds the cell, and goes on without end along an axis that is not cut.
    [[nodiscard]] Box surroundings(const Cell& cell) const {
        return {{x_.bound(cell.x, -1), y_.bound(cell.y, -1), z_.bound(cell.z, -1)},
                {x_.bound(cell.x, 1), y_.bound(cell.y, 1), z_.bound(cell.z, 1)}};
    }

private:
    /// The contract's arithmetic may round a distance down by a few parts in 2^24, and a tiny one's square to 0.
    static double pad(float range) { return (double{range} * (1 + 1e-6)) + 1e-20; }

    /// One axis. `index` is monotonic, which is all that exactness needs.
    class Ruler {
    public:
        Ruler() = default;
        Ruler(double cell_size, double centre) : per_unit_{1 / cell_size}, shift_{0.5 - (centre / cell_size)} {}

        [[nodiscard]] bool cuts() const { return per_unit_ > 0; }
        [[nodiscard]] std::int64_t index(double coordinate) const {
            // Without SSE4.1, `std::floor` is a library call.
            // A range may stretch beyond the world, and must not overflow the index.
            const double scaled =
                (std::clamp(coordinate, -2 * limits::coordinate, 2 * limits::coordinate) * per_unit_) + shift_;
            const auto towards_zero = static_cast<std::int64_t>(scaled);
            return towards_zero - (static_cast<double>(towards_zero) > scaled ? 1 : 0);
        }

        /// No edge of a cell is nearer than this, which may be negative.
        [[nodiscard]] double clearance(double coordinate) const {
            if (!cuts()) return limits::coordinate;
            const double within = (coordinate * per_unit_) + shift_ - static_cast<double>(index(coordinate));
            return ((std::min(within, 1 - within) - (1e-12 * std::abs(shift_))) / per_unit_) -
                   (1e-12 * std::abs(coordinate));
        }

        /// The edge is only estimated, so the answer is checked.
        [[nodiscard]] float edge(std::int64_t cell, bool high) const {
            if (!cuts()) return high ? world_edge : -world_edge;
            const float inwards = high ? -infinity : infinity;
            const double exact = (static_cast<double>(cell) + (high ? 1 : 0) - shift_) / per_unit_;
            const float estimate = std::nextafter(clamped(exact), inwards);
            return index(estimate) == cell ? estimate : inwards;
        }

        [[nodiscard]] float bound(std::int64_t cell, int side) const {
            if (!cuts()) return static_cast<float>(side) * world_edge;
            const double exact = (static_cast<double>(cell) + 0.5 + (0.5 * side) - shift_) / per_unit_;
            return clamped(exact + (side * 1e-6 * (std::abs(exact) + ((std::abs(shift_) + 1) / per_unit_))));
        }

    private:
        static float clamped(double coordinate) {
            return static_cast<float>(std::clamp(coordinate, -limits::coordinate, limits::coordinate));
        }

        double per_unit_ = 0, shift_ = 0;
    };

    Ruler x_, y_, z_;
    float cell_size_ = 0;
};

}  // namespace purview::detail
