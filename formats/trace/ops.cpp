#include "formats/trace/ops.hpp"

#include <algorithm>
#include <concepts>
#include <utility>
#include <vector>

#include "purview/engine.hpp"
#include "record/names.hpp"

namespace purview::formats {
namespace {

template <class Kind>
constexpr Effect effect_of() {
    using Returned = decltype(std::declval<Kind>().call(std::declval<Engine&>()));
    if (std::same_as<Returned, Report>) return Effect::report;
    if (std::same_as<Kind, command::IsClear>) return Effect::question;
    const bool only_changes = std::same_as<Returned, Status> || std::same_as<Returned, Result<bool>> ||
                              std::same_as<Returned, Result<RuleSetId>> || std::same_as<Kind, command::ImportTree> ||
                              std::same_as<Kind, command::MarkChanged>;
    return only_changes ? Effect::change : Effect::question;
}

template <class Id>
std::optional<Id> find_id(const JsonValue& line, std::string_view key) {
    const auto value = line.find(key);
    return value ? std::optional{Id{value->whole()}} : std::nullopt;
}

/// The keys have been checked.
template <class Kind>
Call call_of(const JsonValue& line, ArgumentReader& arguments) {
    Call call{.action = Command{arguments.read_fields<Kind>(line)}, .effect = effect_of<Kind>()};
    call.rule_sets = arguments.rule_set_names();
    if (call.effect == Effect::change) call.identity = find_id<IdentityId>(line, "id");
    return call;
}

template <class Kind>
Call read_command(const JsonValue& line, ArgumentReader& arguments) {
    static const Keys keys =
        keys_of<Kind>(effect_of<Kind>() == Effect::report ? Keys{"op", record::answers_follow_key} : Keys{"op"});
    line.allow_keys(keys);
    return call_of<Kind>(line, arguments);
}

/// For an op that takes "player" or "id".
template <class ForPlayer, class ForIdentity>
Call read_either(const JsonValue& line, ArgumentReader& arguments) {
    static const Keys keys = keys_of<ForIdentity>(keys_of<ForPlayer>({"op", "id"}));
    line.allow_keys(keys);
    if (has_first_of(line, "player", "id")) {
        if (const auto sight = line.find("gives_sight")) sight->fail("only an identity gives sight");
        return call_of<ForPlayer>(line, arguments);
    }
    if (const auto lends = line.find("lends")) lends->fail("only a player lends its anchors");
    return call_of<ForIdentity>(line, arguments);
}

/// One identity may be written as "id".
Call read_evaluate(const JsonValue& line, ArgumentReader& arguments) {
    static const Keys keys = keys_of<command::Evaluate>({"op", "id", record::answers_follow_key});
    line.allow_keys(keys);
    if (!has_first_of(line, "id", "ids")) return call_of<command::Evaluate>(line, arguments);
    const command::Evaluate one{{IdentityId{line.at("id").whole()}}, find_id<PlayerId>(line, "player")};
    return {.action = Command{one}, .effect = Effect::report};
}

Call read_answers(const JsonValue& line, ArgumentReader& arguments) {
    const std::optional<JsonValue> raycast = line.find("raycast");
    if (raycast) {
        line.allow_keys({"op", "rule_set", "raycast", "anchor", "player", "viewpoint", "yes", "no"});
    } else {
        line.allow_keys({"op", "rule_set", "rule", "player", "yes", "no", "threw"});
    }
    const auto ids = [&](std::string_view key) {
        const auto list = line.find(key);
        return list ? arguments.read<std::vector<IdentityId>>(*list) : std::vector<IdentityId>{};
    };
    const auto rule = raycast ? raycast : line.find("rule");
    Answers answers{rule ? rule->whole() : 0, {}, ids("yes"), ids("no"), ids("threw")};
    if (!raycast) {
        answers.viewer = PlayerId{line.at("player").whole()};
    } else if (has_first_of(line, "anchor", "player")) {
        answers.viewer = record::AnchorName{IdentityId{line.at("anchor").whole()}};
    } else {
        answers.viewer = record::AnchorName{{}, {line.at("player").whole()}, {line.at("viewpoint").whole()}};
    }
    return {.action = std::move(answers), .rule_sets = {std::string{line.at("rule_set").text()}}};
}

Call read_name(const JsonValue& line, ArgumentReader& /*arguments*/) {
    line.allow_keys({"op", "id", "player", "space", "name"});
    std::vector<Naming> namings;
    const std::string name{line.at("name").text()};
    if (const auto id = find_id<IdentityId>(line, "id")) namings.push_back({*id, name});
    if (const auto player = find_id<PlayerId>(line, "player")) namings.push_back({*player, name});
    if (const auto space = find_id<SpaceId>(line, "space")) namings.push_back({*space, name});
    if (namings.size() != 1) line.fail(R"(give exactly one of "id", "player" and "space")");
    return {.action = std::move(namings.front())};
}

template <class Kind>
Op op_of() {
    record::Form form{[](const auto&... /*field*/) {}};
    Kind blank;
    record::fields(form, blank);
    return {form.op_name, read_command<Kind>};
}

/// They are searched in order, so the commonest come first, and so do those that the table of fields cannot read alone.
template <class... Kinds>
std::vector<Op> all_ops(std::type_identity<std::variant<Kinds...>> /*commands*/) {
    using namespace command;
    return {op_of<SetPosition>(),
            {"moves"},
            {"set_facings"},
            {"part"},
            {"refused"},
            {record::end_answers_op},
            {answers_op, read_answers},
            {"name", read_name},
            {"evaluate", read_evaluate},
            {"join_group", read_either<PlayerJoinGroup, IdentityJoinGroup>},
            {"leave_group", read_either<PlayerLeaveGroup, IdentityLeaveGroup>},
            {"set_range_scale", read_either<SetPlayerRangeScale, SetIdentityRangeScale>},
            {"set_name", read_either<SetPlayerName, SetIdentityName>},
            op_of<Kinds>()...};
}

}  // namespace

const Op& op_named(const JsonValue& name) {
    static const std::vector<Op> ops = all_ops(std::type_identity<Command>{});
    return name.entry_of("op", ops);
}

}  // namespace purview::formats
