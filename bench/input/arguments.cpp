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

struct RuleForm {
    std::string_view name;
    Rule (*read)(const JsonValue&, ArgumentReader&);
};

constexpr std::array rule_forms{
    RuleForm{"always", read_plain_rule<AlwaysRule>},
    RuleForm{"never", read_plain_rule<NeverRule>},
    RuleForm{"distance", read_distance_rule},
};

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
    RuleSet rule_set;
    for (const JsonValue& rule : object.at("rules").items()) {
        rule_set.rules.push_back(rule.selector("type").entry_of("rule type", rule_forms).read(rule, *this));
    }
    if (const auto value = object.find("children_inherit")) rule_set.children_inherit = value->boolean();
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
