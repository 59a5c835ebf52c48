// The ops of the trace format. A new one is a function here, and a row in the table at the end.
#include <array>
#include <optional>
#include <utility>
#include <vector>

#include "bench/input/arguments.hpp"
#include "cli/trace/call.hpp"

namespace purview::cli {
namespace {

using bench::ArgumentReader;
using bench::JsonValue;

template <class Id>
Id id_at(const JsonValue& line, std::string_view key) {
    return Id{line.at(key).whole()};
}

template <class Id>
std::optional<Id> find_id(const JsonValue& line, std::string_view key) {
    const auto value = line.find(key);
    return value ? std::optional{Id{value->whole()}} : std::nullopt;
}

std::optional<std::string> find_name(const JsonValue& line, std::string_view key) {
    const auto value = line.find(key);
    return value ? std::optional{std::string{value->text()}} : std::nullopt;
}

std::vector<PlayerId> find_players(const JsonValue& line, std::string_view key) {
    std::vector<PlayerId> players;
    if (const auto list = line.find(key)) {
        for (const JsonValue& item : list->items()) players.push_back({item.whole()});
    }
    return players;
}

/// A call to a method of the engine, with arguments that are already known.
template <class Method, class... Arguments>
Change calling(Method method, Arguments... arguments) {
    return [=](Session& session) -> Status { return (session.engine().*method)(arguments...); };
}

/// What a rule set's name stands for is known only when the call is made. `make` gets the engine and the id.
template <class Make>
Change with_rule_set(std::optional<std::string> name, Make make) {
    return [name = std::move(name), make = std::move(make)](Session& session) mutable -> Status {
        const auto found = session.find_rule_set(name);
        return found.ok() ? make(session.engine(), found.value()) : found.status();
    };
}

/// The fields that `spawn` and `spawn_component` share. `make` gets the engine and the finished options.
template <class Options, class Make>
Change spawning(const JsonValue& line, Options options, Make make) {
    options.owner = find_id<PlayerId>(line, "owner");
    if (const auto value = line.find("anchor")) options.anchor = value->boolean();
    options.whitelist = find_players(line, "whitelist");
    options.blacklist = find_players(line, "blacklist");
    return with_rule_set(find_name(line, "rule_set"),
                         [options = std::move(options), make](Engine& engine, std::optional<RuleSetId> id) mutable {
                             options.rule_set = id;
                             return make(engine, options);
                         });
}

Action rule_set(const JsonValue& line, ArgumentReader& arguments) {
    line.allow_keys({"op", "name", "rules", "children_inherit"});
    return Change{[name = std::string{line.at("name").text()}, rules = arguments.rule_set(line)](Session& session) {
        return session.define_rule_set(name, rules);
    }};
}

Action default_rule_set(const JsonValue& line, ArgumentReader& /*arguments*/) {
    line.allow_keys({"op", "name"});
    return with_rule_set(find_name(line, "name"), std::mem_fn(&Engine::set_default_rule_set));
}

Action add_player(const JsonValue& line, ArgumentReader& /*arguments*/) {
    line.allow_keys({"op", "player"});
    return calling(&Engine::add_player, id_at<PlayerId>(line, "player"));
}

Action remove_player(const JsonValue& line, ArgumentReader& /*arguments*/) {
    line.allow_keys({"op", "player", "despawn_owned"});
    RemovePlayerOptions options;
    if (const auto value = line.find("despawn_owned")) options.despawn_owned = value->boolean();
    return calling(&Engine::remove_player, id_at<PlayerId>(line, "player"), options);
}

Action spawn(const JsonValue& line, ArgumentReader& arguments) {
    line.allow_keys(
        {"op", "id", "position", "layer", "parent", "owner", "rule_set", "anchor", "whitelist", "blacklist"});
    const auto id = id_at<IdentityId>(line, "id");
    SpawnOptions options{.parent = find_id<IdentityId>(line, "parent")};
    if (const auto value = line.find("position")) options.position = arguments.position(*value);
    if (const auto value = line.find("layer")) options.layer = arguments.layer(*value);
    return spawning(line, std::move(options),
                    [id](Engine& engine, const SpawnOptions& all) { return engine.spawn(id, all); });
}

Action spawn_component(const JsonValue& line, ArgumentReader& /*arguments*/) {
    line.allow_keys({"op", "id", "object", "owner", "rule_set", "anchor", "whitelist", "blacklist"});
    const auto id = id_at<IdentityId>(line, "id"), object = id_at<IdentityId>(line, "object");
    return spawning(line, ComponentOptions{}, [id, object](Engine& engine, const ComponentOptions& options) {
        return engine.spawn_component(id, object, options);
    });
}

Action despawn(const JsonValue& line, ArgumentReader& /*arguments*/) {
    line.allow_keys({"op", "id"});
    return calling(&Engine::despawn, id_at<IdentityId>(line, "id"));
}

/// For an op that takes an identity and one further field.
IdentityId subject(const JsonValue& line, std::string_view field) {
    line.allow_keys({"op", "id", field});
    return id_at<IdentityId>(line, "id");
}

Action move(const JsonValue& line, ArgumentReader& arguments) {
    const IdentityId id = subject(line, "position");
    return Move{id, arguments.position(line.at("position"))};
}

Action set_layer(const JsonValue& line, ArgumentReader& arguments) {
    const IdentityId id = subject(line, "layer");
    return calling(&Engine::set_layer, id, arguments.layer(line.at("layer")));
}

Action set_parent(const JsonValue& line, ArgumentReader& /*arguments*/) {
    const IdentityId id = subject(line, "parent");
    return calling(&Engine::set_parent, id, find_id<IdentityId>(line, "parent"));
}

Action set_owner(const JsonValue& line, ArgumentReader& /*arguments*/) {
    const IdentityId id = subject(line, "owner");
    return calling(&Engine::set_owner, id, find_id<PlayerId>(line, "owner"));
}

Action set_rule_set(const JsonValue& line, ArgumentReader& /*arguments*/) {
    const IdentityId id = subject(line, "rule_set");
    return with_rule_set(find_name(line, "rule_set"), [id](Engine& engine, std::optional<RuleSetId> rules) {
        return engine.set_rule_set(id, rules);
    });
}

Action set_anchor(const JsonValue& line, ArgumentReader& /*arguments*/) {
    const IdentityId id = subject(line, "anchor");
    return calling(&Engine::set_anchor, id, line.at("anchor").boolean());
}

template <Result<bool> (Engine::*Edit)(IdentityId, PlayerId)>
Action edit_list(const JsonValue& line, ArgumentReader& /*arguments*/) {
    const IdentityId id = subject(line, "player");
    return calling(Edit, id, id_at<PlayerId>(line, "player"));
}

Action tick(const JsonValue& line, ArgumentReader& /*arguments*/) {
    line.allow_keys({"op"});
    return Tick{};
}

Action evaluate(const JsonValue& line, ArgumentReader& /*arguments*/) {
    const IdentityId id = subject(line, "player");
    return Evaluation{[id, player = find_id<PlayerId>(line, "player")](Session& session) {
        return session.engine().evaluate(id, player);
    }};
}

struct Op {
    std::string_view name;
    Action (*read)(const JsonValue&, ArgumentReader&);
};

/// The commonest come first.
constexpr std::array ops{
    Op{"move", move},
    Op{"spawn", spawn},
    Op{"despawn", despawn},
    Op{"tick", tick},
    Op{"evaluate", evaluate},
    Op{"spawn_component", spawn_component},
    Op{"add_player", add_player},
    Op{"remove_player", remove_player},
    Op{"whitelist", edit_list<&Engine::whitelist>},
    Op{"unwhitelist", edit_list<&Engine::unwhitelist>},
    Op{"blacklist", edit_list<&Engine::blacklist>},
    Op{"unblacklist", edit_list<&Engine::unblacklist>},
    Op{"set_layer", set_layer},
    Op{"set_parent", set_parent},
    Op{"set_owner", set_owner},
    Op{"set_rule_set", set_rule_set},
    Op{"set_anchor", set_anchor},
    Op{"rule_set", rule_set},
    Op{"default_rule_set", default_rule_set},
};

}  // namespace

Call read_call(const JsonValue& line) {
    const Op& op = line.selector("op").entry_of("op", ops);
    ArgumentReader arguments;
    Call call{op.name, op.read(line, arguments)};
    if (const auto& fault = arguments.out_of_range()) call.action = OutOfRange{*fault};
    return call;
}

}  // namespace purview::cli
