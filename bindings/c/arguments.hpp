// Reads what a C caller hands in. What is wrong with it is thrown as an `Error`, for `guard` to catch.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "purview/geometry.hpp"
#include "purview/ids.hpp"
#include "purview/purview.h"
#include "purview/traffic.hpp"

namespace purview::c {

[[noreturn]] void refuse(std::string_view name, std::string_view fault);
void check_array(const void* items, std::size_t count, std::size_t item_size, std::string_view name);
void copy_sized(void* known, std::size_t known_size, const void* given, std::string_view name);

template <class T>
T& required(T* pointer, std::string_view name) {
    if (pointer == nullptr) refuse(name, "is null");
    return *pointer;
}

template <class T>
std::span<T> array_at(T* items, std::size_t count, std::string_view name) {
    // NOLINTNEXTLINE(bugprone-sizeof-expression): some arrays hold pointers
    check_array(static_cast<const void*>(items), count, sizeof(T), name);
    return {items, count};
}

inline std::span<const std::byte> bytes_at(const void* data, std::size_t size) {
    return array_at(static_cast<const std::byte*>(data), size, "data");
}

/// Reads the caller's array in place, as a C++ type of the same layout.
template <class T, class Given>
std::span<const T> array_as(const Given* items, std::size_t count, std::string_view name) {
    static_assert(sizeof(T) == sizeof(Given) && alignof(T) == alignof(Given));
    return array_at(reinterpret_cast<const T*>(items), count, name);
}

template <class Id>
std::vector<Id> read_ids(purview_ids ids, std::string_view name) {
    const std::span<const Id> given = array_as<Id>(ids.items, ids.count, name);
    return {given.begin(), given.end()};
}

/// This release's form of a struct that begins with `struct_size`.
///
/// To grow one, add fields whose zero means what it did before. The first must be aligned as `size_t` is, since old
/// callers leave the padding before it unset, and they must leave no padding, which old libraries would read.
template <class T>
T read_struct(const T* given, std::string_view name) {
    T known{};
    copy_sized(&known, sizeof(T), given, name);
    return known;
}

template <class T>
T read_options(const T* given, std::string_view name = "options") {
    return given == nullptr ? T{} : read_struct(given, name);
}

/// The engine's enums are narrower than C's, so a value must be checked before it is cut down.
template <class Enum>
Enum read_enum(std::int32_t value, Enum last, std::string_view name) {
    const int greatest = static_cast<int>(last);
    if (value < 0 || value > greatest)
        refuse(name, "is " + std::to_string(value) + ", but must be from 0 to " + std::to_string(greatest));
    return static_cast<Enum>(value);
}

template <class T, class Given>
std::optional<T> read_optional(const Given* given) {
    return given == nullptr ? std::nullopt : std::optional{T{*given}};
}

inline std::optional<RuleSetId> read_rule_set_id(purview_rule_set_id id) {
    return id == PURVIEW_NO_RULE_SET ? std::nullopt : std::optional{RuleSetId{id}};
}

inline Vec2 unpack(purview_vec2 point) { return {point.x, point.y}; }
inline Vec3 unpack(purview_vec3 point) { return {point.x, point.y, point.z}; }

inline std::optional<Vec3> read_facing(const purview_vec3* facing) {
    return facing == nullptr ? std::nullopt : std::optional{unpack(*facing)};
}

inline Traffic read_traffic(const purview_traffic* given) {
    return given == nullptr ? Traffic{} : Traffic{given->weight, given->update_bytes, given->spawn_bytes, given->rank};
}

inline std::span<const Vec2> unpack(purview_polygon polygon, std::string_view name) {
    return array_as<Vec2>(polygon.corners, polygon.count, name);
}

/// Such as "rules[2]".
inline std::string element_name(std::string_view list, std::size_t index) {
    return std::string{list} + "[" + std::to_string(index) + "]";
}

/// What `convert(item, its name)` makes of each in a list of structs that can grow.
template <class T, class Convert>
auto read_structs(const T* const* items, std::size_t count, std::string_view name, Convert convert) {
    std::vector<decltype(convert(T{}, std::string{}))> list;
    for (const T* item : array_at(items, count, name)) {
        const std::string place = element_name(name, list.size());
        list.push_back(convert(read_struct(item, place), place));
    }
    return list;
}

}  // namespace purview::c
