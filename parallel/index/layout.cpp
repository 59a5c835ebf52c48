#include "parallel/index/layout.hpp"

#include <Eigen/Core>
#include <algorithm>
#include <array>
#include <cmath>

#include "spatial/page.hpp"

namespace purview::detail {
namespace {

/// Limits on the cell size, as multiples of the range.
constexpr float finest = 1.0F / 8;
constexpr float coarsest = 64;
constexpr std::size_t most_probes = 64;

/// A range of 0 says nothing of the world's scale.
float scale_of(const Reach& reach) {
    return reach.stay > 0 ? std::max(reach.stay, Lattice::smallest_cell / finest) : 1;
}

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

Neighbourhood survey_neighbourhood(float half_side, const Reach& reach, const Survey& survey) {
    const bool stand_ins = survey.anchors.empty();
    const std::span<const Site> from = stand_ins ? survey.members : survey.anchors;
    const std::size_t probes = std::min(from.size(), most_probes);
    const Eigen::Array3f measured{1.0F, reach.bounds_y ? 1.0F : 0.0F, reach.bounds_z ? 1.0F : 0.0F};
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
// In a layer, the balance lies near one full page a cell. A solid has far more cells in range, so it wants
// larger ones.
float automatic_cell_size(const Reach& reach, const Survey& survey) {
    const float scale = scale_of(reach);
    const Neighbourhood around = survey_neighbourhood(scale, reach, survey);
    const double pages_around = std::max(around.identities, 1.0) / page_lanes;
    const double factor =
        around.is_solid ? std::max(3.2 / std::cbrt(pages_around), 0.5) : std::max(2 / std::sqrt(pages_around), 0.7);
    return scale * static_cast<float>(std::min(factor, 4.0));
}

}  // namespace

Lattice choose_lattice(const Reach& reach, float cell_size, const Survey& survey) {
    if (!reach.near) return {};
    const float scale = scale_of(reach);
    const float size =
        cell_size == 0 ? automatic_cell_size(reach, survey) : std::clamp(cell_size, scale * finest, scale * coarsest);
    return {size, centre_of(survey.members), reach.bounds_y, reach.bounds_z};
}

bool can_serve(const Lattice& lattice, const Reach& reach) {
    if (!reach.near) return lattice.cell_size() == 0;
    return lattice.cuts_y() == reach.bounds_y && lattice.cuts_z() == reach.bounds_z &&
           lattice.cell_size() >= scale_of(reach) * finest;
}

}  // namespace purview::detail
