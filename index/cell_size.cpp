#include "index/cell_size.hpp"

#include <Eigen/Core>
#include <algorithm>
#include <array>
#include <cmath>
#include <optional>
#include <vector>

namespace purview::detail {
namespace {

/// Limits on a cell size that the caller gives, as multiples of the range. The second holds for any.
constexpr float finest = 1.0F / 8;
constexpr float coarsest = 16;
constexpr std::size_t most_probes = 15;

Eigen::Array3f to_array(Vec3 point) { return {point.x, point.y, point.z}; }

/// The median on each axis, of a few of the points.
Vec3 centre_of(std::span<const Site> points) {
    Vec3 centre;
    const std::size_t count = std::min(points.size(), most_probes);
    if (count == 0) return centre;
    for (const auto axis : {&Vec3::x, &Vec3::y, &Vec3::z}) {
        std::array<float, most_probes> values{};
        for (std::size_t i = 0; i < count; ++i) values[i] = points[i * points.size() / count].position.*axis;
        std::nth_element(values.data(), values.data() + (count / 2), values.data() + count);
        centre.*axis = values[count / 2];
    }
    return centre;
}

/// How closely lanes lie.
struct Density {
    /// The side of a square, or a cube, that holds a page of them.
    float side = 0;
    /// Whether they fill a volume, rather than a layer.
    bool is_solid = false;
};

/// From the nearest neighbours of a site. None if it has none.
std::optional<Density> density_at(const Site& site, const Search& search, const Survey& survey) {
    constexpr std::size_t least_neighbours = 6;
    const Eigen::Array3f measured{1.0F, search.bounds_y ? 1.0F : 0.0F, search.bounds_z ? 1.0F : 0.0F};
    const auto offset_of = [&](const Site& lane) -> Eigen::Array3f {
        return (to_array(lane.position) - to_array(site.position)).abs() * measured;
    };
    const std::size_t wanted = std::max(static_cast<std::size_t>(2 * page_lanes / survey.weight), least_neighbours);
    // A heap, with the farthest on top.
    std::vector<std::pair<float, const Site*>> nearest;
    for (const Site& lane : survey.lanes) {
        const bool is_full = nearest.size() == wanted;
        if (is_full && std::abs(lane.position.x - site.position.x) >= nearest.front().first) continue;
        const float distance = offset_of(lane).maxCoeff();
        if (lane.space != site.space || distance == 0 || (is_full && distance >= nearest.front().first)) continue;
        if (is_full) {
            std::ranges::pop_heap(nearest);
            nearest.pop_back();
        }
        nearest.emplace_back(distance, &lane);
        std::ranges::push_heap(nearest);
    }
    if (nearest.empty()) return std::nullopt;
    Eigen::Array3f spread = Eigen::Array3f::Zero();
    for (const auto& [distance, lane] : nearest) spread += offset_of(*lane);
    const bool is_solid = spread.minCoeff() > spread.maxCoeff() / 3;
    const double pages = static_cast<double>(nearest.size()) * survey.weight / page_lanes;
    return Density{static_cast<float>(2 * nearest.front().first / (is_solid ? std::cbrt(pages) : std::sqrt(pages))),
                   is_solid};
}

/// Around the typical anchor.
std::optional<Density> typical_density(const Search& search, const Survey& survey) {
    std::vector<Density> found;
    for (const std::span<const Site> sites : {survey.anchors, survey.lanes}) {
        const std::size_t probes = found.empty() ? std::min(sites.size(), most_probes) : 0;
        for (std::size_t probe = 0; probe < probes; ++probe) {
            if (const auto density = density_at(sites[probe * sites.size() / probes], search, survey))
                found.push_back(*density);
        }
    }
    if (found.empty()) return std::nullopt;
    std::ranges::sort(found, {}, &Density::side);
    return found[found.size() / 2];
}

// Smaller cells fit a sphere more closely. Larger ones mean fewer pages to hold, and fewer moves between them. In a
// layer, the balance lies between two and five pages a cell. A solid has far more cells in range, so it wants fuller
// ones.
float automatic_cell_size(const Layout& layout, const std::optional<Density>& density) {
    const float range = layout.stay;
    constexpr float without_a_clue = 64;
    if (!density) return range > 0 ? range * coarsest : without_a_clue;
    const float size =
        density->is_solid ? 3 * density->side : std::clamp(0.75F * range, 1.5F * density->side, 2.2F * density->side);
    // In a crowd, a cap leaves only what is very near, and whole pages are ranked.
    if (layout.key.is_ranked && size < range) return std::max(0.75F * density->side, std::min(size, range / 6));
    return range > 0 ? std::min(size, range * coarsest) : size;
}

}  // namespace

Lattice choose_lattice(const Layout& layout, float cell_size, const Survey& survey) {
    const Search& search = layout.search();
    if (!search.needs_cells() && !layout.wants_cells) return {};
    const float extent = search.has_areas() ? layout.key.extent.high() : 0;
    const float automatic = automatic_cell_size(layout, typical_density(search, survey));
    const float scale = std::max(layout.stay > 0 ? layout.stay : automatic, extent);
    const float size =
        cell_size != 0 ? std::clamp(cell_size, scale * finest, scale * coarsest) : std::max(automatic, extent / 2);
    return {std::max(size, Lattice::smallest_cell), centre_of(survey.lanes), search.bounds_y, search.bounds_z};
}

}  // namespace purview::detail
