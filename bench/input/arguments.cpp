#include "bench/input/arguments.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <limits>
#include <vector>

#include "bench/input/input_error.hpp"
#include "purview/limits.hpp"
#include "record/names.hpp"

namespace purview::bench {
namespace {

constexpr std::uint64_t format_version = 1;

/// The limit on JSON nesting bounds the recursion.
Rule read_rule(const JsonValue& object, ArgumentReader& arguments);

std::vector<Rule> read_rules(const JsonValue& object, ArgumentReader& arguments) {
    std::vector<Rule> rules;
    for (const JsonValue& rule : object.at("rules").items()) rules.push_back(read_rule(rule, arguments));
    return rules;
}

template <class Kind>
Rule read_plain_rule(const JsonValue& object, ArgumentReader& /*arguments*/) {
    object.allow_keys({"type"});
    return Kind{};
}

/// What all rules that look from anchors have.
template <class Kind>
Kind read_anchored_rule(const JsonValue& object, ArgumentReader& arguments, Kind rule) {
    if (const auto value = object.find("dead_zone")) rule.dead_zone = arguments.length(*value);
    if (const auto value = object.find("layer_mask")) rule.layer_mask = arguments.layer_mask(*value);
    return rule;
}

Rule read_distance_rule(const JsonValue& object, ArgumentReader& arguments) {
    object.allow_keys({"type", "distance", "dead_zone", "layer_mask", "axes"});
    DistanceRule rule;
    if (const auto value = object.find("distance")) rule.distance = arguments.length(*value);
    if (const auto value = object.find("axes"))
        rule.axes = static_cast<Axes>(value->one_of("axes", record::axes_names));
    return read_anchored_rule(object, arguments, rule);
}

template <class Kind>
Rule read_shape_rule(const JsonValue& object, ArgumentReader& arguments) {
    object.allow_keys({"type", "dead_zone", "layer_mask"});
    return read_anchored_rule(object, arguments, Kind{});
}

Rule read_reach_rule(const JsonValue& object, ArgumentReader& arguments) {
    object.allow_keys({"type", "level", "dead_zone", "layer_mask"});
    ReachRule rule;
    if (const auto value = object.find("level")) rule.level = arguments.level(*value);
    return read_anchored_rule(object, arguments, rule);
}

Rule read_in_group_rule(const JsonValue& object, ArgumentReader& /*arguments*/) {
    object.allow_keys({"type", "group"});
    return InGroupRule{GroupId{object.at("group").whole()}};
}

template <class Kind>
Rule read_combined_rule(const JsonValue& object, ArgumentReader& arguments) {
    object.allow_keys({"type", "rules"});
    return Kind{read_rules(object, arguments)};
}

Rule read_not_rule(const JsonValue& object, ArgumentReader& arguments) {
    object.allow_keys({"type", "rule"});
    return NotRule{read_rule(object.at("rule"), arguments)};
}

Rule read_custom_rule(const JsonValue& object, ArgumentReader& arguments) {
    if (!arguments.reads_a_trace()) object.fail(R"(only a trace has custom rules; a scene has "line_of_sight")");
    object.allow_keys({"type", "complexity"});
    const auto complexity = object.find("complexity");
    return CustomRule{.complexity = complexity ? arguments.count(*complexity) : 0};
}

struct RuleForm {
    std::string_view name;
    Rule (*read)(const JsonValue&, ArgumentReader&);
};

constexpr std::array rule_forms{
    RuleForm{"always", read_plain_rule<AlwaysRule>},
    RuleForm{"never", read_plain_rule<NeverRule>},
    RuleForm{"distance", read_distance_rule},
    RuleForm{"volume", read_shape_rule<VolumeRule>},
    RuleForm{"reach", read_reach_rule},
    RuleForm{"camera", read_shape_rule<CameraRule>},
    RuleForm{"same_space", read_plain_rule<SameSpaceRule>},
    RuleForm{"same_group", read_plain_rule<SameGroupRule>},
    RuleForm{"in_group", read_in_group_rule},
    RuleForm{"all_of", read_combined_rule<AllOfRule>},
    RuleForm{"any_of", read_combined_rule<AnyOfRule>},
    RuleForm{"not", read_not_rule},
    RuleForm{"custom", read_custom_rule},
};

Rule read_rule(const JsonValue& object, ArgumentReader& arguments) {
    return object.selector("type").entry_of("rule type", rule_forms).read(object, arguments);
}

Tier read_tier(const JsonValue& object, ArgumentReader& arguments) {
    object.allow_keys({"distance", "dead_zone"});
    Tier tier{.distance = arguments.length(object.at("distance"))};
    if (const auto value = object.find("dead_zone")) tier.dead_zone = arguments.length(*value);
    return tier;
}

/// `form` spells out an array of `size` numbers, for the error.
std::vector<JsonValue> items_of_form(const JsonValue& value, std::size_t size, std::string_view form) {
    std::vector<JsonValue> items = value.items();
    if (items.size() != size) throw InputError{value.mismatch(form)};
    return items;
}

}  // namespace

void check_format(const JsonValue& header, std::string_view format) {
    const JsonValue stated = header.at("format");
    if (stated.text() != format) throw InputError{stated.mismatch(in_quotes(format))};
    const JsonValue version = header.at("version");
    if (version.whole() != format_version) {
        version.fail("this release reads version " + std::to_string(format_version) + ", not " +
                     std::to_string(version.whole()));
    }
}

Plane read_plane(const JsonValue& object) {
    const auto value = object.find("plane");
    return value ? static_cast<Plane>(value->one_of("plane", record::plane_names)) : Plane::xy;
}

Vec3 ArgumentReader::position(const JsonValue& value) {
    const std::vector<JsonValue> axes = items_of_form(value, 3, "[x, y, z]");
    return {coordinate(axes[0]), coordinate(axes[1]), coordinate(axes[2])};
}

int ArgumentReader::layer(const JsonValue& value) {
    return static_cast<int>(whole_within<int>(value, 0, limits::layers - 1, "a layer from 0 to 31"));
}

RuleSet ArgumentReader::rule_set(const JsonValue& object) {
    RuleSet rule_set{.rules = read_rules(object, *this)};
    if (const auto value = object.find("children_inherit")) rule_set.children_inherit = value->boolean();
    if (const auto value = object.find("linger")) rule_set.linger = count(*value);
    if (const auto tiers = object.find("tiers")) {
        for (const JsonValue& tier : tiers->items()) rule_set.tiers.push_back(read_tier(tier, *this));
    }
    return rule_set;
}

float ArgumentReader::length(const JsonValue& value) {
    return static_cast<float>(within(value, 0, limits::coordinate, "a length from 0 to 1e12"));
}

/// Unity and C# keep masks in signed integers, where all layers are -1.
LayerMask ArgumentReader::layer_mask(const JsonValue& value) {
    const double mask =
        whole_within<LayerMask>(value, std::numeric_limits<std::int32_t>::min(), all_layers, "a mask of 32 bits");
    return static_cast<LayerMask>(static_cast<std::int64_t>(mask));
}

float ArgumentReader::range_scale(const JsonValue& value) {
    return static_cast<float>(within(value, 0, limits::range_scale, "a scale from 0 to 1024"));
}

std::uint32_t ArgumentReader::count(const JsonValue& value) {
    return static_cast<std::uint32_t>(whole_within<std::uint32_t>(value, 0, std::numeric_limits<std::uint32_t>::max(),
                                                                  "a count from 0 to 4294967295"));
}

Vec2 ArgumentReader::point(const JsonValue& value) {
    const std::vector<JsonValue> axes = items_of_form(value, 2, "[x, y]");
    return {coordinate(axes[0]), coordinate(axes[1])};
}

Polygon ArgumentReader::polygon(const JsonValue& value) {
    Polygon corners;
    for (const JsonValue& corner : value.items()) corners.push_back(point(corner));
    return corners;
}

unsigned ArgumentReader::level(const JsonValue& value) {
    return static_cast<unsigned>(whole_within<unsigned>(value, 0, limits::levels - 1, "a level from 0 to 31"));
}

Volume ArgumentReader::volume(const JsonValue& object) {
    object.allow_keys({"sphere", "box"});
    const auto sphere = object.find("sphere"), box = object.find("box");
    if (sphere && box) object.fail(R"(give "sphere" or "box", not both)");
    const auto center_of = [this](const JsonValue& shape) {
        const auto center = shape.find("center");
        return center ? position(*center) : Vec3{};
    };
    if (sphere) {
        sphere->allow_keys({"center", "radius"});
        return SphereVolume{center_of(*sphere), length(sphere->at("radius"))};
    }
    if (!box) object.fail(R"("sphere" or "box" is missing)");
    box->allow_keys({"center", "half_size", "rotation"});
    const auto turn = box->find("rotation");
    return BoxVolume{center_of(*box), position(box->at("half_size")), turn ? rotation(*turn) : Quaternion{}};
}

std::vector<Volume> ArgumentReader::volumes(const JsonValue& array) {
    std::vector<Volume> all;
    for (const JsonValue& item : array.items()) all.push_back(volume(item));
    return all;
}

ReachNetwork ArgumentReader::reach_network(const JsonValue& object) {
    ReachNetwork network{.plane = read_plane(object)};
    for (const JsonValue& corners : object.at("levels").items()) network.levels.push_back(polygon(corners));
    return network;
}

Surface ArgumentReader::surface(const JsonValue& object) { return {point(object.at("min")), point(object.at("max"))}; }

Camera ArgumentReader::camera(const JsonValue& object) {
    Camera result{.viewport = point(object.at("viewport")), .plane = read_plane(object)};
    if (const auto value = object.find("padding")) result.padding = length(*value);
    if (const auto value = object.find("smoothing")) {
        result.smoothing = static_cast<float>(within(*value, 0, 1, "a fraction above 0, and at most 1"));
    }
    return result;
}

float ArgumentReader::coordinate(const JsonValue& value) {
    return static_cast<float>(
        within(value, -limits::coordinate, limits::coordinate, "a coordinate from -1e12 to 1e12"));
}

Quaternion ArgumentReader::rotation(const JsonValue& value) {
    const std::vector<JsonValue> parts = items_of_form(value, 4, "[x, y, z, w]");
    return {coordinate(parts[0]), coordinate(parts[1]), coordinate(parts[2]), coordinate(parts[3])};
}

double ArgumentReader::within(const JsonValue& value, double least, double most, std::string_view expected) {
    const double number = value.any_number();
    if (number >= least && number <= most) return number;
    constexpr double largest = std::numeric_limits<float>::max();
    const float rounded = static_cast<float>(std::isfinite(number) ? std::clamp(number, -largest, largest) : number);
    note_out_of_range(value, expected, !(rounded >= least && rounded <= most));
    return rounded;
}

template <class Whole>
double ArgumentReader::whole_within(const JsonValue& value, double least, double most, std::string_view expected) {
    const double number = value.number();
    if (std::trunc(number) != number) throw InputError{value.mismatch("a whole number")};
    if (number >= least && number <= most) return number;
    const bool fits = number >= std::numeric_limits<Whole>::min() && number <= std::numeric_limits<Whole>::max();
    note_out_of_range(value, expected, fits);
    return fits ? number : 0;
}

void ArgumentReader::note_out_of_range(const JsonValue& value, std::string_view expected, bool stays_so) {
    if (!out_of_range_) out_of_range_ = value.mismatch(expected);
    hides_a_fault_ = hides_a_fault_ || !stays_so;
}

}  // namespace purview::bench
