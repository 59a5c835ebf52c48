// The caller's ids, each in a type of its own so that they cannot be mixed up.
#pragma once

#include <compare>
#include <cstddef>
#include <cstdint>
#include <functional>

namespace purview {

/// A connected client. Every value is legal.
struct PlayerId {
    std::uint64_t value = 0;
    friend constexpr auto operator<=>(PlayerId, PlayerId) = default;
};

/// A networked identity. Every value is legal; consecutive ones are looked up fastest.
struct IdentityId {
    std::uint64_t value = 0;
    friend constexpr auto operator<=>(IdentityId, IdentityId) = default;
};

/// A scene, a dungeon instance or a match. Every value is legal, and needs no declaring.
struct SpaceId {
    std::uint64_t value = 0;
    friend constexpr auto operator<=>(SpaceId, SpaceId) = default;
};

/// A team, a room or a party. Every value is legal, and needs no declaring.
struct GroupId {
    std::uint64_t value = 0;
    friend constexpr auto operator<=>(GroupId, GroupId) = default;
};

/// One of a player's viewpoints. Each player has its own ids.
struct ViewpointId {
    std::uint64_t value = 0;
    friend constexpr auto operator<=>(ViewpointId, ViewpointId) = default;
};

/// One of an object's reach networks. Each object has its own ids.
struct NetworkId {
    std::uint64_t value = 0;
    friend constexpr auto operator<=>(NetworkId, NetworkId) = default;
};

/// A list of triangles. Every value is legal.
struct MeshId {
    std::uint64_t value = 0;
    friend constexpr auto operator<=>(MeshId, MeshId) = default;
};

/// A mesh in a place. Every value is legal.
struct OccluderId {
    std::uint64_t value = 0;
    friend constexpr auto operator<=>(OccluderId, OccluderId) = default;
};

/// Given out by `Engine::add_rule_set`, and good for that engine alone. The default value names none.
struct RuleSetId {
    std::uint32_t value = 0;
    friend constexpr auto operator<=>(RuleSetId, RuleSetId) = default;
};

namespace detail {

struct IdHash {
    template <class Id>
    std::size_t operator()(Id id) const noexcept {
        return std::hash<std::uint64_t>{}(id.value);
    }
};

}  // namespace detail
}  // namespace purview

template <>
struct std::hash<purview::PlayerId> : purview::detail::IdHash {};
template <>
struct std::hash<purview::IdentityId> : purview::detail::IdHash {};
template <>
struct std::hash<purview::SpaceId> : purview::detail::IdHash {};
template <>
struct std::hash<purview::GroupId> : purview::detail::IdHash {};
template <>
struct std::hash<purview::ViewpointId> : purview::detail::IdHash {};
template <>
struct std::hash<purview::NetworkId> : purview::detail::IdHash {};
template <>
struct std::hash<purview::MeshId> : purview::detail::IdHash {};
template <>
struct std::hash<purview::OccluderId> : purview::detail::IdHash {};
template <>
struct std::hash<purview::RuleSetId> : purview::detail::IdHash {};
