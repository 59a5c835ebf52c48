#include "bench/scene/keys/populations.hpp"

#include <algorithm>
#include <array>
#include <initializer_list>
#include <map>
#include <optional>
#include <string_view>
#include <utility>

#include "bench/scene/fields.hpp"

namespace purview::bench {

using formats::JsonValue;

namespace {

constexpr std::size_t most_populations = 256;

/// Checks the keys on the way to it, since this is the first look at a population.
std::optional<JsonValue> parent_name(const JsonValue& population) {
    population.allow_keys({"count",   "per_player", "layer", "anchor",  "rule_set",   "placement",   "movement",
                           "parent",  "components", "lists", "churn",   "viewpoints", "range_scale", "groups",
                           "reveals", "volumes",    "reach", "surface", "lends",      "owners"});
    const auto parent = population.find("parent");
    if (!parent) return std::nullopt;
    parent->allow_keys({"population", "per_parent", "offset", "reparent", "same_owner", "follows_parent",
                        "survives_parent", "reveals_ancestors", "squad", "unplaced"});
    return parent->at("population");
}

void forbid(const JsonValue& object, std::initializer_list<std::string_view> keys, std::string_view cause) {
    for (const std::string_view key : keys) {
        if (const auto value = object.find(key)) value->fail(cause);
    }
}

bool is_owned(const Population& population) {
    return population.per_player != 0 || (population.parent && population.parent->same_owner);
}

}  // namespace

std::vector<JsonValue> parents_first(const JsonValue& object) {
    std::vector<JsonValue> populations = at_most(by_name(object), most_populations, "populations");
    std::vector<std::string_view> names(populations.size());
    std::ranges::transform(populations, names.begin(), &JsonValue::key);
    std::map<std::string_view, std::size_t> depths;
    for (const JsonValue& population : populations) {
        std::size_t& depth = depths[population.key()];
        for (auto name = parent_name(population); name;
             name = parent_name(populations[name->one_of("population", names)])) {
            if (++depth > names.size()) name->fail("the parents form a cycle");
        }
    }
    std::ranges::sort(populations, {},
                      [&](const JsonValue& one) { return std::pair{depths.at(one.key()), one.key()}; });
    return populations;
}

Owners read_owners(const JsonValue& object) {
    object.allow_keys({"from", "to"});
    Owners owners;
    read_share(object, "from", owners.from);
    read_share(object, "to", owners.to);
    if (owners.from >= owners.to) object.fail(R"("from" must be below "to")");
    return owners;
}

Movement read_movement(const JsonValue& object) {
    object.allow_keys({"share", "speed", "turn", "teleport"});
    Movement movement{.share = 1};
    read_share(object, "share", movement.share);
    read_stride(object, "speed", movement.speed);
    read_share(object, "turn", movement.turn);
    read_share(object, "teleport", movement.teleport);
    return movement;
}

Parentage read_parentage(const JsonValue& object, std::size_t parents, const Scene& scene) {
    Parentage parent{.population = parents};
    read_count(object, "per_parent", parent.per_parent);
    read_count(object, "squad", parent.squad);
    read_stride(object, "offset", parent.offset);
    read_share(object, "reparent", parent.reparent);
    read_flag(object, "same_owner", parent.same_owner);
    read_flag(object, "follows_parent", parent.options.follows_parent);
    read_flag(object, "survives_parent", parent.options.survives_parent);
    read_flag(object, "reveals_ancestors", parent.options.reveals_ancestors);
    read_flag(object, "unplaced", parent.unplaced);
    if (parent.options.follows_parent) forbid(object, {"offset"}, R"(not together with "follows_parent")");
    if (parent.unplaced) forbid(object, {"offset"}, R"(not together with "unplaced")");
    if (parent.options.follows_parent || parent.unplaced) parent.offset = 0;
    if (parent.per_parent != 0) forbid(object, {"squad"}, R"(not together with "per_parent")");
    if (scene.populations[parents].viewpoints) object.at("population").fail("viewpoints have no children");
    if (parent.same_owner && !is_owned(scene.populations[parents]))
        object.at("same_owner").fail("the parents have no owners");
    if (parent.same_owner && parent.reparent > 0) object.at("reparent").fail(R"(not together with "same_owner")");
    return parent;
}

Lists read_lists(const JsonValue& object) {
    object.allow_keys({"share", "whitelist", "blacklist", "edits", "tree"});
    Lists lists{.share = 1};
    read_share(object, "share", lists.share);
    read_count(object, "whitelist", lists.whitelist, 0, longest_list);
    read_count(object, "blacklist", lists.blacklist, 0, longest_list);
    read_share(object, "edits", lists.edits);
    read_flag(object, "tree", lists.tree);
    if (lists.whitelist + lists.blacklist == 0) object.fail(R"(give a "whitelist" or a "blacklist" of at least 1)");
    return lists;
}

Reveals read_reveals(const JsonValue& object) {
    object.allow_keys({"share", "ticks", "tree"});
    Reveals reveals{.share = object.at("share").number(0, 1)};
    reveals.options.ticks = static_cast<std::uint32_t>(object.at("ticks").whole(1, Scene::most_ticks));
    read_flag(object, "tree", reveals.options.tree);
    return reveals;
}

void check_consistent(const JsonValue& object, const Population& population) {
    const std::optional<Parentage>& parent = population.parent;
    if (parent) forbid(object, {"placement", "movement"}, "not for children, which go with their parents");
    if (parent && parent->same_owner) forbid(object, {"per_player"}, R"(not together with "same_owner")");
    if (parent && parent->options.reveals_ancestors && !is_owned(population))
        object.at("parent").at("reveals_ancestors").fail("these children have no owners");
    if (population.per_player == 0) forbid(object, {"owners"}, R"(needs "per_player")");
    if (!population.viewpoints) forbid(object, {"lends"}, "only for viewpoints");
    if (population.viewpoints) {
        forbid(object,
               {"count", "anchor", "rule_set", "parent", "components", "lists", "range_scale", "groups", "reveals",
                "volumes", "reach", "surface"},
               R"(not for viewpoints, which are "per_player" and no identities)");
    }
    const std::array sizes{population.count != 0, population.per_player != 0, parent && parent->per_parent != 0};
    if (std::ranges::count(sizes, true) != 1) {
        object.fail(R"(give exactly one of "count", "per_player" and the parent's "per_parent")");
    }
}

}  // namespace purview::bench
