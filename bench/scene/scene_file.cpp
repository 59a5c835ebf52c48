#include "bench/scene/scene_file.hpp"

#include <algorithm>
#include <array>
#include <filesystem>
#include <map>
#include <system_error>
#include <utility>

#include "bench/input/arguments.hpp"
#include "bench/input/input_error.hpp"
#include "bench/scene/shipped.hpp"
#include "purview/limits.hpp"

namespace purview::bench {
namespace {

constexpr std::size_t longest_scene = std::size_t{4} << 20U;
constexpr std::size_t most_populations = 256;
constexpr std::uint32_t longest_list = 10'000;
/// For a speed, an offset or a radius. With the largest area and the longest chain, coordinates stay legal.
constexpr double longest_stride = 1e9;

// Each of these leaves the field as it is if the key is left out.

void read_share(const JsonValue& object, std::string_view key, double& share) {
    if (const auto value = object.find(key)) share = value->number(0, 1);
}

void read_flag(const JsonValue& object, std::string_view key, bool& flag) {
    if (const auto value = object.find(key)) flag = value->boolean();
}

void read_stride(const JsonValue& object, std::string_view key, float& stride) {
    if (const auto value = object.find(key)) stride = static_cast<float>(value->number(0, longest_stride));
}

void read_count(const JsonValue& object, std::string_view key, std::uint32_t& count, std::uint64_t least = 1,
                std::uint64_t most = limits::identities) {
    if (const auto value = object.find(key)) count = static_cast<std::uint32_t>(value->whole(least, most));
}

std::vector<JsonValue> at_most(std::vector<JsonValue> values, std::size_t limit, std::string_view what) {
    if (values.size() > limit)
        values[limit].fail("more than the limit of " + std::to_string(limit) + " " + std::string{what});
    return values;
}

/// The order of keys means nothing in JSON, and tools change it, so it must not decide the simulation.
std::vector<JsonValue> by_name(const JsonValue& object) {
    std::vector<JsonValue> members = object.members();
    std::ranges::sort(members, {}, &JsonValue::key);
    return members;
}

/// Checks the keys on the way to it, since this is the first look at a population.
std::optional<JsonValue> parent_name(const JsonValue& population) {
    population.allow_keys({"count", "per_player", "layer", "anchor", "rule_set", "placement", "movement", "parent",
                           "components", "lists", "churn"});
    const auto parent = population.find("parent");
    if (!parent) return std::nullopt;
    parent->allow_keys({"population", "per_parent", "offset", "reparent", "same_owner"});
    return parent->at("population");
}

/// By depth in the hierarchy, and then by name.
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

Movement read_movement(const JsonValue& object) {
    object.allow_keys({"share", "speed", "turn", "teleport"});
    Movement movement{.share = 1};
    read_share(object, "share", movement.share);
    read_stride(object, "speed", movement.speed);
    read_share(object, "turn", movement.turn);
    read_share(object, "teleport", movement.teleport);
    return movement;
}

class SceneReader {
public:
    Scene read(const JsonValue& root, const std::string& name) && {
        // A file of another kind or version is told so, rather than that its keys are unknown.
        if (root.find("format") && root.find("version")) check_format(root, "purview-scene");
        root.allow_keys({"format", "version", "description", "seed", "ticks", "ids", "world", "players", "rule_sets",
                         "default_rule_set", "clusters", "populations"});
        check_format(root, "purview-scene");
        scene_.name = name;
        read_settings(root);
        world_ = read_area(root.at("world"));
        read_players(root.at("players"));
        if (const auto value = root.find("rule_sets")) read_rule_sets(*value);
        scene_.default_rule_set = find_rule_set(root, "default_rule_set");
        if (const auto value = root.find("clusters")) read_clusters(*value);
        for (const JsonValue& member : parents_first(root.at("populations"))) {
            scene_.populations.push_back(read_population(member));
            population_names_.push_back(member.key());
        }
        if (const auto& fault = arguments_.out_of_range()) throw InputError{*fault};
        settle(scene_);
        return std::move(scene_);
    }

private:
    void read_settings(const JsonValue& root) {
        static constexpr std::array<std::string_view, 2> id_styles{"dense", "random"};
        if (const auto value = root.find("description")) scene_.description = value->text();
        if (const auto value = root.find("seed")) scene_.seed = value->whole();
        if (const auto value = root.find("ids"))
            scene_.ids = static_cast<IdStyle>(value->one_of("id style", id_styles));
        read_count(root, "ticks", scene_.ticks, 1, Scene::most_ticks);
    }

