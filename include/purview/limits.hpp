// What an engine accepts.
#pragma once

#include <cstddef>

namespace purview::limits {

/// The greatest size of a coordinate, distance, dead zone, shape or cell. Beyond it: `invalid_argument`.
inline constexpr double coordinate = 1e12;
/// Layers run from 0 to `layers - 1`. Outside: `invalid_argument`.
inline constexpr int layers = 32;
/// Range scales run from 0 to this. Outside: `invalid_argument`.
inline constexpr float range_scale = 1024;
/// Weights and focus run from 1 to these, and ranks from 0. Outside: `invalid_argument`.
inline constexpr unsigned weight = 65'535;
inline constexpr unsigned focus = 255;
inline constexpr unsigned rank = 255;

// Past any of the following: `limit_exceeded`.

/// Identities in an engine. A despawned one counts until the next tick.
inline constexpr std::size_t identities = 30'000'000;
/// Players in an engine. A removed one counts until the next tick.
inline constexpr std::size_t players = 4'000'000;
/// Groups that have a member or a camera, or share vision.
inline constexpr std::size_t groups = 30'000'000;
/// Identities in one object.
inline constexpr std::size_t components = 1'024;
/// Objects in a chain from a root to a leaf.
inline constexpr std::size_t depth = 4'096;
/// Rule sets in an engine at one time.
inline constexpr std::size_t rule_sets = 65'000;
/// Rules in one rule set, nested ones included.
inline constexpr std::size_t rules = 256;
/// Levels of rules: those directly in a rule set are at level 1.
inline constexpr std::size_t rule_nesting = 16;
/// Tiers in one rule set. It may have one pace more.
inline constexpr std::size_t tiers = 7;
/// Trigger volumes on one object.
inline constexpr std::size_t volumes = 256;
/// Reach networks on one object.
inline constexpr std::size_t networks = 16;
/// Levels in one reach network. A level at or past this, in a rule or a query, is an `invalid_argument`.
inline constexpr std::size_t levels = 32;
/// Corners of one polygon, repeated ones included.
inline constexpr std::size_t vertices = 1'024;
/// Eyes of one sight rule, and targets.
inline constexpr std::size_t sight_offsets = 16;
/// Triangles of one mesh, and vertices.
inline constexpr std::size_t mesh_size = 4'000'000;
/// Meshes in an engine, and occluders.
inline constexpr std::size_t occluders = 4'000'000;
/// Links from one identity, and links to one.
inline constexpr std::size_t links = 4'096;
/// Nodes of a prefab and the groups that it names, together.
inline constexpr std::size_t prefab_entries = 4'096;
/// Bytes in a name.
inline constexpr std::size_t name_bytes = 256;
/// `Config::threads`.
inline constexpr unsigned threads = 1'024;

}  // namespace purview::limits
