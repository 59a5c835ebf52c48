// The JSON forms that scenes and traces share: the format's header, and the arguments of engine calls.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "bench/input/json_value.hpp"
#include "purview/geometry.hpp"
#include "purview/rules.hpp"
#include "purview/shapes.hpp"

namespace purview::bench {

/// Throws `InputError` unless the object's "format" is this one, in a "version" that can be read.
void check_format(const JsonValue& header, std::string_view format);

/// The object's "plane", or else `xy`.
[[nodiscard]] Plane read_plane(const JsonValue& object);

/// A malformed argument throws `InputError`. One that is well formed but outside what an engine takes is only noted,
/// since a trace goes on after it. It has to be caught here: rounding to float could bring it into range.
class ArgumentReader {
public:
    /// A trace may have custom rules. They are read without a function.
    enum class Source : std::uint8_t { scene, trace };

    ArgumentReader() = default;
    explicit ArgumentReader(Source source) : source_{source} {}
    [[nodiscard]] bool reads_a_trace() const { return source_ == Source::trace; }

    Vec3 position(const JsonValue& value);
    int layer(const JsonValue& value);
    /// From the object's "rules", "children_inherit", "linger" and "tiers". How they fit together, such as the order of
    /// the tiers, is for the engine to check.
    RuleSet rule_set(const JsonValue& object);
    /// Not negative.
    float length(const JsonValue& value);
    LayerMask layer_mask(const JsonValue& value);
    float range_scale(const JsonValue& value);
    /// Of ticks or of objects.
    std::uint32_t count(const JsonValue& value);

    // Shapes. Whether one is degenerate or has too many parts is for the engine to check. The last three read keys of
    // an object that may have others, so the caller must `allow_keys`.

    /// `[x, y]`.
    Vec2 point(const JsonValue& value);
    Polygon polygon(const JsonValue& value);
    /// Of a reach network.
    unsigned level(const JsonValue& value);
    /// `{"sphere": {...}}` or `{"box": {...}}`.
    Volume volume(const JsonValue& object);
    std::vector<Volume> volumes(const JsonValue& array);
    /// From the object's "levels" and "plane".
    ReachNetwork reach_network(const JsonValue& object);
    /// From the object's "min" and "max".
    Surface surface(const JsonValue& object);
    /// From the object's "viewport", "plane", "padding" and "smoothing".
    Camera camera(const JsonValue& object);

    /// The place and the cause of the first argument that was out of range.
    [[nodiscard]] const std::optional<std::string>& out_of_range() const { return out_of_range_; }
    /// Whether one of those was returned as a value in range, so that an engine would not refuse it.
    [[nodiscard]] bool hides_a_fault() const { return hides_a_fault_; }

private:
    float coordinate(const JsonValue& value);
    Quaternion rotation(const JsonValue& value);
    double within(const JsonValue& value, double least, double most, std::string_view expected);
    template <class Whole>
    double whole_within(const JsonValue& value, double least, double most, std::string_view expected);
    void note_out_of_range(const JsonValue& value, std::string_view expected, bool stays_so);

    std::optional<std::string> out_of_range_;
    Source source_ = Source::scene;
    bool hides_a_fault_ = false;
};

}  // namespace purview::bench
