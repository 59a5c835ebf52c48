// The ops that set shapes and cameras, and those that ask what is where.
#include <cstddef>
#include <utility>

#include "cli/trace/ops/ops.hpp"

namespace purview::cli {
namespace {

NetworkId network_of(const JsonValue& line) { return find_id<NetworkId>(line, "network").value_or(NetworkId{}); }

Action set_volumes(const JsonValue& line, ArgumentReader& arguments) {
    const IdentityId id = identity_with(line, "volumes");
    return calling(&Engine::set_volumes, id, arguments.volumes(line.at("volumes")));
}

Action set_reach(const JsonValue& line, ArgumentReader& arguments) {
    line.allow_keys({"op", "id", "network", "plane", "levels"});
    const auto id = id_at<IdentityId>(line, "id");
    const NetworkId network = network_of(line);
    return calling(&Engine::set_reach, id, network, arguments.reach_network(line));
}

Action set_surface(const JsonValue& line, ArgumentReader& arguments) {
    line.allow_keys({"op", "id", "min", "max"});
    const auto id = id_at<IdentityId>(line, "id");
    std::optional<Surface> surface;
    if (line.find("min") || line.find("max")) surface = arguments.surface(line);
    return calling(&Engine::set_surface, id, surface);
}

Action set_camera(const JsonValue& line, ArgumentReader& arguments) {
    line.allow_keys({"op", "group", "viewport", "plane", "padding", "smoothing"});
    const auto group = id_at<GroupId>(line, "group");
    // A line with settings and no viewport is a slip, and not a removal.
    std::optional<Camera> settings;
    if (line.find("viewport") || line.find("plane") || line.find("padding") || line.find("smoothing")) {
        settings = arguments.camera(line);
    }
    return calling(&Engine::set_camera, group, settings);
}

template <class Method, class... Arguments>
Query querying(Method method, const Arguments&... arguments) {
    return {[=](Session& session) -> Result<Query::Found> {
        auto found = (session.engine().*method)(arguments...);
        if (!found.ok()) return found.status();
        return Query::Found{std::move(found).value()};
    }};
}

Action camera(const JsonValue& line, ArgumentReader& /*arguments*/) {
    line.allow_keys({"op", "group"});
    return querying(&Engine::camera, id_at<GroupId>(line, "group"));
}

QueryScope scope_of(const JsonValue& line, ArgumentReader& arguments) {
    QueryScope scope;
    if (const auto space = find_id<SpaceId>(line, "space")) scope.space = *space;
    if (const auto value = line.find("layer_mask")) scope.layer_mask = arguments.layer_mask(*value);
    return scope;
}

Action reach(const JsonValue& line, ArgumentReader& arguments) {
    line.allow_keys({"op", "id", "network", "level"});
    const auto id = id_at<IdentityId>(line, "id");
    const NetworkId network = network_of(line);
    return querying(&Engine::reach, id, network, arguments.level(line.at("level")));
}

Action within_sphere(const JsonValue& line, ArgumentReader& arguments) {
    line.allow_keys({"op", "center", "radius", "space", "layer_mask"});
    const Vec3 center = arguments.position(line.at("center"));
    const float radius = arguments.length(line.at("radius"));
    return querying(&Engine::within_sphere, center, radius, scope_of(line, arguments));
}

Action within_box(const JsonValue& line, ArgumentReader& arguments) {
    line.allow_keys({"op", "min", "max", "space", "layer_mask"});
    const Vec3 min = arguments.position(line.at("min")), max = arguments.position(line.at("max"));
    return querying(&Engine::within_box, min, max, scope_of(line, arguments));
}

Action nearest(const JsonValue& line, ArgumentReader& arguments) {
    line.allow_keys({"op", "point", "count", "space", "layer_mask"});
    const Vec3 point = arguments.position(line.at("point"));
    const std::size_t count = arguments.count(line.at("count"));
    return querying(&Engine::nearest, point, count, scope_of(line, arguments));
}

}  // namespace

std::vector<Op> shape_ops() {
    return {
        {"set_volumes", set_volumes},     {"set_reach", set_reach},   {"set_surface", set_surface},
        {"set_camera", set_camera},       {"camera", camera},         {"reach", reach},
        {"within_sphere", within_sphere}, {"within_box", within_box}, {"nearest", nearest},
    };
}

}  // namespace purview::cli
