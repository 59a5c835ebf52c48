// Random shapes, and places on their edges.
#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "tests/sequences/picker.hpp"
#include "tests/support/reference.hpp"

namespace purview::test {
namespace {

Vec3 out_of_plane(Vec2 point, Plane plane, float third) {
    return plane == Plane::xy ? Vec3{point.x, point.y, third} : Vec3{point.x, third, point.y};
}

Vec2 scaled(Vec2 point, float factor) { return {point.x * factor, point.y * factor}; }

Vec2 halfway(Vec2 a, Vec2 b) { return scaled(a + b, 0.5F); }

}  // namespace

float Picker::shape_size() {
    if (chance(0.08)) return one_of({1e-30F, 1e-3F, 1.0F, 200.0F});
    if (is_small() && chance(0.04)) return one_of({5e3F, 1e7F, farthest});
    return one_of({30.0F, 30.0F, 10.0F, 15.0F, 21.7F, 55.0F});
}

float Picker::bad_size() { return chance(0.5) ? wild_number() : one_of({0.0F, -0.0F, -1.0F}); }

Vec3 Picker::shape_offset() {
    if (chance(0.5)) return {};
    return around({}, chance(0.9) ? one_of({4.0F, 40.0F}) : one_of({style_.extent, 1e5F, 4e12F}));
}

Plane Picker::plane() { return chance(0.005) ? static_cast<Plane>(2) : one_of({Plane::xy, Plane::xz, Plane::xz}); }

Quaternion Picker::rotation() {
    if (chance(0.3)) return {};
    // Small whole parts give many right angles, whose matrices are exact.
    const bool whole = chance(0.6);
    const float size = chance(0.9) ? 1 : one_of({1e-30F, 1e11F});
    const auto part = [&] { return size * (whole ? one_of({0.0F, 0.0F, 1.0F, 1.0F, -1.0F}) : offset(9)); };
    const Quaternion made{part(), part(), part(), part()};
    return made == Quaternion{0, 0, 0, 0} ? Quaternion{0, 0, 0, -size} : made;
}

Volume Picker::volume() {
    if (chance(0.5)) return SphereVolume{shape_offset(), shape_size()};
    return BoxVolume{shape_offset(), {shape_size(), shape_size(), shape_size()}, rotation()};
}

std::vector<Volume> Picker::volumes() {
    if (chance(0.003)) return {limits::volumes + below(2), volume()};
    std::vector<Volume> made(one_of<std::size_t>({0, 1, 1, 1, 1, 2, 2, 5}));
    for (Volume& one : made) one = volume();
    if (!blunder()) return made;
    made.push_back(
        one_of<Volume>({SphereVolume{.radius = bad_size()}, SphereVolume{wild_position(), 1},
                        BoxVolume{.half_size = {1, bad_size(), 1}}, BoxVolume{wild_position(), {1, 1, 1}},
                        BoxVolume{{}, {1, 1, 1}, {0, 0, 0, 0}}, BoxVolume{{}, {1, 1, 1}, {0, wild_number(), 0, 1}}}));
    return made;
}

/// Whole corners within 10 of the origin, anticlockwise.
Polygon Picker::outline() {
    if (chance(0.1)) return {{-10, -5}, {10, -5}, {10, 5}, {-10, 5}};
    if (chance(0.1)) return {{0, 0}, {10, 9}, {9, 10}};
    if (chance(0.1)) return {{-9, -9}, {9, -9}, {9, 9}, {5, 9}, {5, -5}, {-5, -5}, {-5, 9}, {-9, 9}};
    if (chance(0.1)) {
        return {{-9, -9}, {9, -9}, {9, 9}, {-5, 9}, {-5, -1}, {1, 1}, {-2, 2}, {-2, 6}, {6, 6}, {6, -6}, {-9, -4}};
    }
    // A star. It has a corner on each axis, so no edge can pass the origin on the wrong side.
    Polygon star;
    const double share = one_of({0.2, 0.6, 1.0});
    std::array directions{Vec2{2, 0}, Vec2{2, 1}, Vec2{1, 1}, Vec2{1, 2}};
    for (int quarter = 0; quarter < 4; ++quarter) {
        for (Vec2& way : directions) {
            if (way.x * way.y == 0 || chance(share)) star.push_back(scaled(way, static_cast<float>(1 + below(5))));
            way = {-way.y, way.x};
        }
    }
    return star;
}

Polygon Picker::bad_polygon() {
    return one_of<Polygon>({{},
                            {{0, 0}, {5, 5}},
                            {{0, 0}, {5, 5}, {9, 9}},
                            {{0, 0}, {9, 9}, {9, 0}, {0, 5}},
                            {{0, 0}, {9, 0}, {0, wild_number()}}});
}

Polygon Picker::polygon() {
    if (chance(0.005)) return bad_polygon();
    const Polygon plain = outline();
    Polygon made;
    const double extra = one_of({0.0, 0.0, 0.3});
    for (std::size_t index = 0; index < plain.size(); ++index) {
        made.insert(made.end(), chance(extra) ? 2 : 1, plain[index]);
        if (chance(extra)) made.push_back(halfway(plain[index], plain[(index + 1) % plain.size()]));
    }
    if (chance(0.002)) made.resize(limits::vertices + below(2), Vec2{made.back()});
    if (chance(0.5)) std::ranges::reverse(made);
    std::ranges::rotate(made, made.begin() + static_cast<std::ptrdiff_t>(below(made.size())));

    const float size = chance(0.6) ? one_of({1.0F, 2.0F, 3.0F, 5.0F}) : shape_size() / 11;
    const Vec2 shift = size > 0.01F ? in_plane(shape_offset(), Plane::xz) : Vec2{};
    for (Vec2& corner : made) corner = scaled(corner, size) + shift;
    return made;
}

ReachNetwork Picker::network() {
    ReachNetwork made{.plane = plane()};
    made.levels.resize(chance(0.01) ? limits::levels + below(2) : one_of<std::size_t>({0, 1, 1, 2, 2, 2, 3, 3}));
    for (Polygon& one : made.levels) one = polygon();
    return made;
}

unsigned Picker::level() { return blunder() ? one_of({31U, 31U, 32U, ~0U}) : one_of({0U, 0U, 0U, 1U, 1U, 2U}); }

Surface Picker::surface() {
    if (blunder()) return one_of<Surface>({{{1, 0}, {0, 0}}, {{0, 0}, {1, -1e-30F}}, {{wild_number(), 0}, {1, 1}}});
    const auto half = [&] { return chance(0.2) ? shape_size() : one_of({0.0F, 0.0F, 1.0F, 2.5F, 6.0F}); };
    const Vec2 centre = in_plane(shape_offset(), Plane::xz), reach{half(), half()};
    return {centre - reach, centre + reach};
}

Camera Picker::camera() {
    Camera made{.viewport = {shape_size(), shape_size()},
                .plane = plane(),
                .padding = chance(0.95) ? one_of({0.0F, 0.0F, 2.0F, 0.3F}) : shape_size(),
                .smoothing = one_of({1.0F, 1.0F, 1.0F, 0.5F, 0.5F, 0.1F, 1e-20F})};
    if (blunder()) made.viewport.y = bad_size();
    if (blunder()) made.padding = bad_size();
    if (blunder()) made.smoothing = chance(0.5) ? bad_size() : std::nextafter(1.0F, 2.0F);
    return made;
}

QueryScope Picker::scope() { return {space(), layer_mask()}; }

IdentityId Picker::possession() {
    const PlayerId owner = player();
    const std::vector<IdentityId> owned = world_.contains(owner) ? world_.owned_by(owner) : std::vector<IdentityId>{};
    return owned.empty() ? identity() : owned[below(owned.size())];
}

/// How far outside a shape to aim: on it, on the edge of the usual dead zone, or within that.
float Picker::beyond() { return one_of({0.0F, 0.0F, 5.0F, 3.0F}); }

/// From the volume's object.
Vec3 Picker::edge_of(const Volume& volume) {
    const auto axis = one_of({&Vec3::x, &Vec3::y, &Vec3::z});
    const auto sign = [&] { return one_of({1.0F, -1.0F}); };
    if (const auto* sphere = std::get_if<SphereVolume>(&volume)) {
        Vec3 point = sphere->center;
        point.*axis += (sphere->radius + beyond()) * (chance(0.5) ? 1.0F : -1.0F);
        return point;
    }
    // The box's own axes may be any of the world's, and its corners lie farthest out.
    const auto& box = std::get<BoxVolume>(volume);
    const float margin = beyond();
    std::array<float, 3> halves{box.half_size.x, box.half_size.y, box.half_size.z};
    if (box.rotation != Quaternion{}) std::swap(halves.front(), halves.at(below(3)));
    const Vec3 corner{sign() * (halves[0] + margin), sign() * (halves[1] + margin), sign() * (halves[2] + margin)};
    Vec3 face;
    face.*axis = corner.*axis;
    return box.center + (chance(0.3) ? corner : face);
}

/// From the network's object to one with this surface.
Vec3 Picker::edge_of(const ReachNetwork& network, const Surface& surface) {
    const Polygon& corners = network.levels[level() % network.levels.size()];
    const std::size_t index = below(corners.size());
    Vec2 point = chance(0.5) ? corners[index] : halfway(corners[index], corners[(index + 1) % corners.size()]);
    point = point - Vec2{one_of({surface.min.x, surface.max.x}), one_of({surface.min.y, surface.max.y})};
    const float margin = beyond();
    point = point + one_of<Vec2>({{margin, 0}, {-margin, 0}, {0, margin}, {0, -margin}});
    // A network has no end along the third axis.
    return out_of_plane(point, network.plane, chance(0.9) ? 0 : offset(1e4F));
}

/// Where `target` would be on the edge of being seen from `anchor`, less the position of `anchor`.
std::optional<Vec3> Picker::contact(IdentityId anchor, IdentityId target) {
    const ShapeInfo looking = world_.shapes_of(anchor), seen = world_.shapes_of(target);
    if (!seen.volumes.empty() && (looking.networks.empty() || chance(0.5))) {
        return Vec3{} - edge_of(seen.volumes[below(seen.volumes.size())]);
    }
    if (looking.networks.empty()) return std::nullopt;
    return edge_of(looking.networks[below(looking.networks.size())].second, seen.surface.value_or(Surface{}));
}

std::optional<Vec3> Picker::on_a_frame() {
    const GroupId id = group();
    const std::optional<Camera> settings = world_.describe(id).camera;
    if (!settings) return std::nullopt;
    const CameraFrame frame = world_.camera(id);
    const float margin = beyond();
    const auto side = [&](float half) { return (half + margin) * one_of({-1.0F, 0.0F, 1.0F}); };
    const Vec2 point = frame.center + Vec2{side(frame.half_size.x), side(frame.half_size.y)};
    return out_of_plane(point, settings->plane, chance(0.9) ? 0 : offset(1e4F));
}

std::optional<Vec3> Picker::on_a_shape(IdentityId object) {
    const bool looks = world_.describe(object).owner.has_value();
    if (!looks && chance(Feature::cameras, 0.5)) return on_a_frame();
    const IdentityId other = looks ? identity() : possession();
    if (!world_.contains(other)) return std::nullopt;
    const std::optional<Vec3> apart = looks ? contact(object, other) : contact(other, object);
    if (!apart) return std::nullopt;
    const Vec3 there = world_.describe(other).position;
    return looks ? there - *apart : there + *apart;
}

}  // namespace purview::test
