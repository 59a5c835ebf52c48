#include "bench/scene/keys/players.hpp"

#include <cstdint>

#include "bench/scene/fields.hpp"
#include "bench/scene/keys/shapes.hpp"

namespace purview::bench {

using formats::ArgumentReader, formats::JsonValue;

namespace {

/// Of an object that is about all players unless it says otherwise.
double share_of(const JsonValue& object) {
    double share = 1;
    read_share(object, "share", share);
    return share;
}

}  // namespace

void read_players(const JsonValue& object, ArgumentReader& arguments, Scene& scene) {
    object.allow_keys({"count", "churn", "arrival", "loading", "hand_off", "budget", "scopes", "forget", "updates"});
    scene.players = static_cast<std::uint32_t>(object.at("count").whole(1, limits::players));
    read_share(object, "churn", scene.player_churn);

    Sessions& sessions = scene.sessions;
    read_flag(object, "forget", sessions.forget);
    read_count(object, "loading", sessions.loading_ticks, 0, Scene::most_ticks);
    if (const auto budget = object.find("budget")) sessions.budget = arguments.count(*budget);
    if (const auto arrival = object.find("arrival")) {
        arrival->allow_keys({"share", "ticks"});
        sessions.late = share_of(*arrival);
        sessions.arrival_ticks = static_cast<std::uint32_t>(arrival->at("ticks").whole(1, Scene::most_ticks));
    }
    if (const auto hand_off = object.find("hand_off")) {
        hand_off->allow_keys({"share", "seen"});
        sessions.handed_off = share_of(*hand_off);
        sessions.seen = static_cast<std::uint32_t>(hand_off->at("seen").whole(1, longest_list));
    }
    if (const auto scopes = object.find("scopes")) {
        scopes->allow_keys({"share", "range_scale"});
        sessions.scoped = share_of(*scopes);
        sessions.range_scale = arguments.range_scale(scopes->at("range_scale"));
    }
    if (const auto updates = object.find("updates")) {
        updates->allow_keys({"share", "bytes"});
        sessions.changing = share_of(*updates);
        if (const auto bytes = updates->find("bytes")) sessions.bandwidth.bytes = arguments.count(*bytes);
    }
}

Groups read_groups(const JsonValue& object, ArgumentReader& arguments, std::size_t nth) {
    object.allow_keys({"count", "first_id", "share", "share_vision", "watchers", "churn", "camera"});
    Groups groups{.first = {(std::uint64_t{nth} + 1) << 32U}, .share = share_of(object)};
    read_count(object, "count", groups.count, 1, limits::players);
    if (const auto id = object.find("first_id")) groups.first = {id->whole()};
    read_flag(object, "share_vision", groups.share_vision);
    read_share(object, "watchers", groups.watchers);
    read_share(object, "churn", groups.churn);
    if (const auto camera = object.find("camera")) groups.camera = read_group_camera(*camera, arguments);
    if (groups.watchers > 0 && !groups.share_vision && !groups.camera)
        object.at("watchers").fail(R"(needs "share_vision" or a "camera")");
    return groups;
}

void read_reporting(const JsonValue& root, Scene& scene) {
    if (const auto evaluate = root.find("evaluate")) {
        evaluate->allow_keys({"spawns", "teleports"});
        read_flag(*evaluate, "spawns", scene.evaluate_spawns);
        read_flag(*evaluate, "teleports", scene.evaluate_teleports);
    }
    if (const auto report = root.find("report")) {
        report->allow_keys({"objects", "waking", "parents"});
        read_flag(*report, "objects", scene.report.objects);
        read_flag(*report, "waking", scene.report.waking);
        read_flag(*report, "parents", scene.report.parents);
    }
}

}  // namespace purview::bench
