#include "bench/input/arguments.hpp"

#include <array>
#include <cmath>
#include <cstdint>
#include <limits>
#include <vector>

#include "bench/input/input_error.hpp"
#include "purview/limits.hpp"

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

Rule read_distance_rule(const JsonValue& object, ArgumentReader& arguments) {
    static constexpr std::array<std::string_view, 3> axes{"xyz", "xz", "xy"};
    object.allow_keys({"type", "distance", "dead_zone", "layer_mask", "axes"});
    DistanceRule rule;
    if (const auto value = object.find("distance")) rule.distance = arguments.length(*value);
    if (const auto value = object.find("dead_zone")) rule.dead_zone = arguments.length(*value);
    if (const auto value = object.find("layer_mask")) rule.layer_mask = arguments.layer_mask(*value);
    if (const auto value = object.find("axes")) rule.axes = static_cast<Axes>(value->one_of("axes", axes));
    return rule;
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

struct RuleForm {
    std::string_view name;
    Rule (*read)(const JsonValue&, ArgumentReader&);
};

constexpr std::array rule_forms{
    RuleForm{"always", read_plain_rule<AlwaysRule>},
    RuleForm{"never", read_plain_rule<NeverRule>},
    RuleForm{"distance", read_distance_rule},
    RuleForm{"same_space", read_plain_rule<SameSpaceRule>},
    RuleForm{"same_group", read_plain_rule<SameGroupRule>},
    RuleForm{"in_group", read_in_group_rule},
    RuleForm{"all_of", read_combined_rule<AllOfRule>},
    RuleForm{"any_of", read_combined_rule<AnyOfRule>},
    RuleForm{"not", read_not_rule},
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

Vec3 ArgumentReader::position(const JsonValue& value) {
    const std::vector<JsonValue> axes = value.items();
    if (axes.size() != 3) throw InputError{value.mismatch("[x, y, z]")};
    const auto coordinate = [this](const JsonValue& axis) {
        return static_cast<float>(
            within(axis, -limits::coordinate, limits::coordinate, "a coordinate from -1e12 to 1e12"));
    };
    return {coordinate(axes[0]), coordinate(axes[1]), coordinate(axes[2])};
}

int ArgumentReader::layer(const JsonValue& value) {
    return static_cast<int>(whole_within(value, 0, limits::layers - 1, "a layer from 0 to 31"));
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
    const double mask = whole_within(value, std::numeric_limits<std::int32_t>::min(), all_layers, "a mask of 32 bits");
    return static_cast<LayerMask>(static_cast<std::int64_t>(mask));
}

float ArgumentReader::range_scale(const JsonValue& value) {
    return static_cast<float>(within(value, 0, limits::range_scale, "a scale from 0 to 1024"));
}

std::uint32_t ArgumentReader::count(const JsonValue& value) {
    return static_cast<std::uint32_t>(
        whole_within(value, 0, std::numeric_limits<std::uint32_t>::max(), "a count from 0 to 4294967295"));
}

double ArgumentReader::within(const JsonValue& value, double least, double most, std::string_view expected) {
    const double number = value.number();
    if (number >= least && number <= most) return number;
    if (!out_of_range_) out_of_range_ = value.mismatch(expected);
    return 0;
}

double ArgumentReader::whole_within(const JsonValue& value, double least, double most, std::string_view expected) {
    if (std::trunc(value.number()) != value.number()) throw InputError{value.mismatch("a whole number")};
    return within(value, least, most, expected);
}

}  // namespace purview::bench
