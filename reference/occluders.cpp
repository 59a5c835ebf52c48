#include "reference/occluders.hpp"

#include <algorithm>
#include <cmath>
#include <cstdint>

#include "reference/geometry.hpp"
#include "reference/reference.hpp"

namespace purview::reference {
namespace {

/// A sum of products of three floats, with a digit for each power of two.
class LongSum {
public:
    void add(float a, float b, float c) {
        int power = digits / 2;
        const auto whole = [&](float number) {
            int exponent = 0;
            const float fraction = std::frexp(number, &exponent);
            power += exponent - 24;
            return static_cast<std::int64_t>(std::ldexp(fraction, 24));
        };
        const std::int64_t pair = whole(a) * whole(b), third = whole(c);
        digits_.at(power) += pair % (1 << 24) * third;
        digits_.at(power + 24) += pair / (1 << 24) * third;
    }

    [[nodiscard]] int sign() const {
        std::int64_t carry = 0;
        bool has_bits = false;
        for (const std::int64_t digit : digits_) {
            has_bits = has_bits || ((carry + digit) & 1) != 0;
            carry = (carry + digit) >> 1;
        }
        return carry < 0 ? -1 : static_cast<int>(has_bits);
    }

private:
    static constexpr int digits = 1'040;
    std::array<std::int64_t, digits> digits_{};
};

/// The sign of `((b - a) x (c - a)) . (d - a)`.
int orientation(Vec3 a, Vec3 b, Vec3 c, Vec3 d) {
    const auto from_a = [&](Vec3 p) { return std::array{double{p.x} - a.x, double{p.y} - a.y, double{p.z} - a.z}; };
    const std::array u = from_a(b), v = from_a(c), w = from_a(d);
    double sum = 0, size = 0;
    for (const double term : {u[0] * v[1] * w[2], u[1] * v[2] * w[0], u[2] * v[0] * w[1], -u[2] * v[1] * w[0],
                              -u[0] * v[2] * w[1], -u[1] * v[0] * w[2]}) {
        sum += term;
        size += std::abs(term);
    }
    if (size == 0) return 0;
    if (std::abs(sum) > 1e-12 * size) return sum > 0 ? 1 : -1;

    LongSum exact;
    for (const auto& [p, q, r] : {Corners{b, c, d}, Corners{a, d, c}, Corners{a, b, d}, Corners{a, c, b}}) {
        exact.add(p.x, q.y, r.z);
        exact.add(p.y, q.z, r.x);
        exact.add(p.z, q.x, r.y);
        exact.add(-p.z, q.y, r.x);
        exact.add(-p.x, q.z, r.y);
        exact.add(-p.y, q.x, r.z);
    }
    return exact.sign();
}

struct Bounds {
    explicit Bounds(Vec3 first) : low{first}, high{first} {}

    void add(Vec3 p) {
        low = {std::min(low.x, p.x), std::min(low.y, p.y), std::min(low.z, p.z)};
        high = {std::max(high.x, p.x), std::max(high.y, p.y), std::max(high.z, p.z)};
    }

    [[nodiscard]] bool misses(const Corners& triangle) const {
        const auto along = [&](float Vec3::* axis) {
            const auto [least, most] = std::minmax({triangle[0].*axis, triangle[1].*axis, triangle[2].*axis});
            return most < low.*axis || least > high.*axis;
        };
        return along(&Vec3::x) || along(&Vec3::z) || along(&Vec3::y);
    }

