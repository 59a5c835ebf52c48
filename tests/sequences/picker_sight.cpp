// Random sight rules, meshes and occluders. In a game with whole coordinates, many segments pass exactly through edges.
#include "tests/sequences/picker.hpp"

namespace purview::test {

std::vector<Vec3> Picker::sight_offsets() {
    std::vector<Vec3> made(is_small() && chance(0.03) ? limits::sight_offsets + below(2)
                                                      : one_of<std::size_t>({0, 0, 1, 1, 2, 3, 5}));
    const float size = one_of({2.0F, 2.0F, 8.0F, 8.0F, 60.0F});
    for (Vec3& one : made) one = {offset(size), offset(size), offset(size)};
    if (chance(0.005)) made.push_back(wild_position());
    return made;
}

SightRule Picker::sight_rule() {
    const auto [distance, dead_zone, layers, axes, own_anchors, scaled] = distance_rule();
    SightRule rule{distance, dead_zone, layers, axes, own_anchors, scaled, sight_offsets(), sight_offsets()};
    if (chance(0.25)) rule.occluder_mask = one_of<LayerMask>({0, 1, 2, 0b101, 0x80000001});
    if (chance(Feature::raycasts, uses(Feature::occluders) ? 0.4 : 1)) {
        const bool is_static = chance(0.6);
        rule.raycast = {RaycastWhim{&weather_, below(1'000), is_static}, is_static};
    }
    return rule;
}

Mesh Picker::closed_box(float size) {
    Mesh made;
    for (const float z : {0.0F, size / 2}) {
        for (const float y : {-size, size}) made.vertices.insert(made.vertices.end(), {{0, y, z}, {size, y, z}});
    }
    made.triangles = {{0, 2, 1}, {1, 2, 3}, {4, 5, 6}, {5, 7, 6}, {0, 1, 4}, {1, 5, 4},
                      {2, 6, 3}, {3, 6, 7}, {0, 4, 2}, {2, 4, 6}, {1, 3, 5}, {3, 7, 5}};
    return made;
}

// It may have enough panels for a tree of several levels.
Mesh Picker::panelled_wall(float size) {
    Mesh made;
    const auto panels = is_small() ? one_of({1U, 1U, 2U, 5U, 40U}) : 2U;
    for (std::uint32_t post = 0; post <= panels; ++post) {
        const float x = 2 * size * static_cast<float>(post) / static_cast<float>(panels),
                    z = chance(0.3) ? offset(4) : 0;
        made.vertices.insert(made.vertices.end(), {{x - size, -size, z}, {x - size, size, z}});
        const std::uint32_t last = (2 * post) + 1;
        if (post > 0)
            made.triangles.insert(made.triangles.end(), {{last - 3, last - 1, last}, {last - 3, last, last - 2}});
    }
    return made;
}

Mesh Picker::mesh() {
    Mesh made;
    const float size = is_small() && chance(0.05) ? shape_size() : one_of({10.0F, 20.0F, 40.0F});
    if (chance(0.3)) {
        made = closed_box(size);
    } else if (chance(0.6)) {
        made = panelled_wall(size);
    } else {
        // Any triangles, some without an area.
        made.vertices.resize(1 + below(12));
        for (Vec3& vertex : made.vertices)
            vertex = legal({offset(2 * size), chance(0.3) ? 0 : offset(2 * size), offset(2 * size)});
        const auto any = [&] { return static_cast<std::uint32_t>(below(made.vertices.size())); };
        for (std::size_t count = below(12); count > 0; --count) made.triangles.push_back({any(), any(), any()});
    }
    if (blunder()) made.vertices.push_back(wild_position());
    if (blunder()) made.triangles.push_back({0, static_cast<std::uint32_t>(made.vertices.size()), 0});
    return made;
}

Occluder Picker::occluder() {
    Occluder made{.mesh = mesh_id(),
                  .position = blunder() ? wild_position() : destination(possession()),
                  .space = space(),
                  .layer = layer(),
                  .one_sided = chance(0.25),
                  .enabled = chance(0.9)};
    if (chance(0.4)) made.position = position();
    if (chance(0.6)) made.rotation = blunder() ? Quaternion{0, 0, 0, 0} : rotation();
    return made;
}

}  // namespace purview::test
