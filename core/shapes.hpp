// The volumes, reach networks and surfaces that objects carry, ready for testing.
#pragma once

#include <array>
#include <optional>
#include <span>

#include "core/raster.hpp"
#include "core/side_table.hpp"
#include "core/slots.hpp"
#include "purview/shapes.hpp"

namespace purview::detail {

/// Widens a bound on a shape by more than its predicate can round in the shape's favour, underflow included.
constexpr float with_slack(float length) { return (length * 1.00001F) + 1e-18F; }

/// A trigger volume.
class Solid {
public:
    explicit Solid(const Volume& volume);

    [[nodiscard]] const Volume& volume() const { return volume_; }
    /// `offset` is from the object's position, and the volume grows by `margin`.
    [[nodiscard]] bool contains(Vec3 offset, float margin) const;
    /// Without a margin, it contains no longer offset.
    [[nodiscard]] float extent() const;

private:
    Volume volume_;
    /// A box's rotation matrix, by rows.
    std::array<float, 9> rotation_{};
};

/// One level of a reach network.
struct Outline {
    struct Edge {
        Vec2 from, step;
        float length = 0;
    };

    Outline(const Polygon& polygon, std::pmr::memory_resource* memory);

    /// One for each corner, and then the first again, so that each is followed by one that starts at its end.
    Vector<Edge> edges;
    /// The bounding box.
    Vec2 low, high;
    /// No corner is farther from the object.
    float extent = 0;
    Raster raster;
};

struct Network {
    NetworkId id;
    Plane plane = Plane::xy;
    Vector<Outline> levels;
};

constexpr Vec2 project(Vec3 point, Plane plane) { return {point.x, plane == Plane::xy ? point.y : point.z}; }
constexpr Axes axes_of(Plane plane) { return plane == Plane::xy ? Axes::xy : Axes::xz; }
inline constexpr std::array all_planes{Plane::xy, Plane::xz};

/// By the head of each object.
class Shapes {
public:
    explicit Shapes(Pool& pool) : pool_{pool}, solids_{pool}, networks_{pool}, surfaces_{pool} {}

    [[nodiscard]] std::span<const Solid> solids(Slot head) const { return solids_[head]; }
    /// In ascending id.
    [[nodiscard]] std::span<const Network> networks(Slot head) const { return networks_[head]; }
    /// Null if there is none.
    [[nodiscard]] const Network* network(Slot head, NetworkId id) const;
    [[nodiscard]] const std::optional<Surface>& surface(Slot head) const { return surfaces_[head]; }
    /// How far the object's volumes and surface stretch from it. 0 only if it has neither.
    [[nodiscard]] float extent(Slot head) const;
    /// No outline in that plane has ever had a greater extent. 0 only if there has been none.
    [[nodiscard]] float greatest_outline(Plane plane) const {
        return greatest_outlines_[static_cast<std::size_t>(plane)];
    }
    [[nodiscard]] ShapeInfo describe(Slot head) const;
    /// It takes so many dependent loads to reach an object's edges. This starts one of them, counted from 0.
    static constexpr unsigned loads_to_edges = 5;
    void prefetch_outlines(Slot head, unsigned load) const;

    void set_volumes(Slot head, std::span<const Volume> volumes);
    void set_network(Slot head, NetworkId id, const ReachNetwork& network);
    void set_surface(Slot head, const std::optional<Surface>& surface);
    void forget(Slot head);

private:
    Pool& pool_;
    SideTable<Vector<Solid>, Slot> solids_;
    SideTable<Vector<Network>, Slot> networks_;
    SideTable<std::optional<Surface>, Slot> surfaces_;
    std::array<float, all_planes.size()> greatest_outlines_{};
};

}  // namespace purview::detail
