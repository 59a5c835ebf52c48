#include "bench/scene/keys/shapes.hpp"

#include "bench/scene/fields.hpp"
#include "formats/input_error.hpp"
#include "purview/engine.hpp"

namespace purview::bench {

using formats::ArgumentReader, formats::InputError, formats::JsonValue;

namespace {

/// An engine judges each shape, so that what it would refuse is reported with its place. `set` gets the engine, which
/// has the object 0.
template <class Set>
void judge_shape(const JsonValue& value, const ArgumentReader& arguments, const Set& set) {
    if (const auto& fault = arguments.out_of_range()) throw InputError{*fault};
    Engine judge = Engine::create({.threads = 1}).value();
    judge.spawn({}).check();
    const Status verdict = set(judge);
    if (verdict.ok()) return;
    // The judge's own object or group means nothing to the scene's author.
    std::string_view cause = verdict.message();
    for (const std::string_view subject : {"identity 0: ", "group 0: "}) {
        if (cause.starts_with(subject)) cause.remove_prefix(subject.size());
    }
    value.fail(cause);
}

void read_reach_query(const JsonValue& object, const Population& askers, Query& query) {
    object.allow_keys({"type", "from", "share", "network", "level"});
    if (!askers.shapes || askers.shapes->networks.empty()) object.at("from").fail(R"(this population has no "reach")");
    const auto& networks = askers.shapes->networks;
    if (const auto value = object.find("network")) query.network = {value->whole(0, networks.size() - 1)};
    const std::size_t levels = networks[query.network.value].second.levels.size();
    if (const auto value = object.find("level")) query.level = static_cast<unsigned>(value->whole(0, levels - 1));
}

}  // namespace

std::shared_ptr<const ShapeInfo> read_shapes(const JsonValue& population, ArgumentReader& arguments) {
    const auto volumes = population.find("volumes"), reach = population.find("reach"),
               surface = population.find("surface");
    if (!volumes && !reach && !surface) return nullptr;
    ShapeInfo shapes;
    if (volumes) {
        shapes.volumes = arguments.read<std::vector<Volume>>(*volumes);
        judge_shape(*volumes, arguments, [&](Engine& judge) { return judge.set_volumes({}, shapes.volumes); });
    }
    if (reach) {
        for (const JsonValue& object : at_most(reach->items(), limits::networks, "networks")) {
            const auto network = arguments.read<ReachNetwork>(object);
            if (network.levels.empty()) object.at("levels").fail("give at least one polygon");
            judge_shape(object, arguments, [&](Engine& judge) { return judge.set_reach({}, {}, network); });
            shapes.networks.emplace_back(NetworkId{shapes.networks.size()}, network);
        }
    }
    if (surface) {
        shapes.surface = arguments.read<Surface>(*surface);
        judge_shape(*surface, arguments, [&](Engine& judge) { return judge.set_surface({}, shapes.surface); });
    }
    return std::make_shared<const ShapeInfo>(std::move(shapes));
}

Camera read_group_camera(const JsonValue& object, ArgumentReader& arguments) {
    const auto camera = arguments.read<Camera>(object);
    judge_shape(object, arguments, [&](Engine& judge) { return judge.set_camera({}, camera); });
    return camera;
}

Queries read_queries(const JsonValue& object, ArgumentReader& arguments, const Scene& scene,
                     std::span<const std::string_view> populations) {
    Queries queries{.population = object.selector("from").one_of("population", populations)};
    const Population& askers = scene.populations[queries.population];
    if (askers.viewpoints) object.at("from").fail("viewpoints ask no queries");
    read_share(object, "share", queries.share);
    Query& query = queries.query;
    query.kind = static_cast<QueryKind>(object.selector("type").one_of("query", query_names));
    switch (query.kind) {
        case QueryKind::within_sphere:
            object.allow_keys({"type", "from", "share", "layer_mask", "radius"});
            query.size = static_cast<float>(object.at("radius").number(0, longest_stride));
            break;
        case QueryKind::within_box:
            object.allow_keys({"type", "from", "share", "layer_mask", "half_size"});
            query.size = static_cast<float>(object.at("half_size").number(0, longest_stride));
            break;
        case QueryKind::nearest:
            object.allow_keys({"type", "from", "share", "layer_mask", "count"});
            query.count = arguments.count(object.at("count"));
            break;
        case QueryKind::reach: read_reach_query(object, askers, query); break;
    }
    if (const auto mask = object.find("layer_mask")) query.scope.layer_mask = arguments.layer_mask(*mask);
    return queries;
}

}  // namespace purview::bench
