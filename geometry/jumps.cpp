#include "purview/jumps.hpp"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <string>
#include <utility>

#include "geometry/arguments.hpp"
#include "geometry/vectors.hpp"

namespace purview {
namespace geometry {
namespace {

/// A level of a platform network has two falls and two drops, and a corner more on each side.
constexpr unsigned most_segments = (limits::vertices - 2) / 4;

Status check_jump(const Jump& jump) {
    for (const auto& [name, value] : {std::pair{"run_speed", jump.run_speed}, {"gravity", jump.gravity}}) {
        if (!in_range(value) || value <= 0) return invalid(std::string{name} + " must be above 0, and at most 1e12");
    }
    for (const auto& [name, value] : {std::pair{"jump_speed", jump.jump_speed}, {"max_drop", jump.max_drop}}) {
        if (!in_range(value) || value < 0) return invalid(std::string{name} + " must be from 0 to 1e12");
    }
    if (jump.jump_speed == 0 && jump.max_drop == 0) return invalid("jump_speed and max_drop are both 0");
    if (jump.segments == 0 || jump.segments > most_segments) {
        return Status{jump.segments == 0 ? StatusCode::invalid_argument : StatusCode::limit_exceeded,
                      "segments is " + std::to_string(jump.segments) + ", but must be from 1 to " +
                          std::to_string(most_segments)};
    }
    return {};
}

/// The points of a flight, at equal times within each of its parts.
class Flight {
public:
    explicit Flight(const Jump& jump) {
        const double up = jump.jump_speed, gravity = jump.gravity, drop = jump.max_drop, steps = jump.segments;
        const double rise_time = up / gravity, height = up * rise_time / 2;
        if (up > 0) {
            apex_ = jump.segments;
            for (unsigned step = 1; step <= 2 * jump.segments; ++step) {
                const double share = step / steps;
                points_.emplace_back(jump.run_speed * rise_time * share, height * share * (2 - share));
            }
        }
        if (drop > 0) {
            const double drop_time = 2 * drop / (up + std::sqrt(up * up + 2 * gravity * drop));
            for (unsigned step = 1; step <= jump.segments; ++step) {
                const double time = drop_time * (step / steps);
                points_.emplace_back(jump.run_speed * (2 * rise_time + time), -time * (up + gravity * time / 2));
            }
            points_.back().y() = -drop;
        }
    }

    [[nodiscard]] std::vector<Vec2> whole() const { return placed(0, {}, 1); }
    /// From the apex on, for a take-off at `start` to the right (1) or to the left (-1).
    [[nodiscard]] std::vector<Vec2> falling(Vec2 start, double facing) const { return placed(apex_, start, facing); }

private:
    [[nodiscard]] std::vector<Vec2> placed(std::size_t first, Vec2 start, double facing) const {
        std::vector<Vec2> curve;
        for (std::size_t index = first; index < points_.size(); ++index)
            curve.push_back(rounded(widened(start) + points_[index].cwiseProduct(Point{facing, 1.0})));
        return curve;
    }

    std::vector<Point> points_{Point{0.0, 0.0}};
    std::size_t apex_ = 0;
};

Result<Polygon> platform_level(const Surface& platform, const Jump& jump) {
    const Flight flight{jump};
    std::vector<Vec2> left = flight.falling({platform.min.x, platform.max.y}, -1);
    std::ranges::reverse(left);
    return join(flight.falling(platform.max, 1), left);
}

Result<Polygon> right_sensor_level(Jump jump) {
    if (jump.jump_speed == 0) return invalid("a sensor needs a jump_speed above 0");
    jump.max_drop = 0;
    const std::vector<Vec2> fall = Flight{jump}.falling({}, 1);
    return join(fall, {{0, 0}, {0, fall.front().y}});
}

template <class MakeLevel>
Result<ReachNetwork> network_of(const std::vector<Jump>& jumps, MakeLevel make_level) {
    if (jumps.empty()) return invalid("a network needs at least one jump");
    if (jumps.size() > limits::levels) {
        return Status{StatusCode::limit_exceeded, std::to_string(jumps.size()) + " jumps are past the limit of " +
                                                      std::to_string(limits::levels) + " levels"};
    }
    ReachNetwork network;
    for (const Jump& jump : jumps) {
        const std::string subject = "jump " + std::to_string(network.levels.size());
        if (Status status = check_jump(jump); !status.ok()) return about(subject, status);
        Result<Polygon> level = make_level(jump);
        if (!level.ok()) return about(subject, level);
        network.levels.push_back(std::move(level).value());
    }
    return network;
}

}  // namespace
}  // namespace geometry

Result<std::vector<Vec2>> jump_curve(const Jump& jump) {
    if (Status status = geometry::check_jump(jump); !status.ok()) return status;
    std::vector<Vec2> curve = geometry::Flight{jump}.whole();
    if (!std::ranges::all_of(curve, [](Vec2 point) { return geometry::in_range(point); }))
        return geometry::out_of_range("the height and the range of the jump");
    return curve;
}

Result<ReachNetwork> platform_network(const Surface& platform, const std::vector<Jump>& jumps) {
    if (!geometry::in_range(platform.min) || !geometry::in_range(platform.max))
        return geometry::out_of_range("the corners of the platform");
    if (platform.min.x > platform.max.x || platform.min.y > platform.max.y)
        return geometry::invalid("the platform's min is beyond its max");
    return geometry::network_of(jumps, [&](const Jump& jump) { return geometry::platform_level(platform, jump); });
}

Result<JumpSensors> jump_sensors(const std::vector<Jump>& jumps) {
    const Result<ReachNetwork> right = geometry::network_of(jumps, geometry::right_sensor_level);
    if (!right.ok()) return right.status();
    JumpSensors sensors{.left = right.value(), .right = right.value()};
    for (Polygon& level : sensors.left.levels) level = mirror(level).value();
    return sensors;
}

}  // namespace purview
