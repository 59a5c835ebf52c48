// Upper estimates, in bytes, of what a call and the tick after it add. `Config::memory_cap` is checked by them.
#pragma once

#include <cstddef>
#include <string_view>

#include "purview/occluders.hpp"
#include "purview/options.hpp"
#include "purview/shapes.hpp"

namespace purview::detail::room_for {

/// One that is alone in its cell, and so gets a page.
inline constexpr std::size_t identity = 1280;
/// What a despawned identity's slot holds, which the next spawn takes over.
inline constexpr std::size_t vacant_slot = 48;
/// With an empty view.
inline constexpr std::size_t player = 4096;
/// For each page in a view.
inline constexpr std::size_t viewed_page = 256;
/// On a whitelist or in a group; or a link or a volume.
inline constexpr std::size_t entry = 256;
inline constexpr std::size_t rule_set = 8192;
/// One that shares vision or has a camera.
inline constexpr std::size_t group = 2048;
/// Of a player and an identity, where it is not a bit of a lane.
inline constexpr std::size_t pair = 96;
/// A seen identity can take one byte of an export, and a pair until the next tick.
inline constexpr std::size_t exported_byte = pair;

/// For each identity and each page, on a tick on which all move or are despawned. They also cover what a load needs
/// for a while.
inline constexpr std::size_t busy_identity = 64, busy_page = 384;
/// More, on a tick that indexes them anew while the old pages are still there: for each of both.
inline constexpr std::size_t indexed_identity = 96, indexed_page = 960;
/// For each identity in the sample that chooses cell sizes, which a load takes too.
inline constexpr std::size_t sampled_identity = 96;
/// On the first tick after a load: for each player, and for each page in which it sees something.
inline constexpr std::size_t first_look = 512, first_cover = 96;
/// For each identity that a player sees, on a tick on which it exits and another enters.
inline constexpr std::size_t seen_pair = 48;
/// How many identities a player is taken to see while there is no view to judge by.
inline constexpr std::size_t first_view = 256;

constexpr std::size_t name(std::string_view text) { return text.empty() ? 0 : 128 + text.size(); }

/// Of an object or a component.
constexpr std::size_t spawn(const auto& options) {
    return identity + ((options.whitelist.size() + options.blacklist.size()) * entry);
}

/// With the scratch memory for shaping its tree.
inline std::size_t mesh(const Mesh& given) {
    return 1024 + (12 * given.vertices.size()) + (112 * given.triangles.size());
}

inline std::size_t network(const ReachNetwork& reach) {
    std::size_t bytes = 0;
    for (const Polygon& level : reach.levels) bytes += 2048 + (32 * level.size());
    return bytes;
}

}  // namespace purview::detail::room_for
