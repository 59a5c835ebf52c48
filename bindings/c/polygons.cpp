// The polygon tools, and the builders of reach networks.
#include "bindings/c/boundary.hpp"
#include "purview/jumps.hpp"
#include "purview/polygon.hpp"

using namespace purview;
using namespace purview::c;

namespace {

Polygon read_polygon(purview_polygon polygon, std::string_view name = "polygon") {
    const std::span<const Vec2> corners = unpack(polygon, name);
    return {corners.begin(), corners.end()};
}

Jump read_jump(const purview_jump& given) {
    return {given.run_speed, given.jump_speed, given.gravity, given.max_drop, given.segments};
}

std::vector<Jump> read_jumps(const purview_jump* const* jumps, std::size_t count) {
    return read_structs(jumps, count, "jumps",
                        [](const purview_jump& jump, const std::string& /*name*/) { return read_jump(jump); });
}

template <class Call>
purview_status guard_polygon(purview_polygon** out, Call call) {
    return guard_result(out, call, [](Parcel& parcel, const Polygon& polygon) { return parcel.polygon(polygon); });
}

}  // namespace

purview_status purview_polygon_check(purview_polygon polygon) {
    return guard([&] { return check_polygon(unpack(polygon, "polygon")); });
}

purview_status purview_polygon_offset(purview_polygon polygon, purview_vec2 by, purview_polygon** result) {
    return guard_polygon(result, [&] { return offset(read_polygon(polygon), unpack(by)); });
}

purview_status purview_polygon_scale(purview_polygon polygon, purview_vec2 factors, purview_vec2 pivot,
                                     purview_polygon** result) {
    return guard_polygon(result, [&] { return scale(read_polygon(polygon), unpack(factors), unpack(pivot)); });
}

purview_status purview_polygon_mirror(purview_polygon polygon, purview_flip flip, purview_vec2 pivot,
                                      purview_polygon** result) {
    return guard_polygon(
        result, [&] { return mirror(read_polygon(polygon), read_enum(flip, Flip::up_down, "flip"), unpack(pivot)); });
}

purview_status purview_polygon_reverse(purview_polygon polygon, purview_polygon** result) {
    return guard_polygon(result, [&] { return purview::reverse(read_polygon(polygon)); });
}

purview_status purview_polygon_join(purview_polygon first, purview_polygon second, purview_polygon** result) {
    return guard_polygon(result, [&] { return join(read_polygon(first, "first"), read_polygon(second, "second")); });
}

purview_status purview_polygon_merge(purview_polygon first, purview_polygon second, purview_polygon** result) {
    return guard_polygon(result,
                         [&] { return purview::merge(read_polygon(first, "first"), read_polygon(second, "second")); });
}

purview_status purview_polygon_grow(purview_polygon polygon, float distance, purview_polygon** result) {
    return guard_polygon(result, [&] { return grow(read_polygon(polygon), distance); });
}

purview_status purview_jump_curve(const purview_jump* jump, purview_polygon** curve) {
    return guard_polygon(curve, [&] { return jump_curve(read_jump(read_struct(jump, "jump"))); });
}

purview_status purview_platform_network(purview_surface platform, const purview_jump* const* jumps, size_t count,
                                        purview_reach_network** network) {
    return guard_result(
        network,
        [&] { return platform_network({unpack(platform.min), unpack(platform.max)}, read_jumps(jumps, count)); },
        [](Parcel& parcel, const ReachNetwork& built) { return parcel.network(built); });
}

purview_status purview_jump_sensors(const purview_jump* const* jumps, size_t count, purview_sensors** sensors) {
    return guard_result(
        sensors, [&] { return jump_sensors(read_jumps(jumps, count)); },
        [](Parcel& parcel, const JumpSensors& built) {
            return purview_sensors{sizeof(purview_sensors), parcel.one(parcel.network(built.left)),
                                   parcel.one(parcel.network(built.right))};
        });
}
