#include "parallel/index/layout.hpp"

#include <algorithm>
#include <array>
#include <cmath>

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

/// The median on each axis, of a few of the points.
Vec3 centre_of(std::span<const Vec3> points) {
    Vec3 centre;
    const std::size_t count = std::min(points.size(), most_probes);
    if (count == 0) return centre;
    for (const auto axis : {&Vec3::x, &Vec3::y, &Vec3::z}) {
        std::array<float, most_probes> values{};
        for (std::size_t i = 0; i < count; ++i) values[i] = points[i * points.size() / count].*axis;
        std::nth_element(values.data(), values.data() + (count / 2), values.data() + count);
        centre.*axis = values[count / 2];
    }
    return centre;
}

/// The mean number of identities in a cube around an anchor, with `half_side` to each face.
double crowd_within(float half_side, const Reach& reach, const Survey& survey) {
    const bool stand_ins = survey.anchors.empty();
    const std::span<const Vec3> from = stand_ins ? survey.members : survey.anchors;
    const std::size_t probes = std::min(from.size(), most_probes);
    const float along_y = reach.bounds_y ? 1 : 0;
    const float along_z = reach.bounds_z ? 1 : 0;
    std::size_t found = 0;
    for (std::size_t probe = 0; probe < probes; ++probe) {
        const Vec3 at = from[probe * from.size() / probes];
        for (const Vec3 member : survey.members) {
            const float across = std::max(along_y * std::abs(member.y - at.y), along_z * std::abs(member.z - at.z));
            found += std::max(std::abs(member.x - at.x), across) <= half_side ? 1 : 0;
        }
    }
    if (stand_ins) found -= probes;
    return probes == 0 ? 0 : survey.weight * static_cast<double>(found) / static_cast<double>(probes);
}

// Smaller cells fit a sphere more closely, and larger ones mean fewer pages to hold and fewer moves between
// them. The balance lies near one full page a cell.
float automatic_cell_size(const Reach& reach, const Survey& survey) {
    const float scale = scale_of(reach);
    const double per_cell_of_scale = crowd_within(scale, reach, survey) / 4;
    const double factor = std::sqrt(page_lanes / std::max(per_cell_of_scale, 1.0));
    return scale * static_cast<float>(std::clamp(factor, 0.5, 3.0));
}

}  // namespace

Lattice choose_lattice(const Reach& reach, float cell_size, const Survey& survey) {
    if (reach.scope != Scope::near) return {};
    const float scale = scale_of(reach);
    const float size =
        cell_size == 0 ? automatic_cell_size(reach, survey) : std::clamp(cell_size, scale * finest, scale * coarsest);
    return {size, centre_of(survey.members), reach.bounds_y, reach.bounds_z};
}

bool can_serve(const Lattice& lattice, const Reach& reach) {
    return reach.scope == Scope::near && lattice.cuts_y() == reach.bounds_y && lattice.cuts_z() == reach.bounds_z &&
           lattice.cell_size() >= scale_of(reach) * finest;
}

}  // namespace purview::detail
