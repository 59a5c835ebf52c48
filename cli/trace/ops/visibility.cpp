// The ops that say who may see an identity: rule sets, owners, ranges and lists.
#include <functional>

#include "cli/trace/ops/ops.hpp"

namespace purview::cli {
namespace {

template <auto Define>
Action rule_set(const JsonValue& line, ArgumentReader& arguments) {
    line.allow_keys({"op", "name", "rules", "children_inherit", "linger", "tiers"});
    return Change{[name = std::string{line.at("name").text()}, rules = arguments.rule_set(line)](Session& session) {
        return (session.*Define)(name, rules);
    }};
}

Action default_rule_set(const JsonValue& line, ArgumentReader& /*arguments*/) {
    line.allow_keys({"op", "name"});
    return with_rule_set(find_name(line, "name"), std::mem_fn(&Engine::set_default_rule_set));
}

Action set_rule_set(const JsonValue& line, ArgumentReader& /*arguments*/) {
    const IdentityId id = identity_with(line, "rule_set");
    return with_rule_set(find_name(line, "rule_set"), [id](Engine& engine, std::optional<RuleSetId> rules) {
        return engine.set_rule_set(id, rules);
    });
}

Action set_owner(const JsonValue& line, ArgumentReader& /*arguments*/) {
    const IdentityId id = identity_with(line, "owner");
    return calling(&Engine::set_owner, id, find_id<PlayerId>(line, "owner"));
}

Action set_anchor(const JsonValue& line, ArgumentReader& /*arguments*/) {
    const IdentityId id = identity_with(line, "anchor");
    return calling(&Engine::set_anchor, id, line.at("anchor").boolean());
}

Action set_range_scale(const JsonValue& line, ArgumentReader& arguments) {
    line.allow_keys({"op", "id", "player", "scale"});
    const float scale = arguments.range_scale(line.at("scale"));
    return for_player_or_identity(line, [scale](Engine& engine, auto id) { return engine.set_range_scale(id, scale); });
}

/// The fields that the four list calls share.
template <class Edit, class Options>
Change editing(const JsonValue& line, Edit edit, Options options) {
    const auto id = id_at<IdentityId>(line, "id");
    read_flag(line, "tree", options.tree);
    return calling(edit, id, id_at<PlayerId>(line, "player"), options);
}

Action whitelist(const JsonValue& line, ArgumentReader& arguments) {
    line.allow_keys({"op", "id", "player", "tree", "ticks"});
    WhitelistOptions options;
    if (const auto value = line.find("ticks")) options.ticks = arguments.count(*value);
    return editing(line, &Engine::whitelist, options);
}

template <auto Edit>
Action edit_list(const JsonValue& line, ArgumentReader& /*arguments*/) {
    line.allow_keys({"op", "id", "player", "tree"});
    return editing(line, Edit, ListOptions{});
}

}  // namespace

std::vector<Op> visibility_ops() {
    return {
        {"whitelist", whitelist},
        {"unwhitelist", edit_list<&Engine::unwhitelist>},
        {"blacklist", edit_list<&Engine::blacklist>},
        {"unblacklist", edit_list<&Engine::unblacklist>},
        {"set_owner", set_owner},
        {"set_anchor", set_anchor},
        {"set_range_scale", set_range_scale},
        {"set_rule_set", set_rule_set},
        {"rule_set", rule_set<&Session::define_rule_set>},
        {"redefine_rule_set", rule_set<&Session::redefine_rule_set>},
        {"default_rule_set", default_rule_set},
    };
}

}  // namespace purview::cli
