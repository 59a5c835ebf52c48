// The ops about players, their viewpoints and their groups.
#include <concepts>
#include <cstdint>

#include "cli/trace/ops/ops.hpp"

namespace purview::cli {
namespace {

Action add_player(const JsonValue& line, ArgumentReader& arguments) {
    line.allow_keys({"op", "player", "paused", "seen"});
    AddPlayerOptions options{.seen = arguments.ids<IdentityId>(line, "seen")};
    read_flag(line, "paused", options.paused);
    return calling(&Engine::add_player, id_at<PlayerId>(line, "player"), options);
}

Action remove_player(const JsonValue& line, ArgumentReader& /*arguments*/) {
    line.allow_keys({"op", "player", "despawn_owned", "forget"});
    const auto player = id_at<PlayerId>(line, "player");
    RemovePlayerOptions options;
    read_flag(line, "despawn_owned", options.despawn_owned);
    read_flag(line, "forget", options.forget);
    return calling(&Engine::remove_player, player, options);
}

Action set_paused(const JsonValue& line, ArgumentReader& /*arguments*/) {
    const PlayerId player = player_with(line, "paused");
    return calling(&Engine::set_paused, player, line.at("paused").boolean());
}

Action set_budget(const JsonValue& line, ArgumentReader& arguments) {
    const PlayerId player = player_with(line, "enters_per_tick");
    std::optional<std::uint32_t> budget;
    if (const auto value = line.find("enters_per_tick")) budget = arguments.count(*value);
    return calling(&Engine::set_budget, player, budget);
}

Action set_viewpoint(const JsonValue& line, ArgumentReader& arguments) {
    line.allow_keys({"op", "player", "viewpoint", "position", "layer", "space", "lends"});
    const auto player = id_at<PlayerId>(line, "player");
    const auto id = id_at<ViewpointId>(line, "viewpoint");
    Viewpoint viewpoint{.position = arguments.position(line.at("position"))};
    if (const auto value = line.find("layer")) viewpoint.layer = arguments.layer(*value);
    if (const auto space = find_id<SpaceId>(line, "space")) viewpoint.space = *space;
    read_flag(line, "lends", viewpoint.lends);
    return calling(&Engine::set_viewpoint, player, id, viewpoint);
}

Action remove_viewpoint(const JsonValue& line, ArgumentReader& /*arguments*/) {
    const PlayerId player = player_with(line, "viewpoint");
    return calling(&Engine::remove_viewpoint, player, id_at<ViewpointId>(line, "viewpoint"));
}

Action join_group(const JsonValue& line, ArgumentReader& /*arguments*/) {
    line.allow_keys({"op", "group", "player", "id", "lends"});
    const auto group = id_at<GroupId>(line, "group");
    if (const auto lends = line.find("lends"); lends && line.find("id")) lends->fail("only a player lends its anchors");
    JoinOptions options;
    read_flag(line, "lends", options.lends);
    return for_player_or_identity(line, [=]<class Member>(Engine& engine, Member member) {
        if constexpr (std::same_as<Member, PlayerId>) {
            return engine.join_group(group, member, options);
        } else {
            return engine.join_group(group, member);
        }
    });
}

Action leave_group(const JsonValue& line, ArgumentReader& /*arguments*/) {
    line.allow_keys({"op", "group", "player", "id"});
    const auto group = id_at<GroupId>(line, "group");
    return for_player_or_identity(line,
                                  [group](Engine& engine, auto member) { return engine.leave_group(group, member); });
}

Action share_vision(const JsonValue& line, ArgumentReader& /*arguments*/) {
    line.allow_keys({"op", "group", "shared"});
    const auto group = id_at<GroupId>(line, "group");
    return calling(&Engine::share_vision, group, line.at("shared").boolean());
}

}  // namespace

std::vector<Op> player_ops() {
    return {
        {"set_viewpoint", set_viewpoint}, {"remove_viewpoint", remove_viewpoint},
        {"add_player", add_player},       {"remove_player", remove_player},
        {"set_paused", set_paused},       {"set_budget", set_budget},
        {"join_group", join_group},       {"leave_group", leave_group},
        {"share_vision", share_vision},
    };
}

}  // namespace purview::cli
