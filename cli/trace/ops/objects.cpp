// The ops that make objects, place them and remove them.
#include "cli/trace/ops/ops.hpp"

namespace purview::cli {
namespace {

/// The fields that `spawn` and `spawn_component` share. `make` gets the engine and the finished options.
template <class Options, class Make>
Change spawning(const JsonValue& line, ArgumentReader& arguments, Options options, Make make) {
    options.owner = find_id<PlayerId>(line, "owner");
    read_flag(line, "anchor", options.anchor);
    options.whitelist = arguments.ids<PlayerId>(line, "whitelist");
    options.blacklist = arguments.ids<PlayerId>(line, "blacklist");
    return with_rule_set(find_name(line, "rule_set"),
                         [options = std::move(options), make](Engine& engine, std::optional<RuleSetId> id) mutable {
                             options.rule_set = id;
                             return make(engine, options);
                         });
}

/// The fields that `spawn` and `set_parent` share.
template <class Options>
void read_parent_options(const JsonValue& line, Options& options) {
    read_flag(line, "follows_parent", options.follows_parent);
    read_flag(line, "survives_parent", options.survives_parent);
    read_flag(line, "reveals_ancestors", options.reveals_ancestors);
}

Action spawn(const JsonValue& line, ArgumentReader& arguments) {
    line.allow_keys({"op", "id", "position", "layer", "parent", "owner", "rule_set", "anchor", "whitelist", "blacklist",
                     "space", "follows_parent", "survives_parent", "reveals_ancestors"});
    const auto id = id_at<IdentityId>(line, "id");
    SpawnOptions options{.parent = find_id<IdentityId>(line, "parent")};
    if (const auto value = line.find("position")) options.position = arguments.position(*value);
    if (const auto value = line.find("layer")) options.layer = arguments.layer(*value);
    if (const auto space = find_id<SpaceId>(line, "space")) options.space = *space;
    read_parent_options(line, options);
    return spawning(line, arguments, std::move(options),
                    [id](Engine& engine, const SpawnOptions& all) { return engine.spawn(id, all); });
}

Action spawn_component(const JsonValue& line, ArgumentReader& arguments) {
    line.allow_keys({"op", "id", "object", "owner", "rule_set", "anchor", "whitelist", "blacklist"});
    const auto id = id_at<IdentityId>(line, "id"), object = id_at<IdentityId>(line, "object");
    return spawning(line, arguments, ComponentOptions{}, [id, object](Engine& engine, const ComponentOptions& options) {
        return engine.spawn_component(id, object, options);
    });
}

Action despawn(const JsonValue& line, ArgumentReader& /*arguments*/) {
    line.allow_keys({"op", "id"});
    return calling(&Engine::despawn, id_at<IdentityId>(line, "id"));
}

Action move(const JsonValue& line, ArgumentReader& arguments) {
    const IdentityId id = identity_with(line, "position");
    return Move{id, arguments.position(line.at("position"))};
}

Action set_layer(const JsonValue& line, ArgumentReader& arguments) {
    const IdentityId id = identity_with(line, "layer");
    return calling(&Engine::set_layer, id, arguments.layer(line.at("layer")));
}

Action set_space(const JsonValue& line, ArgumentReader& /*arguments*/) {
    const IdentityId id = identity_with(line, "space");
    return calling(&Engine::set_space, id, id_at<SpaceId>(line, "space"));
}

Action set_parent(const JsonValue& line, ArgumentReader& /*arguments*/) {
    line.allow_keys({"op", "id", "parent", "follows_parent", "survives_parent", "reveals_ancestors"});
    const auto id = id_at<IdentityId>(line, "id");
    ParentOptions options;
    read_parent_options(line, options);
    return calling(&Engine::set_parent, id, find_id<IdentityId>(line, "parent"), options);
}

Action name_subject(const JsonValue& line, ArgumentReader& /*arguments*/) {
    line.allow_keys({"op", "id", "player", "space", "name"});
    std::vector<Naming> namings;
    const std::string name{line.at("name").text()};
    if (const auto id = find_id<IdentityId>(line, "id")) namings.push_back({*id, name});
    if (const auto player = find_id<PlayerId>(line, "player")) namings.push_back({*player, name});
    if (const auto space = find_id<SpaceId>(line, "space")) namings.push_back({*space, name});
    if (namings.size() != 1) line.fail(R"(give exactly one of "id", "player" and "space")");
    return std::move(namings.front());
}

}  // namespace

std::vector<Op> object_ops() {
    return {
        {"move", move},
        {"spawn", spawn},
        {"despawn", despawn},
        {"spawn_component", spawn_component},
        {"set_layer", set_layer},
        {"set_space", set_space},
        {"set_parent", set_parent},
        {"name", name_subject},
    };
}

}  // namespace purview::cli
