// The JSON forms that scenes and traces share: the format's header, and the arguments of engine calls.
#pragma once

#include <algorithm>
#include <concepts>
#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "formats/json_value.hpp"
#include "record/fields.hpp"

namespace purview::formats {

/// Throws `InputError` unless the object's "format" is this one, in a "version" that can be read.
void check_format(const JsonValue& header, std::string_view format);

/// For an object that takes exactly one of two keys.
[[nodiscard]] bool has_first_of(const JsonValue& object, std::string_view first, std::string_view second);

using Keys = std::vector<std::string_view>;

/// Appends those that the table of fields gives the struct.
template <class Struct>
Keys keys_of(Keys keys = {}) {
    record::Form form{[&]<class Field>(record::Key key, Field& field, record::Presence /*presence*/) {
        if constexpr (requires { *field.value; }) {
            keys = keys_of<std::remove_reference_t<decltype(*field.value)>>(keys);
        } else {
            keys.push_back(key.name);
        }
    }};
    Struct blank;
    record::fields(form, blank);
    return keys;
}

/// The beginnings of a trace's lists that are too long for one line, by key.
struct ListParts {
    std::map<std::string, std::vector<std::uint64_t>, std::less<>> ids;
    std::vector<std::byte> data;
    Mesh mesh;
};

/// Throws `InputError` unless it is text in base64.
void append_data(const JsonValue& value, std::vector<std::byte>& data);

/// A malformed argument throws `InputError`. One that is well formed but outside what an engine takes is only noted,
/// since a trace goes on after it. It has to be caught here: rounding to float could bring it into range.
class ArgumentReader {
public:
    /// For a scene.
    ArgumentReader() = default;
    /// For one call of a trace, which takes the parts of its lists. It may have custom rules, read without a function.
    explicit ArgumentReader(ListParts& parts) : parts_{&parts} {}

    /// Not negative.
    float length(const JsonValue& value);
    float range_scale(const JsonValue& value);
    int layer(const JsonValue& value);
    LayerMask layer_mask(const JsonValue& value);
    /// Of ticks or of objects.
    std::uint32_t count(const JsonValue& value);

    /// Of any type that a command holds. How the parts fit together, such as the order of tiers, is for the engine to
    /// check.
    template <class Value>
    Value read(const JsonValue& value, record::Unit unit = record::Unit::by_type) {
        Value made{};
        fill_any(value, made, unit);
        return made;
    }

    /// From an object that may have other keys too, so the caller must `allow_keys`.
    template <class Struct>
    Struct read_fields(const JsonValue& object) {
        record::Form form{[&](record::Key key, auto& field, record::Presence presence) {
            this->fill_field(object, key, field, presence == record::Presence::required);
        }};
        Struct made;
        record::fields(form, made);
        return made;
    }

    /// The names that stood for a `RuleSetId`, in the order of the fields. Which ids they are, is known only when the
    /// call is made.
    [[nodiscard]] const std::vector<std::string>& rule_set_names() const { return rule_set_names_; }
    /// The place and the cause of the first argument that was out of range.
    [[nodiscard]] const std::optional<std::string>& out_of_range() const { return out_of_range_; }
    /// Whether one of those was returned as a value in range, so that an engine would not refuse it.
    [[nodiscard]] bool hides_a_fault() const { return hides_a_fault_; }

private:
    using Unit = record::Unit;

    template <class Field>
    void fill_field(const JsonValue& object, record::Key key, Field& field, bool is_required) {
        if constexpr (std::same_as<Field, std::vector<IdentityId>> || std::same_as<Field, std::vector<PlayerId>>) {
            if (const auto ahead = parts_->ids.find(key.name); ahead != parts_->ids.end()) {
                for (const std::uint64_t id : ahead->second) field.push_back({id});
                parts_->ids.erase(ahead);
            }
        }
        if constexpr (std::same_as<Field, std::vector<Triangle>>) field = std::exchange(parts_->mesh.triangles, {});
        if constexpr (std::same_as<Field, std::vector<Vec3>>) {
            if (key.name == "vertices") field = std::exchange(parts_->mesh.vertices, {});
        }
        if (const auto value = is_required ? object.at(key.name) : object.find(key.name))
            fill_any(*value, field, key.unit);
    }

    /// An object with only some of the keys is a slip, and not a removal.
    template <class Struct>
    void fill_field(const JsonValue& object, record::Key /*key*/, record::Inlined<Struct>& field,
                    bool /*is_required*/) {
        const auto is_given = [&](std::string_view key) { return object.find(key).has_value(); };
        if (std::ranges::any_of(keys_of<Struct>(), is_given)) field.value = read_fields<Struct>(object);
    }

    template <class Value>
    void fill_any(const JsonValue& value, Value& made, Unit unit) {
        if constexpr (std::same_as<Value, std::string>) {
            made = value.text();
        } else if constexpr (std::same_as<Value, std::vector<std::byte>>) {
            made = std::exchange(parts_->data, {});
            append_data(value, made);
        } else if constexpr (requires { made.has_value(); }) {
            made = read<typename Value::value_type>(value, unit);
        } else if constexpr (std::same_as<Value, std::vector<Rule>>) {
            for (const JsonValue& item : value.items()) fill(item, made.emplace_back(NeverRule{}));
        } else if constexpr (requires { made.clear(); }) {
            for (const JsonValue& item : value.items()) fill_any(item, made.emplace_back(), unit);
        } else if constexpr (requires { this->fill(value, made, unit); }) {
            fill(value, made, unit);
        } else if constexpr (requires { this->fill(value, made); }) {
            fill(value, made);
        } else if constexpr (requires { made.value; }) {
            made = Value{value.whole()};
        } else {
            static const Keys keys = keys_of<Value>();
            value.allow_keys(keys);
            made = read_fields<Value>(value);
        }
    }

    static void fill(const JsonValue& value, bool& flag) { flag = value.boolean(); }
    void fill(const JsonValue& value, int& number) { number = layer(value); }
    void fill(const JsonValue& value, float& number, Unit unit);
    void fill(const JsonValue& value, std::uint32_t& number, Unit unit);
    void fill(const JsonValue& value, RuleSetId& /*id*/) { rule_set_names_.emplace_back(value.text()); }
    void fill(const JsonValue& value, Vec2& point);
    void fill(const JsonValue& value, Vec3& point);
    void fill(const JsonValue& value, SpawnPosition& position) { position = read<Vec3>(value); }
    void fill(const JsonValue& value, Quaternion& rotation);
    void fill(const JsonValue& value, Triangle& triangle);
    static void fill(const JsonValue& value, Axes& axes);
    static void fill(const JsonValue& value, Update& update);
    static void fill(const JsonValue& value, Plane& plane);
    static void fill(const JsonValue& value, Broadphase& broadphase);
    void fill(const JsonValue& object, Volume& volume);
    void fill(const JsonValue& object, Rule& rule);

    float coordinate(const JsonValue& value);
    float within(const JsonValue& value, double least, double most, std::string_view expected);
    template <class Whole>
    Whole whole_within(const JsonValue& value, double least, double most, std::string_view expected);
    void note_out_of_range(const JsonValue& value, std::string_view expected, bool stays_so);

    /// Null for a scene.
    ListParts* parts_ = nullptr;
    std::optional<std::string> out_of_range_;
    std::vector<std::string> rule_set_names_;
    bool hides_a_fault_ = false;
};

}  // namespace purview::formats
