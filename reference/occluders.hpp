// Line of sight by testing every triangle, in whole numbers wherever doubles leave any doubt.
#pragma once

#include <array>
#include <map>
#include <optional>
#include <span>
#include <vector>

#include "purview/occluders.hpp"

namespace purview::reference {

using Corners = std::array<Vec3, 3>;

struct PlacedOccluder {
    PlacedOccluder(const Occluder& given, const Mesh& mesh);

    Occluder settings;
    /// In the world.
    std::vector<Vec3> vertices;
    std::vector<Corners> triangles;
};

using Occluders = std::map<OccluderId, PlacedOccluder>;

bool blocks(const Corners& triangle, bool one_sided, Vec3 eye, Vec3 target);
/// The lowest id of those that block the segment.
std::optional<OccluderId> find_blocker(const Occluders& occluders, const OccluderScope& scope, Vec3 eye, Vec3 target);
/// Whether nothing blocks some segment from an eye to a target.
bool is_any_clear(const Occluders& occluders, const OccluderScope& scope, std::span<const Vec3> eyes,
                  std::span<const Vec3> targets);
/// A rule's eyes or targets, around a position.
std::vector<Vec3> offset_points(Vec3 position, std::vector<Vec3> offsets);

}  // namespace purview::reference