    Vec3 low, high;
};

bool is_in_scope(const Occluder& occluder, const OccluderScope& scope) {
    return occluder.enabled && occluder.space == scope.space && (scope.occluder_mask >> occluder.layer & 1U) != 0;
}

}  // namespace

PlacedOccluder::PlacedOccluder(const Occluder& given, const Mesh& mesh) : settings{given} {
    const double x = given.rotation.x, y = given.rotation.y, z = given.rotation.z, w = given.rotation.w;
    const double s = 2 / (x * x + y * y + z * z + w * w);
    for (const Vec3 p : mesh.vertices) {
        const auto row = [&](double by_x, double by_y, double by_z) {
            return static_cast<float>(by_x) * p.x + static_cast<float>(by_y) * p.y + static_cast<float>(by_z) * p.z;
        };
        vertices.push_back(Vec3{row(1 - s * (y * y + z * z), s * (x * y - z * w), s * (x * z + y * w)),
                                row(s * (x * y + z * w), 1 - s * (x * x + z * z), s * (y * z - x * w)),
                                row(s * (x * z - y * w), s * (y * z + x * w), 1 - s * (x * x + y * y))} +
                           given.position);
    }
    for (const auto& [a, b, c] : mesh.triangles) triangles.push_back({vertices.at(a), vertices.at(b), vertices.at(c)});
}

bool blocks(const Corners& triangle, bool one_sided, Vec3 eye, Vec3 target) {
    const auto& [a, b, c] = triangle;
    const int side = orientation(a, b, c, eye);
    if (side * orientation(a, b, c, target) >= 0 || (one_sided && side < 0)) return false;
    const std::array turns{orientation(eye, target, a, b), orientation(eye, target, b, c),
                           orientation(eye, target, c, a)};
    return std::ranges::min(turns) >= 0 || std::ranges::max(turns) <= 0;
}

std::optional<OccluderId> find_blocker(const Occluders& occluders, const OccluderScope& scope, Vec3 eye, Vec3 target) {
    for (const auto& [id, occluder] : occluders) {
        if (!is_in_scope(occluder.settings, scope)) continue;
        for (const Corners& triangle : occluder.triangles) {
            if (blocks(triangle, occluder.settings.one_sided, eye, target)) return id;
        }
    }
    return std::nullopt;
}

bool is_any_clear(const Occluders& occluders, const OccluderScope& scope, std::span<const Vec3> eyes,
                  std::span<const Vec3> targets) {
    Bounds bounds{eyes.front()};
    std::vector<std::pair<Vec3, Vec3>> clear;
    for (const Vec3 eye : eyes) {
        for (const Vec3 target : targets) {
            clear.emplace_back(eye, target);
            bounds.add(eye);
            bounds.add(target);
        }
    }
    for (const auto& [id, occluder] : occluders) {
        if (!is_in_scope(occluder.settings, scope)) continue;
        const bool one_sided = occluder.settings.one_sided;
        for (const Corners& triangle : occluder.triangles) {
            if (bounds.misses(triangle)) continue;
            std::erase_if(clear,
                          [&](const auto& ends) { return blocks(triangle, one_sided, ends.first, ends.second); });
            if (clear.empty()) return false;
        }
    }
    return true;
}

std::vector<Vec3> offset_points(Vec3 position, std::vector<Vec3> offsets) {
    if (offsets.empty()) offsets.emplace_back();
    for (Vec3& offset : offsets) offset = position + offset;
    return offsets;
}

void Reference::add_mesh(MeshId id, const Mesh& mesh) {
    refuse({meshes_.contains(id) ? StatusCode::duplicate_id : StatusCode::ok});
    for (const Vec3 vertex : mesh.vertices) refuse({fault(vertex)});
    for (const Triangle& triangle : mesh.triangles)
        refuse({invalid_if(std::ranges::max(triangle) >= mesh.vertices.size())});
    meshes_[id] = mesh;
}

void Reference::remove_mesh(MeshId id) {
    const auto uses_it = [&](const auto& entry) { return entry.second.settings.mesh == id; };
    refuse({invalid_if(!meshes_.contains(id) || std::ranges::any_of(occluders_, uses_it))});
    meshes_.erase(id);
}

void Reference::set_occluder(OccluderId id, const Occluder& occluder) {
    refuse({invalid_if(!meshes_.contains(occluder.mesh)), fault(occluder.position), layer_fault(occluder.layer),
            fault(BoxVolume{{}, {1, 1, 1}, occluder.rotation})});
    PlacedOccluder placed{occluder, meshes_.at(occluder.mesh)};
    for (const Vec3 vertex : placed.vertices) refuse({fault(vertex)});
    occluders_.insert_or_assign(id, std::move(placed));
}

void Reference::remove_occluder(OccluderId id) { refuse({invalid_if(occluders_.erase(id) == 0)}); }

void Reference::invalidate_sight(Vec3 min, Vec3 max, SpaceId /*space*/) {
    refuse({fault(min), fault(max), invalid_if(min.x > max.x || min.y > max.y || min.z > max.z)});
}

bool Reference::is_clear(Vec3 from, Vec3 to, const OccluderScope& scope) const {
    refuse({fault(from), fault(to)});
    return !find_blocker(occluders_, scope, from, to);
}

Occluder Reference::describe(OccluderId id) const {
    refuse({invalid_if(!occluders_.contains(id))});
    return occluders_.at(id).settings;
}

Mesh Reference::mesh(MeshId id) const {
    refuse({invalid_if(!meshes_.contains(id))});
    return meshes_.at(id);
}

}  // namespace purview::reference
