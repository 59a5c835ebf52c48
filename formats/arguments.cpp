#include "formats/arguments.hpp"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <limits>
#include <vector>

#include "formats/input_error.hpp"
#include "purview/limits.hpp"
#include "record/names.hpp"
#include "record/text.hpp"

namespace purview::formats {
namespace {

constexpr std::uint64_t format_version = 1;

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

bool has_first_of(const JsonValue& object, std::string_view first, std::string_view second) {
    const bool has_first = object.find(first).has_value();
    if (has_first != object.find(second).has_value()) return has_first;
    const std::string keys = in_quotes(first) + " or " + in_quotes(second);
    object.fail(has_first ? "give " + keys + ", not both" : keys + " is missing");
}

void append_data(const JsonValue& value, std::vector<std::byte>& data) {
    if (!record::append_from_base64(value.text(), data)) value.fail("expected base64");
}

float ArgumentReader::length(const JsonValue& value) {
    return within(value, 0, limits::coordinate, "a length from 0 to 1e12");
}

float ArgumentReader::coordinate(const JsonValue& value) {
    return within(value, -limits::coordinate, limits::coordinate, "a coordinate from -1e12 to 1e12");
}

float ArgumentReader::range_scale(const JsonValue& value) {
    return within(value, 0, limits::range_scale, "a scale from 0 to 1024");
}

int ArgumentReader::layer(const JsonValue& value) {
    return whole_within<int>(value, 0, limits::layers - 1, "a layer from 0 to 31");
}

/// Unity and C# keep masks in signed integers, where all layers are -1.
LayerMask ArgumentReader::layer_mask(const JsonValue& value) {
    return whole_within<LayerMask>(value, std::numeric_limits<std::int32_t>::min(), all_layers, "a mask of 32 bits");
}

std::uint32_t ArgumentReader::count(const JsonValue& value) {
    return whole_within<std::uint32_t>(value, 0, std::numeric_limits<std::uint32_t>::max(),
                                       "a count from 0 to 4294967295");
}

void ArgumentReader::fill(const JsonValue& value, float& number, Unit unit) {
    if (unit == Unit::fraction) {
        number = within(value, 0, 1, "a fraction above 0, and at most 1");
    } else if (unit == Unit::angle) {
        number = within(value, 0, 180, "an angle from 0 to 180 degrees");
    } else {
        number = unit == Unit::scale ? range_scale(value) : length(value);
    }
}

void ArgumentReader::fill(const JsonValue& value, std::uint32_t& number, Unit unit) {
    if (unit == Unit::level) {
        number = whole_within<unsigned>(value, 0, limits::levels - 1, "a level from 0 to 31");
    } else {
        number = unit == Unit::mask ? layer_mask(value) : count(value);
    }
}

void ArgumentReader::fill(const JsonValue& value, Vec2& point) {
    const std::vector<JsonValue> axes = items_of_form(value, 2, "[x, y]");
    point = {coordinate(axes[0]), coordinate(axes[1])};
}

void ArgumentReader::fill(const JsonValue& value, Vec3& point) {
    const std::vector<JsonValue> axes = items_of_form(value, 3, "[x, y, z]");
    point = {coordinate(axes[0]), coordinate(axes[1]), coordinate(axes[2])};
}

void ArgumentReader::fill(const JsonValue& value, Quaternion& rotation) {
    const std::vector<JsonValue> parts = items_of_form(value, 4, "[x, y, z, w]");
    rotation = {coordinate(parts[0]), coordinate(parts[1]), coordinate(parts[2]), coordinate(parts[3])};
}

void ArgumentReader::fill(const JsonValue& value, Triangle& triangle) {
    const std::vector<JsonValue> corners = items_of_form(value, 3, "[a, b, c]");
    triangle = {count(corners[0]), count(corners[1]), count(corners[2])};
}

void ArgumentReader::fill(const JsonValue& value, Update& update) {
    const std::vector<JsonValue> parts = items_of_form(value, 2, "[id, since]");
    update = {{parts[0].whole()}, parts[1].whole()};
}

void ArgumentReader::fill(const JsonValue& value, Axes& axes) {
    axes = static_cast<Axes>(value.one_of("axes", record::axes_names));
}

void ArgumentReader::fill(const JsonValue& value, Plane& plane) {
    plane = static_cast<Plane>(value.one_of("plane", record::plane_names));
}

void ArgumentReader::fill(const JsonValue& value, Broadphase& broadphase) {
    broadphase = static_cast<Broadphase>(value.one_of("broadphase", record::broadphase_names));
}

void ArgumentReader::fill(const JsonValue& object, Volume& volume) {
    object.allow_keys({"sphere", "box"});
    volume = has_first_of(object, "sphere", "box") ? Volume{read<SphereVolume>(object.at("sphere"))}
                                                   : Volume{read<BoxVolume>(object.at("box"))};
}

/// The limit on JSON nesting bounds the recursion.
void ArgumentReader::fill(const JsonValue& object, Rule& rule) {
    const auto kind = static_cast<RuleKind>(object.selector("type").one_of("rule type", record::rule_names));
    if (kind == RuleKind::custom && parts_ == nullptr)
        object.fail(R"(only a trace has custom rules; a scene has "line_of_sight")");
    if (kind == RuleKind::cone && parts_ == nullptr)
        object.fail("only a trace has cones; nothing in a scene has a facing");
    const auto read_if = [&]<class Kind>(const Kind& /*of_this_kind*/) {
        if (kind != Kind::kind) return;
        static const Keys keys = keys_of<Kind>({"type"});
        object.allow_keys(keys);
        rule = read_fields<Kind>(object);
    };
    std::apply([&](const auto&... kinds) { (read_if(kinds), ...); }, record::RuleKinds{});
    if (kind == RuleKind::sight && rule.as<SightRule>()->raycast.cast && parts_ == nullptr)
        object.fail("only a trace has raycasts");
}

float ArgumentReader::within(const JsonValue& value, double least, double most, std::string_view expected) {
    const double number = value.any_number();
    if (number >= least && number <= most) return static_cast<float>(number);
    constexpr double largest = std::numeric_limits<float>::max();
    const float rounded = static_cast<float>(std::isfinite(number) ? std::clamp(number, -largest, largest) : number);
    note_out_of_range(value, expected, !(rounded >= least && rounded <= most));
    return rounded;
}

template <class Whole>
Whole ArgumentReader::whole_within(const JsonValue& value, double least, double most, std::string_view expected) {
    const double number = value.number();
    if (std::trunc(number) != number) throw InputError{value.mismatch("a whole number")};
    if (number >= least && number <= most) return static_cast<Whole>(static_cast<std::int64_t>(number));
    const bool fits = number >= std::numeric_limits<Whole>::min() && number <= std::numeric_limits<Whole>::max();
    note_out_of_range(value, expected, fits);
    return fits ? static_cast<Whole>(number) : 0;
}

void ArgumentReader::note_out_of_range(const JsonValue& value, std::string_view expected, bool stays_so) {
    if (!out_of_range_) out_of_range_ = value.mismatch(expected);
    hides_a_fault_ = hides_a_fault_ || !stays_so;
}

}  // namespace purview::formats
