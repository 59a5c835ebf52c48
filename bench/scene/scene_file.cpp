#include "bench/scene/scene_file.hpp"

#include <algorithm>
#include <array>
#include <filesystem>
#include <system_error>
#include <utility>

#include "bench/scene/fields.hpp"
#include "bench/scene/game/line_of_sight.hpp"
#include "bench/scene/keys/level.hpp"
#include "bench/scene/keys/players.hpp"
#include "bench/scene/keys/populations.hpp"
#include "bench/scene/keys/shapes.hpp"
#include "bench/scene/shipped.hpp"
#include "formats/arguments.hpp"
#include "formats/input_error.hpp"
#include "purview/engine.hpp"
#include "purview/limits.hpp"
#include "record/path.hpp"

namespace purview::bench {

using formats::keys_of, formats::ArgumentReader, formats::InputError, formats::JsonDocument, formats::JsonValue,
    formats::LineReader, formats::check_format;

namespace {

constexpr std::size_t longest_scene = std::size_t{4} << 20U;
constexpr std::size_t most_kinds_of_group = 16, most_kinds_of_query = 16;

Walls read_walls(const JsonValue& object) {
    constexpr double smallest_tile = 0.001;
    object.allow_keys({"tile", "walls"});
    Walls walls;
    if (const auto tile = object.find("tile"))
        walls.tile = static_cast<float>(tile->number(smallest_tile, longest_stride));
    read_share(object, "walls", walls.share);
    return walls;
}

class SceneReader {
public:
    Scene read(const JsonValue& root, const std::string& name) && {
        // A file of another kind or version is told so, rather than that its keys are unknown.
        if (root.find("format") && root.find("version")) check_format(root, "purview-scene");
        root.allow_keys({"format", "version", "description", "seed", "ticks", "ids", "world", "players", "rule_sets",
                         "default_rule_set", "clusters", "populations", "spaces", "groups", "evaluate", "report",
                         "queries", "moves", "level"});
        check_format(root, "purview-scene");
        scene_.name = name;
        read_settings(root);
        world_ = read_area(root.at("world"));
        if (const auto value = root.find("level")) scene_.level = read_level(*value, arguments_, name, world_.extent);
        const std::uint32_t spaces = read_spaces(root);
        read_players(root.at("players"), arguments_, scene_);
        read_reporting(root, scene_);
        if (const auto value = root.find("groups")) read_kinds_of_group(*value);
        if (const auto value = root.find("rule_sets")) read_rule_sets(*value);
        scene_.default_rule_set = find_rule_set(root, "default_rule_set");
        if (const auto value = root.find("clusters")) read_clusters(*value);
        for (const JsonValue& member : parents_first(root.at("populations"))) {
            scene_.populations.push_back(read_population(member));
            population_names_.push_back(member.key());
        }
        if (const auto value = root.find("queries")) {
            for (const JsonValue& item : at_most(value->items(), most_kinds_of_query, "kinds of query"))
                scene_.queries.push_back(read_queries(item, arguments_, scene_, population_names_));
        }
        check_ranges();
        set_spaces(scene_, spaces);
        return std::move(scene_);
    }

private:
    void read_settings(const JsonValue& root) {
        if (const auto value = root.find("description")) scene_.description = value->text();
        if (const auto value = root.find("seed")) scene_.seed = value->whole();
        if (const auto value = root.find("ids"))
            scene_.ids = static_cast<IdStyle>(value->one_of("id style", id_style_names));
        if (const auto value = root.find("moves"))
            scene_.moves = static_cast<MoveStyle>(value->one_of("style of moves", move_style_names));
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

    /// Returns how many there are.
    std::uint32_t read_spaces(const JsonValue& root) {
        const auto object = root.find("spaces");
        if (!object) return 1;
        object->allow_keys({"count", "travel"});
        read_share(*object, "travel", scene_.travel);
        return static_cast<std::uint32_t>(object->at("count").whole(1, limits::players));
    }

    void read_kinds_of_group(const JsonValue& object) {
        for (const JsonValue& member : at_most(by_name(object), most_kinds_of_group, "kinds of group")) {
            scene_.groups.push_back(read_groups(member, arguments_, scene_.groups.size()));
            group_names_.push_back(member.key());
        }
    }

    /// An engine judges each, so that what it would refuse is reported with its place.
    void read_rule_sets(const JsonValue& object) {
        Engine judge = Engine::create({.threads = 1}).value();
        const CustomRule stand_in{.passes = [](PlayerId, IdentityId, bool) { return true; }};
        for (const JsonValue& member : at_most(object.members(), limits::rule_sets, "rule sets")) {
            member.allow_keys(keys_of<RuleSet>({"line_of_sight"}));
            NamedRuleSet named{std::string{member.key()}, arguments_.read_fields<RuleSet>(member)};
            if (const auto value = member.find("line_of_sight")) named.walls = read_walls(*value);
            check_ranges();
            const Status verdict =
                judge.add_rule_set(named.walls ? with_each_distance(named.rule_set, stand_in) : named.rule_set)
                    .status();
            if (!verdict.ok()) member.fail(verdict.message());
            scene_.rule_sets.push_back(std::move(named));
            rule_set_names_.push_back(member.key());
        }
    }

    void check_ranges() const {
        if (const auto& fault = arguments_.out_of_range()) throw InputError{*fault};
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
        read_flag(object, "viewpoints", population.viewpoints);
        read_flag(object, "lends", population.lends);
        read_share(object, "churn", population.churn);
        if (const auto value = object.find("owners")) population.owners = read_owners(*value);
        if (const auto value = object.find("layer")) population.layer = arguments_.layer(*value);
        if (const auto value = object.find("placement")) population.placement = read_placement(*value);
        if (const auto value = object.find("movement")) population.movement = read_movement(*value);
        if (const auto value = object.find("parent")) population.parent = read_parent(*value);
        if (const auto value = object.find("components")) population.components = read_components(*value);
        if (const auto value = object.find("lists")) population.lists = read_lists(*value);
        if (const auto value = object.find("reveals")) population.reveals = read_reveals(*value);
        if (const auto value = object.find("range_scale")) population.range_scale = arguments_.range_scale(*value);
        if (const auto value = object.find("groups")) population.groups = value->one_of("groups", group_names_);
        population.shapes = read_shapes(object, arguments_);
        check_consistent(object, population);
        return population;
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

    [[nodiscard]] Parentage read_parent(const JsonValue& object) const {
        return read_parentage(object, object.at("population").one_of("population", population_names_), scene_);
    }

    [[nodiscard]] std::vector<Component> read_components(const JsonValue& array) const {
        std::vector<Component> components;
        for (const JsonValue& object : at_most(array.items(), Population::most_components, "components")) {
            object.allow_keys({"share", "rule_set", "same_owner", "anchor"});
            Component& component = components.emplace_back(Component{.rule_set = find_rule_set(object, "rule_set")});
            read_share(object, "share", component.share);
            read_flag(object, "same_owner", component.same_owner);
            read_flag(object, "anchor", component.anchor);
        }
        return components;
    }

    Scene scene_;
    Area world_;
    ArgumentReader arguments_;
    std::vector<std::string_view> rule_set_names_, cluster_names_, group_names_, population_names_;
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
    const std::filesystem::path path = record::path_of(name_or_path);
    return std::filesystem::exists(path, ignored) && !std::filesystem::is_directory(path, ignored);
}

Scene load_scene(const std::string& name_or_path) {
    if (names_a_file(name_or_path)) return read_scene(LineReader::open(name_or_path));
    return read_scene(LineReader::from_text(name_or_path, shipped_scene(name_or_path).text));
}

}  // namespace purview::bench
