#include "parallel/index/layout.hpp"

#include <Eigen/Core>
#include <algorithm>
#include <array>
#include <cmath>
#include <vector>

#include "spatial/page.hpp"

namespace purview::detail {
namespace {

/// Limits on the cell size, as multiples of the range.
constexpr float finest = 1.0F / 8;
constexpr float coarsest = 16;
constexpr std::size_t most_probes = 64;

/// Whether the rules say anything of the world's scale. Shapes differ for each player, and a range may be 0.
bool has_range(const Footprint& footprint) { return footprint.stay > 0; }

float scale_of(const Footprint& footprint) { return std::max(footprint.stay, Lattice::smallest_cell / finest); }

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

/// What lies in a cube around the typical anchor.
struct Neighbourhood {
    double identities = 0;
    /// Whether they fill the cube, rather than a layer of it.
    bool is_solid = false;
};

Neighbourhood survey_neighbourhood(float half_side, const Footprint& footprint, const Survey& survey) {
    const bool stand_ins = survey.anchors.empty();
    const std::span<const Site> from = stand_ins ? survey.members : survey.anchors;
    const std::size_t probes = std::min(from.size(), most_probes);
    const Eigen::Array3f measured{1.0F, footprint.bounds_y ? 1.0F : 0.0F, footprint.bounds_z ? 1.0F : 0.0F};
    Eigen::Array3f spread = Eigen::Array3f::Zero();
    std::size_t found = 0;
    for (std::size_t probe = 0; probe < probes; ++probe) {
        const Site& site = from[probe * from.size() / probes];
        const Eigen::Array3f at = to_array(site.position);
        for (const auto& [member, space] : survey.members) {
            if (std::abs(member.x - at.x()) > half_side || space != site.space) continue;
            const Eigen::Array3f offset = (to_array(member) - at).abs() * measured;
            if (offset.maxCoeff() > half_side) continue;
            spread += offset;
            ++found;
        }
    }
    if (stand_ins) found -= probes;
    if (found == 0) return {};
    return {survey.weight * static_cast<double>(found) / static_cast<double>(probes),
            spread.minCoeff() > spread.maxCoeff() / 2};
}

// Smaller cells fit a sphere more closely. Larger ones mean fewer pages to hold, and fewer moves between them.
// In a layer, the balance lies between one and two full pages a cell. A solid has far more cells in range, so it wants
// larger ones.
float automatic_cell_size(const Footprint& footprint, const Survey& survey) {
    const float scale = scale_of(footprint);
    const Neighbourhood around = survey_neighbourhood(scale, footprint, survey);
    const double pages_around = std::max(around.identities, 1.0) / page_lanes;
    const double factor =
        around.is_solid ? std::max(5 / std::cbrt(pages_around), 0.5) : std::max(2.6 / std::sqrt(pages_around), 0.75);
    return scale * static_cast<float>(std::min(factor, double{coarsest}));
}

/// The side of a square that holds about a page of members, around the typical one.
float side_of_a_page(const Survey& survey) {
    constexpr std::size_t probes = 15;
    const std::size_t neighbours = std::max<std::size_t>(static_cast<std::size_t>(page_lanes / survey.weight), 4);
    std::vector<float> sides;
    std::vector<float> distances;
    for (std::size_t probe = 0; probe < probes && !survey.members.empty(); ++probe) {
        const Site& site = survey.members[probe * survey.members.size() / probes];
        distances.clear();
        for (const auto& [member, space] : survey.members) {
            const float distance = (to_array(member) - to_array(site.position)).abs().maxCoeff();
            if (space == site.space && distance > 0) distances.push_back(distance);
        }
        if (distances.empty()) continue;
        const std::size_t count = std::min(neighbours, distances.size());
        std::nth_element(distances.data(), distances.data() + count - 1, distances.data() + distances.size());
        const double pages = static_cast<double>(count) * survey.weight / page_lanes;
        sides.push_back(static_cast<float>(2 * distances[count - 1] / std::sqrt(pages)));
    }
    std::ranges::sort(sides);
    return sides.empty() ? 4 : sides[sides.size() / 2];
}

}  // namespace

Lattice choose_lattice(const Footprint& footprint, float cell_size, const Survey& survey) {
    if (!footprint.is_geometric()) return {};
    const float range = has_range(footprint) ? scale_of(footprint) : std::max(side_of_a_page(survey), scale_of({}));
    const float extent = footprint.has_areas() ? survey.extent : 0;
    const float scale = std::max(range, extent);
    const float size =
        cell_size != 0 ? std::clamp(cell_size, scale * finest, scale * coarsest)
                       : std::max(has_range(footprint) ? automatic_cell_size(footprint, survey) : range, extent / 2);
    return {size, centre_of(survey.members), footprint.bounds_y, footprint.bounds_z};
}

bool can_serve(const Lattice& lattice, const Footprint& footprint) {
    if (!footprint.is_geometric()) return lattice.cell_size() == 0;
    return lattice.cuts_y() == footprint.bounds_y && lattice.cuts_z() == footprint.bounds_z &&
           lattice.cell_size() >= scale_of(footprint) * finest;
}

}  // namespace purview::detail
