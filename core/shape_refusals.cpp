// The checks on shapes, cameras and queries.
#include <algorithm>
#include <initializer_list>
#include <string>

#include "core/refusals.hpp"
#include "purview/polygon.hpp"

namespace purview::detail {
namespace {

/// Keeps the first fault among several values. It makes no words until there is one.
class FaultFinder {
public:
    using Numbers = std::initializer_list<float>;

    FaultFinder& require(bool holds, std::string_view what, Numbers numbers, std::string_view demand) {
        if (holds || !fault_.empty()) return *this;
        std::string listed;
        for (const float number : numbers) listed += (listed.empty() ? "" : ", ") + text(number);
        fault_.append(what).append(numbers.size() == 1 ? " " + listed : " (" + listed + ")").append(demand);
        return *this;
    }
    FaultFinder& legal(std::string_view what, Numbers numbers) {
        const bool holds = std::ranges::all_of(numbers, [](float number) { return is_legal(number); });
        return require(holds, what, numbers, " must be finite and within 1e12");
    }
    FaultFinder& point(std::string_view what, Vec3 point) { return legal(what, {point.x, point.y, point.z}); }
    FaultFinder& positive(std::string_view what, Numbers numbers) {
        return legal(what, numbers).require(std::min(numbers) > 0, what, numbers, " must be above 0");
    }
    FaultFinder& not_negative(std::string_view what, float number) {
        return legal(what, {number}).require(number >= 0, what, {number}, " must not be negative");
    }

    template <class Subject>
    Status status(Subject subject) const {
        return fault_.empty() ? Status{} : invalid(subject() + ": " + fault_);
    }
    Status status(const char* subject) const {
        return status([&] { return std::string{subject}; });
    }

private:
    std::string fault_;
};

void inspect(FaultFinder& finder, const SphereVolume& sphere) {
    finder.point("center", sphere.center).positive("radius", {sphere.radius});
}

void inspect(FaultFinder& finder, const BoxVolume& box) {
    const auto [x, y, z, w] = box.rotation;
    finder.point("center", box.center)
        .positive("half size", {box.half_size.x, box.half_size.y, box.half_size.z})
        .legal("rotation", {x, y, z, w})
        .require(box.rotation != Quaternion{0, 0, 0, 0}, "rotation", {x, y, z, w}, " has no length");
}

Status check_plane(const std::string& subject, Plane plane) {
    return plane <= Plane::xz ? Status{} : invalid(subject + ": the plane must be xy or xz");
}

}  // namespace

Status check_volumes(IdentityId id, std::span<const Volume> volumes) {
    if (volumes.size() > limits::volumes) return past_limit(id, limits::volumes, "volumes");
    for (std::size_t index = 0; index < volumes.size(); ++index) {
        FaultFinder finder;
        std::visit([&](const auto& volume) { inspect(finder, volume); }, volumes[index]);
        Status status = finder.status([&] { return name(id) + ": volumes[" + std::to_string(index) + "]"; });
        if (!status.ok()) return status;
    }
    return {};
}

Status check_network(IdentityId id, const ReachNetwork& network) {
    if (network.levels.size() > limits::levels) return past_limit(id, limits::levels, "levels in a reach network");
    const auto check_level = [&](std::size_t level) {
        const Status status = check_polygon(network.levels[level]);
        if (status.ok()) return Status{};
        return Status{status.code(),
                      name(id) + ": levels[" + std::to_string(level) + "]: " + std::string{status.message()}};
    };
    for (std::size_t level = 0; level < network.levels.size(); ++level) {
        if (network.levels[level].size() > limits::vertices) return check_level(level);
    }
    for (std::size_t level = 0; level < network.levels.size(); ++level) {
        if (Status status = check_level(level); !status.ok()) return status;
    }
    return check_plane(name(id), network.plane);
}

Status check_surface(IdentityId id, const Surface& surface) {
    const auto [min, max] = surface;
    return FaultFinder{}
        .legal("the surface's min", {min.x, min.y})
        .legal("the surface's max", {max.x, max.y})
        .require(min.x <= max.x && min.y <= max.y, "the surface's min", {min.x, min.y}, " must not be above its max")
        .status([&] { return name(id); });
}

Status check_camera(GroupId id, const Camera& camera) {
    const Status status = FaultFinder{}
                              .positive("the camera's viewport", {camera.viewport.x, camera.viewport.y})
                              .not_negative("the camera's padding", camera.padding)
                              .require(camera.smoothing > 0 && camera.smoothing <= 1, "the camera's smoothing",
                                       {camera.smoothing}, " must be above 0 and at most 1")
                              .status([&] { return name(id); });
    return status.ok() ? check_plane(name(id), camera.plane) : status;
}

Status check_sphere_query(Vec3 center, float radius) {
    return FaultFinder{}.point("center", center).not_negative("radius", radius).status("within_sphere");
}

Status check_box(const char* call, Vec3 min, Vec3 max) {
    const bool is_ordered = min.x <= max.x && min.y <= max.y && min.z <= max.z;
    return FaultFinder{}
        .point("min", min)
        .point("max", max)
        .require(is_ordered, "min", {min.x, min.y, min.z}, " must not be above max")
        .status(call);
}

Status check_nearest_query(Vec3 point) { return FaultFinder{}.point("point", point).status("nearest"); }

}  // namespace purview::detail
