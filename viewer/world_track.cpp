#include "viewer/world_track.hpp"

#include <algorithm>
#include <cmath>
#include <unordered_map>
#include <utility>

namespace purview::viewer {
namespace {

/// The errors of one value of all rows. A zero is followed by how many of them there are in a row.
class ErrorColumn {
public:
    /// Rows ascend, and those that are passed over have none.
    void set(std::size_t row, std::uint32_t error) {
        if (error == 0) return;
        fill_to(row).integer(static_cast<std::int32_t>(error));
        ++rows_;
    }

    Bytes& fill_to(std::size_t row) {
        if (row > rows_) bytes_.whole(0).whole(row - rows_);
        rows_ = row;
        return bytes_;
    }

private:
    Bytes bytes_;
    std::size_t rows_ = 0;
};

std::array<std::uint32_t, 3> bits_of(const Row& row) {
    return std::bit_cast<std::array<std::uint32_t, 3>>(row.spot.position);
}

/// The space, then the place along each axis.
using CensusCell = std::array<std::int64_t, 4>;

struct CensusHash {
    std::size_t operator()(const CensusCell& cell) const noexcept {
        std::uint64_t hash = 0;
        for (const std::int64_t part : cell) hash = (hash * 0x9E3779B97F4A7C15U) + static_cast<std::uint64_t>(part);
        return static_cast<std::size_t>(hash);
    }
};

using CellCounts = std::unordered_map<CensusCell, std::uint32_t, CensusHash>;

/// None if there are more than `most` cells, or if one is too far out for the page to count to.
std::optional<CellCounts> count_cells(std::span<const Spot> spots, double size, std::size_t most) {
    constexpr double farthest = 1e15;
    CellCounts counts;
    const auto place = [size](float coordinate) { return static_cast<std::int64_t>(std::floor(coordinate / size)); };
    for (const auto& [space, at] : spots) {
        if (std::max({std::abs(at.x), std::abs(at.y), std::abs(at.z)}) > farthest * size) return std::nullopt;
        ++counts[{space, place(at.x), place(at.y), place(at.z)}];
        if (counts.size() > most) return std::nullopt;
    }
    return counts;
}

}  // namespace

void WorldTrack::add_frame(std::span<const Row> rows, bool stands_alone, Bytes& out) {
    if (stands_alone) last_.clear();
    next_.resize(rows.size());
    std::vector<std::uint32_t> removed, added;
    ErrorColumn kinds, parents;
    std::array<ErrorColumn, 3> axes;
    const Tracked blank;
    auto old = last_.cbegin();
    for (std::size_t at = 0; at < rows.size(); ++at) {
        const Row& row = rows[at];
        for (; old != last_.cend() && old->row.number < row.number; ++old) removed.push_back(old->row.number);
        const bool is_new = old == last_.cend() || old->row.number != row.number;
        if (is_new) added.push_back(row.number);
        const Tracked& before = is_new ? blank : *old++;
        Tracked& now = next_[at] = {row};
        const auto to = bits_of(row), from = bits_of(before.row);
        const std::uint32_t motion = (to[0] ^ from[0]) | (to[1] ^ from[1]) | (to[2] ^ from[2]) | before.steps[0] |
                                     before.steps[1] | before.steps[2];
        kinds.set(at, row.kind - before.row.kind);
        parents.set(at, row.parent_gap - before.row.parent_gap);
        for (std::size_t axis = 0; motion != 0 && axis < axes.size(); ++axis) {
            const std::uint32_t step = to[axis] - from[axis];
            axes[axis].set(at, step - before.steps[axis]);
            now.steps[axis] = is_new ? 0 : step;
        }
    }
    for (; old != last_.cend(); ++old) removed.push_back(old->row.number);
    out.ascending(removed).ascending(added);
    out.append(kinds.fill_to(rows.size()).data()).append(parents.fill_to(rows.size()).data());
    for (ErrorColumn& axis : axes) out.append(axis.fill_to(rows.size()).data());
    last_.swap(next_);
}

std::optional<Spot> WorldTrack::spot_of(std::uint32_t number) const {
    const auto found = std::ranges::lower_bound(last_, number, {}, [](const Tracked& one) { return one.row.number; });
    if (found == last_.end() || found->row.number != number) return std::nullopt;
    return found->row.spot;
}

void write_census(std::span<const Spot> spots, float cell_size, Bytes& out) {
    constexpr std::size_t most_cells = 40'000;
    std::uint32_t last_space = 0;
    for (const Spot& spot : spots) last_space = std::max(last_space, spot.space);
    // However large the cells are, eight of them meet at the origin of each space.
    const std::size_t most = most_cells + (std::size_t{8} * last_space);
    std::optional<CellCounts> counts;
    while (!(counts = count_cells(spots, cell_size, most))) cell_size *= 2;

    std::vector<std::pair<CensusCell, std::uint32_t>> cells{counts->begin(), counts->end()};
    std::ranges::sort(cells);
    out.real(cell_size).whole(cells.size());
    for (std::size_t part = 0; part < CensusCell{}.size(); ++part) {
        std::int64_t last = 0;
        for (const auto& [cell, count] : cells) out.integer(cell[part] - std::exchange(last, cell[part]));
    }
    for (const auto& [cell, count] : cells) out.whole(count);
}

}  // namespace purview::viewer