    Area read_area(const JsonValue& object) {
        static constexpr std::array<std::string_view, 2> shapes{"flat", "cube"};
        object.allow_keys({"extent", "height", "shape"});
        Area area{.extent = arguments_.length(object.at("extent"))};
        const auto shape = object.find("shape");
        if (shape && shapes.at(shape->one_of("shape", shapes)) == "cube") area.height.reset();
        if (const auto height = object.find("height")) {
            if (!area.height) height->fail("a cube is as high as its extent");
            area.height = arguments_.length(*height);
        }
        return area;
    }

    void read_players(const JsonValue& object) {
        object.allow_keys({"count", "churn"});
        scene_.players = static_cast<std::uint32_t>(object.at("count").whole(1, limits::players));
        read_share(object, "churn", scene_.player_churn);
    }

    void read_rule_sets(const JsonValue& object) {
        for (const JsonValue& member : at_most(object.members(), limits::rule_sets, "rule sets")) {
            member.allow_keys({"rules", "children_inherit"});
            at_most(member.at("rules").items(), limits::rules, "rules");
            scene_.rule_sets.push_back({std::string{member.key()}, arguments_.rule_set(member)});
            rule_set_names_.push_back(member.key());
        }
    }

    [[nodiscard]] std::optional<RuleSetId> find_rule_set(const JsonValue& object, std::string_view key) const {
        const auto name = object.find(key);
        if (!name) return std::nullopt;
        return RuleSetId{static_cast<std::uint32_t>(name->one_of("rule set", rule_set_names_) + 1)};
    }

    void read_clusters(const JsonValue& object) {
        for (const JsonValue& member : by_name(object)) {
            member.allow_keys({"count", "radius", "area"});
            Clusters clusters{.radius = static_cast<float>(member.at("radius").number(0, longest_stride)),
                              .area = world_};
            read_count(member, "count", clusters.count);
            if (const auto area = member.find("area")) clusters.area = read_area(*area);
            scene_.clusters.push_back(clusters);
            cluster_names_.push_back(member.key());
        }
    }

    Population read_population(const JsonValue& object) {
        Population population{.name = std::string{object.key()},
                              .rule_set = find_rule_set(object, "rule_set"),
                              .placement = {.area = world_}};
        read_count(object, "count", population.count);
        read_count(object, "per_player", population.per_player);
        read_flag(object, "anchor", population.anchor);
        read_share(object, "churn", population.churn);
        if (const auto value = object.find("layer")) population.layer = arguments_.layer(*value);
        if (const auto value = object.find("placement")) population.placement = read_placement(*value);
        if (const auto value = object.find("movement")) population.movement = read_movement(*value);
        if (const auto value = object.find("parent")) population.parent = read_parentage(*value);
        if (const auto value = object.find("components")) population.components = read_components(*value);
        if (const auto value = object.find("lists")) population.lists = read_lists(*value);
        check_consistent(object);
        return population;
    }

    static void check_consistent(const JsonValue& population) {
        const auto parent = population.find("parent");
        for (const std::string_view key : {"per_player", "placement", "movement"}) {
            if (parent && population.find(key))
                population.at(key).fail("not for children, which go with their parents");
        }
        const std::array sizes{population.find("count").has_value(), population.find("per_player").has_value(),
                               parent && parent->find("per_parent")};
        if (std::ranges::count(sizes, true) != 1) {
            population.fail(R"(give exactly one of "count", "per_player" and the parent's "per_parent")");
        }
    }

