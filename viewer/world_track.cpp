#include "viewer/world_track.hpp"

#include <algorithm>
#include <cmath>
#include <unordered_map>
#include <utility>

namespace purview::viewer {
namespace {

/// A zero is followed by how many of them there are in a row.
void write_column(std::span<const std::uint32_t> errors, Bytes& out) {
    for (std::size_t at = 0; at < errors.size();) {
        const std::size_t start = at;
        while (at < errors.size() && errors[at] == 0) ++at;
        if (at == start) {
            out.integer(static_cast<std::int32_t>(errors[at++]));
        } else {
            out.whole(0).whole(at - start);
        }
    }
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

WorldTrack::Values WorldTrack::values_of(const Row& row) {
    const auto bits = [](float coordinate) { return std::bit_cast<std::uint32_t>(coordinate); };
    const Vec3 at = row.spot.position;
    return {row.kind, row.parent_gap, bits(at.x), bits(at.y), bits(at.z)};
}

void WorldTrack::add_frame(std::vector<Row> rows, bool stands_alone, Bytes& out) {
    if (stands_alone) rows_.clear();
    std::vector<std::uint32_t> removed, added;
    std::vector<Values> steps(rows.size());
    std::array<std::vector<std::uint32_t>, columns> errors;
    std::size_t old = 0;
    for (std::size_t at = 0; at < rows.size(); ++at) {
        while (old < rows_.size() && rows_[old].number < rows[at].number) removed.push_back(rows_[old++].number);
        const bool is_new = old == rows_.size() || rows_[old].number != rows[at].number;
        const Values now = values_of(rows[at]), before = is_new ? Values{} : values_of(rows_[old]);
        for (std::size_t column = 0; column < columns; ++column) {
            const std::uint32_t step = now[column] - before[column];
            errors[column].push_back(is_new ? step : step - steps_[old][column]);
            if (!is_new && column >= first_coordinate) steps[at][column] = step;
        }
        if (is_new) {
            added.push_back(rows[at].number);
        } else {
            ++old;
        }
    }
    while (old < rows_.size()) removed.push_back(rows_[old++].number);
    out.ascending(removed).ascending(added);
    for (const auto& column : errors) write_column(column, out);
    rows_ = std::move(rows);
    steps_ = std::move(steps);
}

std::optional<Spot> WorldTrack::spot_of(std::uint32_t number) const {
    const auto row = std::ranges::lower_bound(rows_, number, {}, &Row::number);
    if (row == rows_.end() || row->number != number) return std::nullopt;
    return row->spot;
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
