// What a simulated game asks the engine about the surroundings of an object.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "purview/command.hpp"

namespace purview::bench {

enum class QueryKind : std::uint8_t { within_sphere, within_box, nearest, reach };

/// In the order of the enumerators.
inline constexpr std::array<std::string_view, 4> query_names{"within_sphere", "within_box", "nearest", "reach"};

struct Query {
    [[nodiscard]] Command as_command() const {
        const auto corner = [this](float offset) { return Vec3{point.x + offset, point.y + offset, point.z + offset}; };
        switch (kind) {
            case QueryKind::within_sphere: return command::WithinSphere{point, size, scope};
            case QueryKind::within_box: return command::WithinBox{corner(-size), corner(size), scope};
            case QueryKind::nearest: return command::Nearest{point, count, scope};
            case QueryKind::reach: break;
        }
        return command::Reach{object, network, level};
    }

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
