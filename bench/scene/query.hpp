// What a simulated game asks the engine about the surroundings of an object.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "purview/geometry.hpp"
#include "purview/ids.hpp"
#include "purview/options.hpp"

namespace purview::bench {

enum class QueryKind : std::uint8_t { within_sphere, within_box, nearest, reach };

/// In the order of the enumerators.
inline constexpr std::array<std::string_view, 4> query_names{"within_sphere", "within_box", "nearest", "reach"};

struct Query {
    /// The corners of the box.
    [[nodiscard]] Vec3 min() const { return {point.x - size, point.y - size, point.z - size}; }
    [[nodiscard]] Vec3 max() const { return {point.x + size, point.y + size, point.z + size}; }

    QueryKind kind = QueryKind::within_sphere;
    /// The one that asks, and where it stands.
    IdentityId object{};
    Vec3 point{};
    QueryScope scope{};
    /// The sphere's radius, or half of the box's side.
    float size = 0;
    /// For `nearest`.
    std::uint32_t count = 0;
    /// For `reach`.
    NetworkId network{};
    unsigned level = 0;
};

}  // namespace purview::bench