    Placement read_placement(const JsonValue& object) {
        object.allow_keys({"area", "clusters", "clustered", "squad"});
        Placement placement{.area = world_};
        if (const auto name = object.find("clusters")) {
            const std::size_t index = name->one_of("clusters", cluster_names_);
            placement = {.area = scene_.clusters[index].area, .clusters = index};
        } else if (object.find("clustered") || object.find("squad")) {
            object.fail(R"("clustered" and "squad" need "clusters")");
        }
        if (const auto area = object.find("area")) placement.area = read_area(*area);
        read_share(object, "clustered", placement.clustered);
        read_count(object, "squad", placement.squad);
        return placement;
    }

    [[nodiscard]] Parentage read_parentage(const JsonValue& object) const {
        Parentage parent{.population = object.at("population").one_of("population", population_names_)};
        read_count(object, "per_parent", parent.per_parent);
        read_stride(object, "offset", parent.offset);
        read_share(object, "reparent", parent.reparent);
        read_flag(object, "same_owner", parent.same_owner);
        if (parent.same_owner && !is_owned(scene_.populations[parent.population]))
            object.at("same_owner").fail("the parents have no owners");
        if (parent.same_owner && parent.reparent > 0) object.at("reparent").fail(R"(not together with "same_owner")");
        return parent;
    }

    static bool is_owned(const Population& population) {
        return population.per_player != 0 || (population.parent && population.parent->same_owner);
    }

    [[nodiscard]] std::vector<Component> read_components(const JsonValue& array) const {
        std::vector<Component> components;
        for (const JsonValue& object : at_most(array.items(), Population::most_components, "components")) {
            object.allow_keys({"share", "rule_set", "same_owner"});
            Component& component = components.emplace_back(Component{.rule_set = find_rule_set(object, "rule_set")});
            read_share(object, "share", component.share);
            read_flag(object, "same_owner", component.same_owner);
        }
        return components;
    }

    static Lists read_lists(const JsonValue& object) {
        object.allow_keys({"share", "whitelist", "blacklist", "edits"});
        Lists lists{.share = 1};
        read_share(object, "share", lists.share);
        read_count(object, "whitelist", lists.whitelist, 0, longest_list);
        read_count(object, "blacklist", lists.blacklist, 0, longest_list);
        read_share(object, "edits", lists.edits);
        if (lists.whitelist + lists.blacklist == 0) object.fail(R"(give a "whitelist" or a "blacklist" of at least 1)");
        return lists;
    }

    Scene scene_;
    Area world_;
    ArgumentReader arguments_;
    std::vector<std::string_view> rule_set_names_, cluster_names_, population_names_;
};

}  // namespace

Scene read_scene(LineReader lines) {
    std::string text;
    while (const auto line = lines.next()) {
        if (lines.line_number() == 1 && line->find(R"("purview-trace")") != std::string_view::npos) {
            throw InputError{lines.name() + ":1: this is a trace, not a scene; try purview replay"};
        }
        text.append(lines.line_number() == 1 ? "" : "\n").append(*line);
        if (text.size() > longest_scene) {
            throw InputError{lines.name() + ": longer than a scene's limit of " + std::to_string(longest_scene) +
                             " bytes"};
        }
    }
    if (text.find_first_not_of(" \t\n") == std::string::npos) throw InputError{lines.name() + ":1: the file is empty"};
    JsonDocument document{lines.name(), JsonDocument::Comments::allowed};
    return SceneReader{}.read(document.parse(text), lines.name());
}

bool names_a_file(const std::string& name_or_path) {
    if (name_or_path == "-" || name_or_path.find_first_of("./\\") != std::string::npos) return true;
    std::error_code ignored;
    return std::filesystem::exists(name_or_path, ignored) && !std::filesystem::is_directory(name_or_path, ignored);
}

Scene load_scene(const std::string& name_or_path) {
    if (names_a_file(name_or_path)) return read_scene(LineReader::open(name_or_path));
    return read_scene(LineReader::from_text(name_or_path, shipped_scene(name_or_path).text));
}

}  // namespace purview::bench
