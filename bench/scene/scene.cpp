#include "bench/scene/scene.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <string_view>

#include "formats/input_error.hpp"
#include "purview/limits.hpp"

namespace purview::bench {

using formats::InputError;

namespace {

constexpr std::uint64_t most_list_entries = 100'000'000, most_shape_parts = 100'000'000;

/// Too large a count stops at the type's limit, which is still too large for `settle`.
std::uint32_t saturated(double count) {
    return static_cast<std::uint32_t>(std::min<double>(count, std::numeric_limits<std::uint32_t>::max()));
}

/// By Newton's method, since `std::cbrt` rounds differently from one library to the next.
double cube_root(double volume) {
    double side = std::sqrt(volume);
    for (int round = 0; round < 64; ++round) side = (2 * side + volume / (side * side)) / 3;
    return side;
}

void scale_count(std::uint32_t& count, double factor) {
    if (count != 0) count = std::max(portion(count, factor), 1U);
}

void scale_area(Area& area, double factor) {
    area.extent = static_cast<float>(area.extent * (area.height ? std::sqrt(factor) : cube_root(factor)));
}

void check_limit(const Scene& scene, std::uint64_t amount, std::uint64_t limit, std::string_view what) {
    if (amount <= limit) return;
    const bool may_be_saturated = amount >= std::numeric_limits<std::uint32_t>::max();
    throw InputError{scene.name + (may_be_saturated ? ": at least " : ": ") + std::to_string(amount) + " " +
                     std::string{what} + " are more than the limit of " + std::to_string(limit)};
}

void check_extent(const Scene& scene, const Area& area) {
    check_limit(scene, static_cast<std::uint64_t>(area.extent), static_cast<std::uint64_t>(limits::coordinate),
                "units of extent");
}

void check_level(const Scene& scene) {
    if (!scene.level || !scene.level->yards) return;
    const Yards& yards = *scene.level->yards;
    check_limit(scene, yards.across(), 1'000, "yards across");
    // A quad has up to four vertices.
    check_limit(scene, yards.triangles(), limits::mesh_size / 2, "triangles");
    check_limit(scene, ((2 * yards.across() * yards.across()) + 1) * scene.spaces, limits::occluders,
                "places for occluders");
}

std::uint64_t volumes_and_corners(const ShapeInfo& shapes) {
    std::uint64_t count = shapes.volumes.size();
    for (const auto& [id, network] : shapes.networks) {
        for (const Polygon& polygon : network.levels) count += polygon.size();
    }
    return count;
}

/// Players are dealt out among the spaces in turn, so a stretch of each space's is one stretch of all.
void settle_owners(const Scene& scene, Population& population) {
    Owners& owners = population.owners;
    const std::uint32_t in_a_space = std::max(scene.players / scene.spaces, 1U);
    const std::uint32_t first = std::min(portion(in_a_space, owners.from), in_a_space - 1);
    owners.first = first * scene.spaces;
    owners.end = std::max(portion(in_a_space, owners.to), first + 1) * scene.spaces;
    population.count = portion(owners.end - owners.first, population.per_player);
}

}  // namespace

std::uint32_t portion(std::uint64_t count, double share) {
    return saturated(std::round(static_cast<double>(count) * share));
}

std::uint64_t identity_count(const Population& population) {
    if (population.viewpoints) return 0;
    std::uint64_t count = population.count;
    for (const Component& component : population.components) count += portion(population.count, component.share);
    return count;
}

std::uint64_t identity_count(const Scene& scene) {
    std::uint64_t count = 0;
    for (const Population& population : scene.populations) count += identity_count(population);
    return count;
}

std::uint64_t object_count(const Scene& scene) {
    std::uint64_t count = 0;
    for (const Population& population : scene.populations) count += population.viewpoints ? 0 : population.count;
    return count;
}

bool uses_shapes(const Scene& scene) {
    return scene.level || !scene.queries.empty() ||
           std::ranges::any_of(scene.groups, [](const Groups& groups) { return groups.camera.has_value(); }) ||
           std::ranges::any_of(scene.populations, [](const Population& one) { return one.shapes != nullptr; });
}

void settle(Scene& scene) {
    std::uint64_t list_entries = 0, cluster_count = 0, viewpoints = 0, shape_parts = 0;
    for (Population& population : scene.populations) {
        if (population.per_player != 0) settle_owners(scene, population);
        if (const std::optional<Parentage>& parent = population.parent; parent && parent->per_parent != 0) {
            population.count = portion(scene.populations[parent->population].count, parent->per_parent);
        }
        const Lists& lists = population.lists;
        list_entries +=
            std::uint64_t{portion(identity_count(population), lists.share)} * (lists.whitelist + lists.blacklist);
        if (population.viewpoints) viewpoints += population.count;
        if (population.shapes) shape_parts += population.count * volumes_and_corners(*population.shapes);
        check_extent(scene, population.placement.area);
    }
    for (const Clusters& clusters : scene.clusters) {
        cluster_count += clusters.count;
        check_extent(scene, clusters.area);
    }
    for (const Groups& groups : scene.groups) {
        check_limit(scene, std::uint64_t{groups.count} * scene.spaces, limits::players, "groups of one kind");
    }
    check_level(scene);
    check_limit(scene, scene.players, limits::players, "players");
    check_limit(scene, viewpoints, limits::identities, "viewpoints");
    check_limit(scene, identity_count(scene), limits::identities, "identities");
    check_limit(scene, cluster_count, limits::identities, "clusters");
    list_entries += std::uint64_t{portion(scene.players, scene.sessions.handed_off)} * scene.sessions.seen;
    check_limit(scene, list_entries, most_list_entries, "list entries");
    check_limit(scene, shape_parts, most_shape_parts, "volumes and corners");
}

void set_spaces(Scene& scene, std::uint32_t spaces) {
    scene.players = portion(scene.players / scene.spaces, spaces);
    for (Population& population : scene.populations)
        population.count = portion(population.count / scene.spaces, spaces);
    scene.spaces = spaces;
    settle(scene);
}

Scene scaled(Scene scene, double factor) {
    if (scene.spaces > 1) {
        const std::uint32_t spaces = portion(scene.spaces, factor);
        factor *= scene.spaces;
        set_spaces(scene, std::max(spaces, 1U));
        if (spaces != 0) return scene;
    }
    scale_count(scene.players, factor);
    if (scene.level && scene.level->yards) scene.level->yards->extent *= static_cast<float>(std::sqrt(factor));
    for (Groups& groups : scene.groups) scale_count(groups.count, factor);
    for (Clusters& clusters : scene.clusters) {
        scale_count(clusters.count, factor);
        scale_area(clusters.area, factor);
    }
    for (Population& population : scene.populations) {
        scale_count(population.count, factor);
        scale_area(population.placement.area, factor);
    }
    settle(scene);
    return scene;
}

}  // namespace purview::bench
