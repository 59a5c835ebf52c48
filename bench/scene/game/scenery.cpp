#include "bench/scene/game/scenery.hpp"

#include <algorithm>
#include <cmath>

#include "bench/scene/sampling.hpp"

namespace purview::bench {
namespace {

constexpr MeshId level_mesh{0}, door_mesh{1};
constexpr float wall_height = 4, door_height = 2.4F, wall_thickness = 0.4F;
/// Of a yard's side.
constexpr float door_share = 0.125F;
/// A box stands on the ground, so it has no bottom.
constexpr std::uint64_t faces_a_box = 5, boxes_a_wall = 3;

struct Cuts {
    explicit Cuts(std::uint32_t detail)
        : rows{static_cast<std::uint32_t>(std::sqrt(detail))}, columns{(detail + rows - 1) / rows} {}

    std::uint32_t rows, columns;
};

Vec3 along(Vec3 from, Vec3 step, float share) {
    return {from.x + step.x * share, from.y + step.y * share, from.z + step.z * share};
}

class Mason {
public:
    explicit Mason(std::uint32_t detail) : cuts_{detail} {}

    /// Its front is where `across x up` points.
    void add_face(Vec3 corner, Vec3 across, Vec3 up) {
        const auto first = static_cast<std::uint32_t>(mesh.vertices.size());
        for (std::uint32_t row = 0; row <= cuts_.rows; ++row) {
            const Vec3 start = along(corner, up, static_cast<float>(row) / static_cast<float>(cuts_.rows));
            for (std::uint32_t column = 0; column <= cuts_.columns; ++column) {
                mesh.vertices.push_back(
                    along(start, across, static_cast<float>(column) / static_cast<float>(cuts_.columns)));
                if (row == 0 || column == 0) continue;
                const std::uint32_t top = first + (row * (cuts_.columns + 1)) + column,
                                    bottom = top - cuts_.columns - 1;
                mesh.triangles.push_back({bottom - 1, bottom, top});
                mesh.triangles.push_back({bottom - 1, top, top - 1});
            }
        }
    }

    /// `foot` is the middle of its bottom, and `heading` is level and of length 1.
    void add_box(Vec3 foot, Vec3 heading, float length, float width, float height) {
        const Vec3 side{heading.z, 0, -heading.x}, up{0, height, 0};
        const Vec3 first = along(along(foot, heading, -length / 2), side, -width / 2);
        Vec3 corner = first;
        for (const Vec3 edge : {along({}, heading, length), along({}, side, width), along({}, heading, -length),
                                along({}, side, -width)}) {
            add_face(corner, edge, up);
            corner = along(corner, edge, 1);
        }
        add_face(along(first, up, 1), along({}, heading, length), along({}, side, width));
    }

    Mesh mesh;

private:
    Cuts cuts_;
};

class Town {
public:
    Town(const Yards& yards, Random& random) : mason{yards.detail}, yards_{yards}, random_{random} {
        const auto across = static_cast<std::uint32_t>(yards.across());
        const auto edge = [&](std::uint32_t index) {
            return (static_cast<float>(index) - static_cast<float>(across) / 2) * yards.size;
        };
        for (std::uint32_t row = 0; row < across; ++row) {
            for (std::uint32_t column = 0; column < across; ++column) add_yard({edge(column), 0, edge(row)});
        }
    }

    Mason mason;
    std::vector<Occluder> doors;

private:
    void add_yard(Vec3 corner) {
        mason.add_face(corner, {0, 0, yards_.size}, {yards_.size, 0, 0});
        for (const Vec3 heading : {Vec3{1, 0, 0}, Vec3{0, 0, 1}}) {
            if (random_.fraction() < yards_.walls) add_wall(corner, heading);
        }
        const auto between = [&](float low, float high) {
            return low + (high - low) * static_cast<float>(random_.fraction());
        };
        for (std::uint32_t crate = 0; crate < yards_.crates; ++crate) {
            const Vec3 foot{corner.x + between(0, yards_.size), 0, corner.z + between(0, yards_.size)};
            const Vec3 size{between(1, 4), between(1, 3), between(1, 2)};
            const float cosine = between(-1, 1);
            mason.add_box(foot, {cosine, 0, std::sqrt(1 - cosine * cosine)}, size.x, size.z, size.y);
        }
    }

    void add_wall(Vec3 corner, Vec3 heading) {
        const float width = door_share * yards_.size;
        const float before = (0.1F + 0.65F * static_cast<float>(random_.fraction())) * yards_.size,
                    after = yards_.size - before - width;
        const Vec3 doorway = along(corner, heading, before + width / 2);
        mason.add_box(along(corner, heading, before / 2), heading, before, wall_thickness, wall_height);
        mason.add_box(along(corner, heading, yards_.size - after / 2), heading, after, wall_thickness, wall_height);
        mason.add_box({doorway.x, door_height, doorway.z}, heading, width, wall_thickness, wall_height - door_height);
        if (random_.fraction() < yards_.doors) doors.push_back({door_mesh, doorway, {0, heading.z, 0, 1}});
    }

    const Yards& yards_;
    Random& random_;
};

}  // namespace

std::uint64_t Yards::across() const {
    return static_cast<std::uint64_t>(std::clamp(std::ceil(double{extent} / size), 1.0, 1e9));
}

std::uint64_t Yards::triangles() const {
    const Cuts cuts{detail};
    return across() * across() * (1 + (faces_a_box * ((2 * boxes_a_wall) + crates))) * 2 * cuts.rows * cuts.columns;
}

void Scenery::set_up(Step& step) {
    if (!scene_->level) return;
    const Level& level = *scene_->level;
    std::vector<Occluder> doors;
    if (level.yards) {
        Town town{*level.yards, random_};
        Mason joiner{level.yards->detail};
        joiner.add_box({}, {1, 0, 0}, (door_share * level.yards->size) + wall_thickness, wall_thickness / 4,
                       door_height + wall_thickness);
        step.changes.emplace_back(command::AddMesh{level_mesh, std::move(town.mason.mesh)});
        step.changes.emplace_back(command::AddMesh{door_mesh, std::move(joiner.mesh)});
        doors = std::move(town.doors);
    } else {
        step.changes.emplace_back(command::AddMesh{level_mesh, *level.mesh});
    }

    std::uint64_t next_id = 0;
    for (std::uint32_t space = 0; space < scene_->spaces; ++space) {
        const auto place = [&](Occluder occluder) {
            occluder.space = {space};
            return std::get<command::SetOccluder>(
                step.changes.emplace_back(command::SetOccluder{{next_id++}, occluder}));
        };
        place(level.placing);
        for (const Occluder& door : doors) doors_.push_back(place(door));
    }
}

void Scenery::advance(Step& step) {
    if (doors_.empty() || !scene_->level || !scene_->level->yards) return;
    for_share(random_, doors_.size(), scene_->level->yards->toggle, [&](std::uint32_t door) {
        doors_[door].occluder.enabled = !doors_[door].occluder.enabled;
        step.changes.emplace_back(doors_[door]);
    });
}

}  // namespace purview::bench
